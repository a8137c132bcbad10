//! The Unity package as it ships: a folder to add from disk, and the same as a tarball.

use crate::files::{add_licences, copy, empty};
use crate::paths::target;
use crate::tools::PYTHON;
use anyhow::Result;
use std::env::consts::{ARCH, OS};
use std::path::Path;
use xshell::{Shell, cmd};

/// Makes the package for this system.
pub fn dist(sh: &Shell, native_library: &Path) -> Result<()> {
    let name = format!("appetite-unity-{OS}-{ARCH}");
    let folder = target("dist").join(&name);
    // Unity looks for a folder of this name in a tarball.
    let package = folder.join("package");
    empty(sh, &folder)?;
    copy(sh, "engines/unity/package", &package, &[])?;
    let core = package.join("Runtime/Core");
    let unwanted = ["bin", "obj", "Appetite.csproj", "README.md"];
    copy(sh, "engines/dotnet/Appetite", &core, &unwanted)?;
    add_licences(sh, &package)?;
    let plugins = sh.create_dir(package.join(format!("Plugins/{OS}-{ARCH}")))?;
    sh.copy_file(native_library, plugins)?;
    add_meta_files(sh, &package, "")?;

    let tarball = folder.with_file_name(format!("{name}.tgz"));
    let _dir = sh.push_dir(folder);
    cmd!(sh, "{PYTHON} -m tarfile --create {tarball} package").run()?;
    println!("{}", tarball.display());
    Ok(())
}

/// Unity cannot write to a package from a tarball, and ignores whatever has no `.meta` there.
fn add_meta_files(sh: &Shell, package: &Path, folder: &str) -> Result<()> {
    for entry in sh.read_dir(package.join(folder))? {
        let name = entry.file_name().unwrap_or_default();
        let path = format!("{folder}{}", name.display());
        let is_folder = entry.is_dir();
        if is_folder {
            add_meta_files(sh, package, &format!("{path}/"))?;
        }
        // Unity does not see `Samples~` itself, but copies what is in it, with its GUIDs.
        if !path.ends_with('~') {
            let meta = package.join(format!("{path}.meta"));
            sh.write_file(meta, meta_file(&path, is_folder))?;
        }
    }
    Ok(())
}

/// Unity fills in the default settings of an importer that is not mentioned.
fn meta_file(path: &str, is_folder: bool) -> String {
    let settings = if is_folder {
        "folderAsset: yes\n".into()
    } else if path.starts_with("Plugins/") {
        plugin_settings()
    } else {
        String::new()
    };
    format!("fileFormatVersion: 2\nguid: {}\n{settings}", guid(path))
}

/// Scenes refer to a script by its GUID, so this must never change, nor may a script be moved.
/// It is the 128-bit FNV-1a hash.
fn guid(path: &str) -> String {
    const OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    let mix = |hash: u128, byte: u8| (hash ^ u128::from(byte)).wrapping_mul(PRIME);
    let hash = format!("appetite/{path}").bytes().fold(OFFSET, mix);
    format!("{hash:032x}")
}

/// Offers the library to this system's editor and player, and to no other.
fn plugin_settings() -> String {
    let (system, player) = match OS {
        "windows" => ("Windows", "Win64"),
        "macos" => ("OSX", "OSXUniversal"),
        _ => ("Linux", "Linux64"),
    };
    let processor = if ARCH == "aarch64" { "ARM64" } else { ARCH };
    format!(
        "PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_script_keeps_its_guid_between_releases() {
        let guid = super::guid("Runtime/AppetiteAgent.cs");
        assert_eq!(guid, "5f031a7e9a5da6f88507ca87371591a0");
    }
}
