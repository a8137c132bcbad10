//! The header is generated, and must not go stale.

use std::{env, fs};

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/lib.rs");
    let mut fresh = Vec::new();
    builder.generate().unwrap().write(&mut fresh);
    if env::var_os("APPETITE_UPDATE").is_some() {
        fs::write("include/appetite.h", &fresh).unwrap();
    }
    let kept = fs::read_to_string("include/appetite.h")
        .unwrap()
        .replace("\r\n", "\n");
    assert!(
        kept.as_bytes() == fresh,
        "it is stale: run this test with APPETITE_UPDATE=1"
    );
}
