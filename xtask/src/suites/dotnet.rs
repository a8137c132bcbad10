//! dotnet

pub const SUITE: super::Suite = super::Suite {
    name: "dotnet",
    about: "",
    run: dist,
};

pub fn dist() -> Result<(), String> {
    Err("not built".into())
}
