//! The command and the studio as they ship: an archive for a system, with the licences.

use super::{Builder, System};
use crate::files::{add_licences, archive, empty};
use crate::paths::target;
use anyhow::Result;
use xshell::Shell;

/// This system gets both programs. Of the others, Windows gets the command.
pub fn dist(sh: &Shell, builder: &Builder) -> Result<()> {
    let command = ("appetite-cli", "appetite");
    for &system in &builder.systems {
        let programs = if system == System::host()? {
            vec![command, ("appetite-studio", "appetite-studio")]
        } else if system == &System::WINDOWS {
            vec![command]
        } else {
            continue;
        };
        let folder = target(&format!("dist/appetite-programs-{}", system.name));
        empty(sh, &folder)?;
        for (package, program) in programs {
            builder.program(system, package, &folder.join(system.program(program)))?;
        }
        add_licences(sh, &folder)?;
        archive(sh, system, &folder)?;
    }
    Ok(())
}
