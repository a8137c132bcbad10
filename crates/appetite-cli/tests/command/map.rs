//! `appetite map`.
