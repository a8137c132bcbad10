//! c

pub const SUITE: super::Suite = super::Suite {
    name: "c",
    about: "",
    run: dist,
};

pub fn dist() -> Result<(), String> {
    Err("not built".into())
}
