//! Runs the Rust examples of the manual. List each page that has any.
//!
//! They run in this folder, so the tutorial's program finds `brain.toml` as its reader's does.

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($file)]
        mod $name {}
    )*};
}

pages! {
    tutorial = "guide/tutorial.md",
    rust = "engines/rust.md",
    behaviors = "engines/behaviors.md",
    saving = "engines/saving.md",
    debugging = "guide/debugging.md",
    recording = "tools/recording.md",
    compatibility = "reference/compatibility.md",
}
