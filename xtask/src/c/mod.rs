//! Packing the C and C++ libraries, and building programs with them.

pub mod compilers;
pub mod package;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

/// The folders of appetite.h and appetite.hpp.
pub const INCLUDES: [&str; 2] = ["crates/appetite-c/include", "engines/cpp/include"];

/// The file name that this system gives a shared library.
pub fn shared_library(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}
