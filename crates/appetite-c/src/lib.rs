//! Appetite's C ABI. `include/appetite.h` is generated from this, and begins with the rules that callers must keep.
//!
//! From Rust, there is only [`Crowd`], for a game's own library that shares one with its engine.
//!
//! Pointers are read only in `raw`. Every function runs inside `status::guard`, so no panic gets out.
#![allow(unsafe_code, reason = "this is the C ABI")]
#![allow(clippy::missing_safety_doc, reason = "the header's rules hold for all")]

mod brain;
mod commands;
mod crowd;
mod decide;
mod describe;
mod describe_jobs;
mod describe_senses;
mod explain_senses;
mod explanation;
mod jobs;
mod names;
mod questions;
mod raw;
mod saving;
mod senses;
mod sensor;
mod status;
mod tick;
mod values;

pub use crowd::Crowd;

use std::ffi::c_char;

/// Goes up only when a program that was built for an earlier one would break.
pub const ABI_VERSION: u32 = 1;

/// In place of the id of an agent or a target: none.
pub const NONE: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// Appetite's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn appetite_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The APPETITE_ABI_VERSION that the library was built with. Check that it is the header's.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_abi_version() -> u32 {
    ABI_VERSION
}

fn some(id: u64) -> Option<u64> {
    (id != NONE).then_some(id)
}

fn id_or_none(id: Option<appetite::TargetId>) -> u64 {
    id.map_or(NONE, u64::from)
}
