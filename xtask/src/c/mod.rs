//! Packing the C and C++ libraries, and building programs with them.

pub mod compilers;
pub mod header;
pub mod package;

/// The folders of appetite.h and appetite.hpp.
pub const INCLUDES: [&str; 2] = ["crates/appetite-c/include", "engines/cpp/include"];
