//! Follows the README and every page in `docs` from top to bottom, each in an empty folder.
//!
//! | block | what must hold |
//! |---|---|
//! | any whose first line is a file's name, as in `# guard.toml` | It is saved under that name. |
//! | `console` | Each `$ appetite` command prints what stands below it, errors first. A last line of `…` stands for the rest. |
//! | `diff` | Its `+` lines replace its `-` lines, in the file that it names. |
//! | `sh` | Each `appetite new` and `appetite run` succeeds. |
//! | `toml` | It is a brain with no slips, whose expectations are proved, or a scenario that runs. |
//! | `toml` with no name | The same, by itself or else added to the last file that was named. |
//! | `toml` with `[dependencies]` | It is a Cargo manifest, and need only be TOML. |
//! | `toml` that the next block shows to be wrong | It is wrong on purpose, in just the way shown. |

use crate::Folder;
use appetite::Brain;
use appetite_analysis::{Verdict, check, prove};
use appetite_sandbox::{Scenario, Setup};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

/// Where a block with no name is put, so that it can include the others.
const UNNAMED: &str = "unnamed.toml";

/// The warnings that a short example may have, as it leaves out what is beside its point.
const OMISSIONS: [&str; 5] = [
    "can-be-idle",
    "never-wins",
    "unused-input",
    "may-dither",
    "until-unreachable",
];

struct Block {
    line: usize,
    language: String,
    text: String,
}

/// Somebody who types in what a page says.
struct Reader {
    folder: Folder,
    /// The file that a fragment belongs to. At first it is the one that `appetite new` writes.
    last_named: String,
}

#[test]
fn every_page_can_be_followed() {
    let mut pages = vec![in_repository("README.md")];
    for part in ["guide", "engines", "tools", "reference"] {
        let files = fs::read_dir(in_repository("docs").join(part)).unwrap();
        pages.extend(files.map(|entry| entry.unwrap().path()));
    }
    pages.retain(|path| path.extension().is_some_and(|it| it == "md"));

    let faults = Vec::from_iter(pages.iter().filter_map(|page| {
        let fault = follow(&fs::read_to_string(page).unwrap()).err()?;
        Some(format!("{}:{fault}", page.file_name()?.display()))
    }));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn the_tutorial_leads_to_the_brain_that_its_program_is_tested_with() {
    let folder = follow(&fs::read_to_string(in_repository("docs/guide/tutorial.md")).unwrap());
    assert_eq!(
        Brain::parse(&folder.unwrap().read("brain.toml")),
        Brain::load(in_repository("docs/brain.toml"))
    );
}

#[test]
fn a_page_with_a_fault_is_caught() {
    let unproved = "```toml\n[actions.eat]\n[[expect]]\nnever = 'eat'\n```";
    for (page, words) in [
        ("```toml\nactions.eat.wieght = 2\n```", "wieght"),
        ("- ~~~TOML title\n  actions.eat.wieght = 2\n  ~~~", "wieght"),
        ("```toml\n[agents.ewe]\nbrain = 'no.toml'\n```", "no.toml"),
        ("```toml\n[dependencies]\nappetite =\n```", "syntax"),
        ("```toml\n[actions.eat]", "never closed"),
        ("```sh\nappetite run no.toml\n```", "no.toml"),
        ("```console\n$ appetite new\nDone.\n```", "now prints"),
        ("```console\n$ appetite new\nDone.\n…\n```", "now prints"),
        (
            "```toml\ninputs.a = {}\nactions.eat.when = 'a < 50'\n```",
            "always holds",
        ),
        (unproved, "not proved"),
    ] {
        let fault = follow(page).err().expect(page);
        assert!(fault.contains(words), "{fault}");
    }
}

/// The pages are read as the test runs, so that an edit to the manual needs no new build.
pub fn in_repository(path: &str) -> PathBuf {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("Cargo runs the tests");
    Path::new(&package).join("../..").join(path)
}

/// Gives the folder as the page leaves it, or the line of the first fault and what it is.
fn follow(markdown: &str) -> Result<Folder, String> {
    let mut reader = Reader {
        folder: Folder(tempfile::tempdir().unwrap()),
        last_named: "brain.toml".into(),
    };
    let blocks = blocks(markdown)?;
    for (place, block) in blocks.iter().enumerate() {
        reader
            .read(block, blocks.get(place + 1))
            .map_err(|fault| format!("{}: {fault}", block.line))?;
    }
    Ok(reader.folder)
}

fn blocks(markdown: &str) -> Result<Vec<Block>, String> {
    let mut blocks = Vec::new();
    let mut lines = markdown.lines().zip(1..);
    while let Some((opening, line)) = lines.next() {
        // A block may be in a list or a quotation.
        let bare = opening.trim_start_matches([' ', '-', '>']);
        let Some(fence) = ["```", "~~~"].into_iter().find(|it| bare.starts_with(it)) else {
            continue;
        };
        let margin = opening.len() - bare.len();
        let mut text = String::new();
        loop {
            let (next, _) = lines.next().ok_or(format!("{line}: it is never closed"))?;
            let next = next.get(margin..).unwrap_or_default();
            if next.starts_with(fence) {
                break;
            }
            text.extend([next, "\n"]);
        }
        let mut words = bare.split(|it: char| !it.is_alphanumeric());
        let language = words.find(|word| !word.is_empty()).unwrap_or_default();
        blocks.push(Block {
            line,
            language: language.to_lowercase(),
            text,
        });
    }
    Ok(blocks)
}

impl Block {
    fn file_name(&self) -> Option<&str> {
        let name = self.text.lines().next()?.strip_prefix(['#', ';'])?.trim();
        (name.contains('.') && !name.contains(' ')).then_some(name)
    }

    /// The arguments of each command in a `console` block, and what it is shown to print.
    fn exchanges(&self) -> impl Iterator<Item = (&str, &str)> {
        let exchanges = self.text.split("$ appetite ").skip(1);
        exchanges.filter_map(|exchange| exchange.split_once('\n'))
    }

    fn shows_a_failure_of(&self, file: &str) -> bool {
        let mut exchanges = self.exchanges();
        self.language == "console"
            && exchanges.any(|(arguments, shown)| arguments.contains(file) && is_failure(shown))
    }
}

fn is_failure(shown: &str) -> bool {
    shown.starts_with("error") || shown.contains("\n  fails ")
}

impl Reader {
    fn read(&mut self, block: &Block, next: Option<&Block>) -> Result<(), String> {
        match block.file_name() {
            Some(name) if block.language == "diff" => return self.patch(name, &block.text),
            Some(name) => self.folder.write(name, &block.text),
            None => {}
        }
        match (&*block.language, block.file_name()) {
            ("console", _) => block
                .exchanges()
                .try_for_each(|(arguments, shown)| self.run(arguments, Some(shown))),
            ("sh", _) => (block.text.lines())
                .filter_map(|line| line.split(" #").next()?.strip_prefix("appetite "))
                .filter(|arguments| arguments.starts_with("new") || arguments.starts_with("run"))
                .try_for_each(|arguments| self.run(arguments, None)),
            ("toml", _) if block.text.contains("[dependencies]") => check_syntax(&block.text),
            ("toml", Some(name)) if next.is_some_and(|it| it.shows_a_failure_of(name)) => Ok(()),
            ("toml", Some(name)) => {
                self.last_named = name.into();
                check_file(&self.path(name))
            }
            ("toml", None) => self.check_unnamed(&block.text),
            _ => Ok(()),
        }
    }

    fn patch(&self, name: &str, diff: &str) -> Result<(), String> {
        let side = |mark| Vec::from_iter(diff.lines().filter_map(|it| it.strip_prefix(mark)));
        let [old, new] = ['-', '+'].map(|mark| side(mark).join("\n"));
        let text = self.folder.read(name);
        if text.matches(&old).count() != 1 {
            return Err(format!("{name} does not have these lines just once"));
        }
        self.folder.write(name, text.replace(&old, &new));
        Ok(())
    }

    fn run(&self, arguments: &str, shown: Option<&str>) -> Result<(), String> {
        let output = self.folder.command(arguments).output().unwrap();
        let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        let status = shown.is_some_and(is_failure).into();
        let is_printed = |shown: &str| match shown.strip_suffix("\n…\n") {
            Some(start) => printed.starts_with(&format!("{start}\n")),
            None => shown == printed,
        };
        if output.status.code() == Some(status) && shown.is_none_or(is_printed) {
            return Ok(());
        }
        let status = output.status;
        Err(format!("`{arguments}` ({status}) now prints:\n{printed}"))
    }

    fn check_unnamed(&self, text: &str) -> Result<(), String> {
        let check = |text: &str| {
            self.folder.write(UNNAMED, text);
            check_file(&self.path(UNNAMED))
        };
        let name = &self.last_named;
        check(text).or_else(|alone| {
            let whole = match fs::read_to_string(self.path(name)) {
                Ok(earlier) if is_scenario(&earlier) => earlier + text,
                Ok(_) => format!("include = '{name}'\n{text}"),
                Err(_) => return Err(alone),
            };
            check(&whole).map_err(|added| format!("{alone}\nAnd added to {name}:\n{added}"))
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.0.path().join(name)
    }
}

/// Every scenario has agents, and no brain has.
fn is_scenario(text: &str) -> bool {
    let mut keys = text.lines().map(|line| line.trim_start_matches('['));
    keys.any(|key| key.starts_with("agents.") || key.starts_with("agents]"))
}

fn check_file(path: &Path) -> Result<(), String> {
    if is_scenario(&fs::read_to_string(path).unwrap()) {
        return run_scenario(path).map_err(|error| error.to_string());
    }
    let brain = Brain::load(path).map_err(|error| error.to_string())?;
    let mut warnings = check(&brain).warnings.into_iter();
    if let Some(warning) = warnings.find(|it| !OMISSIONS.contains(&it.mistake.code())) {
        return Err(warning.to_string());
    }
    let mut proofs = prove(&brain).into_iter();
    match proofs.find(|proof| proof.verdict != Verdict::Proved) {
        Some(proof) => Err(format!("an expectation is not proved: {proof:?}")),
        None => Ok(()),
    }
}

/// An action that never starts would make a poor example.
fn run_scenario(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut simulation = Scenario::load(path)?.start(&Setup::default())?;
    simulation.run_until(Duration::from_secs(600))?;
    match simulation.report().actions.iter().find(|it| it.starts == 0) {
        Some(action) => Err(format!("`{}` never starts", action.name).into()),
        None => Ok(()),
    }
}

fn check_syntax(text: &str) -> Result<(), String> {
    match Brain::parse(text) {
        Err(error) if error.mistakes().iter().any(|it| it.code() == "syntax") => {
            Err(error.to_string())
        }
        _ => Ok(()),
    }
}
