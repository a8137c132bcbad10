//! Runs the Rust examples of the README and the manual. List each page that has any.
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
    readme = "../README.md",
    tutorial = "tutorial.md",
    brains_in_code = "brains-in-code.md",
    runtime = "runtime.md",
    choosing = "choosing.md",
    targets = "targets.md",
    jobs = "jobs.md",
    senses = "senses.md",
    behaviors = "behaviors.md",
    reloading = "reloading.md",
    saving = "saving.md",
    debugging = "debugging.md",
    recording = "recording.md",
    recipes = "recipes.md",
    compatibility = "compatibility.md",
}
