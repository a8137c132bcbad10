//! `appetite import`.
