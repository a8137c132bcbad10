//! Where xtask reads and writes.

use std::env;
use std::path::PathBuf;

/// The repository, which is also xtask's working directory.
pub fn root() -> PathBuf {
    // Read at run time, since a cached build of xtask may serve another clone.
    let xtask = env::var_os("CARGO_MANIFEST_DIR");
    let mut folder = PathBuf::from(xtask.unwrap_or(env!("CARGO_MANIFEST_DIR").into()));
    // Godot is confused by a folder with `..` in it.
    folder.pop();
    folder
}

/// A path in Cargo's build folder.
pub fn target(path: &str) -> PathBuf {
    let builds = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    root().join(builds).join(path)
}

/// A path in the suites' cache, which lies outside the clone and serves every clone.
pub fn cache(path: &str) -> PathBuf {
    let caches = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let caches = caches.or_else(|| Some(env::home_dir()?.join(".cache")));
    let caches = caches.unwrap_or_else(env::temp_dir);
    caches.join("appetite-suites").join(path)
}
