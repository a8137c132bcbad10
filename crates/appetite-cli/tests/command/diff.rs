//! `appetite diff`.
