//! The Unity package as it ships: a folder to add from disk, and the same as a tarball.

use crate::dist::{Library, Os, System};
use crate::files::{add_licences, copy, empty};
use crate::paths::target;
use crate::tools::PYTHON;
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

pub fn dist(sh: &Shell, libraries: &[Library]) -> Result<()> {
    let folder = target("dist/appetite-unity");
    // Unity looks for a folder of this name in a tarball.
    let package = folder.join("package");
    empty(sh, &folder)?;
    copy(sh, "engines/unity/package", &package, &[])?;
    let core = package.join("Runtime/Core");
    let unwanted = ["bin", "obj", "Appetite.csproj", "README.md"];
    copy(sh, "engines/dotnet/Appetite", &core, &unwanted)?;
    add_licences(sh, &package)?;
    for Library { system, path } in libraries {
        sh.copy_file(path, sh.create_dir(package.join(plugins(system)))?)?;
    }
    add_meta_files(sh, &package, "")?;

    let tarball = folder.with_extension("tgz");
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
    let system = System::ALL
        .into_iter()
        .find(|it| path.starts_with(&plugins(it)));
    let settings = if is_folder {
        "folderAsset: yes\n".into()
    } else if let Some(system) = system {
        plugin_settings(system)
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

/// The folder of the system's library.
fn plugins(system: &System) -> String {
    format!("Plugins/{}", system.name)
}

/// Offers the library to its system's editor and player, and to no other. Unity refuses to build a
/// player that is offered two libraries of one name.
fn plugin_settings(system: &System) -> String {
    let entry = |platform: &str, enabled: bool, settings: &[&str]| {
        let enabled = u8::from(enabled);
        let settings = match settings {
            [] => " {}".into(),
            _ => String::from_iter(settings.iter().map(|it| format!("\n        {it}"))),
        };
        format!(
            "  - first:\n      {platform}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n"
        )
    };
    let desktop = |editor, player, cpu| {
        entry(
            "Editor: Editor",
            true,
            &[cpu, "DefaultValueInitialized: true", editor],
        ) + &entry(player, true, &[cpu])
    };
    let entries = match system.os {
        // Unity's editor and desktop player for Linux are for x86-64 alone.
        Os::Linux if system == &System::LINUX_ARM => {
            entry("Editor: Editor", false, &["DefaultValueInitialized: true"])
                + &entry("EmbeddedLinux: EmbeddedLinux", true, &["CPU: ARM64"])
        }
        Os::Linux => desktop("OS: Linux", "Standalone: Linux64", "CPU: x86_64"),
        Os::Windows => desktop("OS: Windows", "Standalone: Win64", "CPU: x86_64"),
        Os::Mac => desktop("OS: OSX", "Standalone: OSXUniversal", "CPU: AnyCPU"),
    };
    let any = entry("Any:", false, &[]);
    format!("PluginImporter:\n  serializedVersion: 2\n  platformData:\n{any}{entries}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_script_keeps_its_guid_between_releases() {
        let guid = super::guid("Runtime/AppetiteAgent.cs");
        assert_eq!(guid, "5f031a7e9a5da6f88507ca87371591a0");
    }

    #[test]
    fn each_editor_and_player_is_offered_one_library() {
        let meta = |it| super::meta_file(&format!("{}/library", super::plugins(it)), false);
        let metas = String::from_iter(super::System::ALL.map(meta));
        for platform in [
            "OS: Linux",
            "OS: Windows",
            "OS: OSX",
            "Linux64",
            "Win64",
            "OSXUniversal",
        ] {
            assert_eq!(metas.matches(platform).count(), 1, "{platform}");
        }
    }
}
