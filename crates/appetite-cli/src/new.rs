//! `appetite new`: a brain and a scenario to start from, a demo's files to edit, or a scenario for a brain.

use crate::failure::Failure;
use crate::text::{self, BOLD};
use appetite::Brain;
use appetite_sandbox::{Demo, Scenario};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Each file's name and text.
type Files<'a> = &'a [(&'a str, &'a str)];

const BRAIN: &str = "brain.toml";
const SCENARIO: &str = "scenario.toml";
const STARTER: Files = &[
    (BRAIN, include_str!("../starter/brain.toml")),
    (SCENARIO, include_str!("../starter/scenario.toml")),
];

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite new", "write brain.toml and scenario.toml here"),
    ("appetite new ai/guard", "make the folder ai/guard, and write them there"),
    ("appetite new town --demo village", "copy the village's files, to edit"),
    ("appetite new --for guard.toml", "write a scenario.toml that runs your brain"),
]))]
pub struct Arguments {
    /// The folder to write in, made if need be [default: this one]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
    /// Write the files of this demo instead
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(Demo::ALL.map(Demo::name))
        .try_map(|name| Demo::named(&name).ok_or("there is no such demo")))]
    demo: Option<Demo>,
    /// Write only a scenario, which runs this brain
    #[arg(long = "for", value_name = "BRAIN", conflicts_with = "demo")]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    brain: Option<PathBuf>,
}

pub fn new(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let folder = arguments.folder.as_deref().unwrap_or(Path::new(""));
    let draft = arguments.brain.as_ref().map(|brain| draft(brain, folder));
    let draft = draft.transpose()?;
    let files = match &draft {
        Some(text) => &[(SCENARIO, &**text)],
        None => arguments.demo.map_or(STARTER, Demo::files),
    };
    write_all(folder, files)?;

    let shown = |name: &str| text::printable(&folder.join(name).to_string_lossy());
    let typed = |name: &str| match shown(name) {
        path if path.contains(' ') => format!("\"{path}\""),
        path => path,
    };
    let names = files
        .iter()
        .map(|(name, _)| format!("{BOLD}{}{BOLD:#}", shown(name)));
    writeln!(
        out,
        "Wrote {}. Now try:\n",
        Vec::from_iter(names).join(", ")
    )?;
    match arguments.demo {
        // Such a world is written in Rust, and only its brains can be edited.
        Some(demo) if files.iter().all(|(name, _)| *name != SCENARIO) => {
            let brains = files
                .iter()
                .map(|(name, _)| format!(" --brain {}", typed(name)));
            writeln!(
                out,
                "  appetite run {}{}",
                demo.name(),
                String::from_iter(brains)
            )?;
        }
        _ => writeln!(out, "  appetite run {}", typed(SCENARIO))?,
    }
    if files == STARTER {
        let flags = "--set hunger=80 --set threat=0.3";
        writeln!(out, "  appetite decide {} {flags}", typed(BRAIN))?;
    }
    Ok(())
}

/// The text of a scenario that runs a brain, to be written in `folder`.
fn draft(path: &Path, folder: &Path) -> Result<String, Failure> {
    let brain = Brain::load(path)?;
    fs::create_dir_all(folder).map_err(Failure::cannot("make the folder", folder))?;
    let way = text::relative(path, folder).map_err(Failure::cannot("refer to", path))?;
    Ok(Scenario::draft(&brain, &way))
}

/// Writes every file or none, and never over another.
fn write_all(folder: &Path, files: Files) -> Result<(), Failure> {
    let paths = Vec::from_iter(files.iter().map(|(name, _)| folder.join(name)));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::Input(format!(
            "{} is there already, so nothing was written: \
             move it, or name another folder, as in `appetite new guard`",
            taken.display()
        )));
    }
    fs::create_dir_all(folder).map_err(Failure::cannot("make the folder", folder))?;
    let mut made = Vec::new();
    for (path, (_, text)) in paths.iter().zip(files) {
        let written: io::Result<()> = File::create_new(path).and_then(|mut file| {
            made.push(path);
            file.write_all(text.as_bytes())
        });
        if let Err(cause) = written {
            // Half a set would be in the way of the next try.
            made.into_iter()
                .for_each(|path| drop(fs::remove_file(path)));
            return Err(Failure::cannot("write", path)(cause));
        }
    }
    Ok(())
}
