//! Tells what sort of thing the user has named.

use appetite::internals::{Encoding, Written};
use appetite_sandbox::Demo;
use std::path::{Path, PathBuf};

pub enum Source {
    Demo(Demo),
    Scenario(PathBuf),
    Recording(PathBuf),
    Brain(PathBuf),
}

impl Source {
    /// A demo's name wins over a file's. A folder stands for the scenario in it.
    pub fn find(name: &Path) -> Result<Self, String> {
        if let Some(demo) = name.to_str().and_then(Demo::named) {
            return Ok(Self::Demo(demo));
        }
        let path = if name.is_dir() {
            name.join("scenario.toml")
        } else {
            name.into()
        };
        // A recording need not exist yet: the game may be about to write it.
        if path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("jsonl"))
        {
            return Ok(Self::Recording(path));
        }
        let bytes = Written::read_file(&path).map_err(|cause| {
            let demos = Demo::ALL.map(Demo::name).join(", ");
            format!(
                "Cannot open {}: {cause}. Name a brain, a scenario, a recording, or one of the demos: {demos}.",
                path.display()
            )
        })?;
        // The text is not parsed, so that a file with a syntax error is still recognized.
        let text = Encoding::decode_file(&bytes)
            .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        let lines = text.lines().map(str::trim);
        let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        let is_agents = |key: &str| {
            key.strip_prefix("agents")
                .is_some_and(|rest| rest.trim_start().starts_with(['.', ']', '=']))
        };
        let has_agents = lines
            .clone()
            .take_while(|line| !line.starts_with('['))
            .any(is_agents)
            || lines.clone().any(|line| {
                line.strip_prefix('[')
                    .is_some_and(|key| is_agents(key.trim_start()))
            });
        Ok(if lines.next().is_some_and(|line| line.starts_with('{')) {
            Self::Recording(path)
        } else if has_agents {
            Self::Scenario(path)
        } else {
            Self::Brain(path)
        })
    }
}
