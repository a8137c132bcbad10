//! Runs a property over seeded scripts, and boils a failure down to a short script.

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{LazyLock, OnceLock};
use std::{fs, ptr};

use appetite::Crowd;
use appetite::script::Player;

use crate::generate::{self, Arithmetic, Size, Style};
use crate::script::{Answer, Command};
use crate::seeds::seeds;

/// A fault is told in words. A panic counts as one too.
pub type Verdict = Result<(), String>;

pub struct Case {
    pub seed: u64,
    pub style: Style,
    pub script: Vec<Command>,
    /// A word for each rule that comes into play in it.
    pub reached: BTreeSet<String>,
    lines: OnceLock<Vec<String>>,
}

impl Case {
    pub fn with_script(&self, script: Vec<Command>) -> Case {
        Case {
            script,
            reached: BTreeSet::new(),
            lines: OnceLock::new(),
            ..*self
        }
    }
}

const USUAL_SEEDS: u64 = 200;
const MOST_FAULTS: usize = 4;

/// Made once for all the tests, because making a script takes a run of the model.
pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| seeds(0..USUAL_SEEDS).map(case).collect());

/// Whether the usual seeds are among those that are tried. Others need not add up to the same totals.
pub fn has_usual_seeds() -> bool {
    CASES.iter().filter(|it| it.seed < USUAL_SEEDS).count() as u64 == USUAL_SEEDS
}

fn case(seed: u64) -> Case {
    let arithmetic = if seed % 3 == 2 {
        Arithmetic::Any
    } else {
        Arithmetic::Exact
    };
    let size = match seed % 25 {
        24 => Size::Large,
        7 | 12 | 18 => Size::Crowded,
        _ => Size::Small,
    };
    let style = Style {
        arithmetic,
        size,
        has_jobs: seed % 7 >= 3,
        has_senses: seed % 2 == 1,
        grid: None,
    };
    let (script, reached) = generate::script(seed, style);
    Case {
        seed,
        style,
        script,
        reached,
        lines: OnceLock::new(),
    }
}

/// The library's answers, one line for each command.
pub fn play(script: &[Command], set_up: impl FnOnce(&mut Player)) -> Vec<String> {
    play_and_look(script, set_up, |line, _| line)
}

/// Like `play`, for a property that also asks the crowd something after each command.
pub fn play_and_look<T>(
    script: &[Command],
    set_up: impl FnOnce(&mut Player),
    mut look: impl FnMut(String, &Crowd) -> T,
) -> Vec<T> {
    let folder = tempfile::tempdir().expect("a folder for saves");
    let mut player = Player::new(folder.path());
    set_up(&mut player);
    // An error may name the folder, which differs from run to run.
    let path = folder.path().to_string_lossy().replace('\\', r"\\");
    let answer = |command: &Command| {
        let line = player.play(&command.line()).expect("an answer");
        look(line.replace(&path, "."), player.crowd())
    };
    script.iter().map(answer).collect()
}

/// Like `play` with nothing set up. Many tests want that of each case, so it is played only once.
pub fn lines(script: &[Command]) -> Vec<String> {
    let play = || play(script, |_| {});
    match CASES.iter().find(|case| ptr::eq(&case.script[..], script)) {
        Some(case) => case.lines.get_or_init(play).clone(),
        None => play(),
    }
}

pub fn answers(script: &[Command]) -> Vec<Answer> {
    lines(script)
        .iter()
        .map(|line| Answer::parse(line))
        .collect()
}

pub fn ensure(condition: bool, index: usize, fault: impl FnOnce() -> String) -> Verdict {
    if condition {
        Ok(())
    } else {
        Err(format!("command {}: {}", index + 1, fault()))
    }
}

/// Checks a property of every script.
pub fn check(name: &str, property: impl Fn(&[Command]) -> Verdict) {
    check_cases(name, CASES.iter(), property);
}

/// Reports the first few that fail, since one fault may hide another.
pub fn check_cases<'a>(
    name: &str,
    cases: impl Iterator<Item = &'a Case>,
    property: impl Fn(&[Command]) -> Verdict,
) {
    let faults = cases.filter_map(|case| fault_in(name, case, &property));
    let faults = Vec::from_iter(faults.take(MOST_FAULTS));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn fault_in(name: &str, case: &Case, property: impl Fn(&[Command]) -> Verdict) -> Option<String> {
    let judge = |script: &[Command]| {
        panic::catch_unwind(AssertUnwindSafe(|| property(script)))
            .unwrap_or_else(|_| Err("a panic, whose message is above".into()))
    };
    judge(&case.script).err()?;
    let seed = case.seed;
    let script = shrink(case.script.clone(), |script| judge(script).is_err());
    let fault = judge(&script).expect_err("a shrunk script still fails");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{seed}.jsonl"));
    let lines: String = script.iter().map(|command| command.line() + "\n").collect();
    fs::write(&path, lines).expect("the script is written");
    Some(format!(
        "{fault}\nAPPETITE_SEEDS={seed} fails; the shrunk script is {}",
        path.display()
    ))
}

/// Drops ever shorter stretches of commands, for as long as the script still fails.
fn shrink(mut script: Vec<Command>, fails: impl Fn(&[Command]) -> bool) -> Vec<Command> {
    let mut stretch = script.len().div_ceil(2);
    while stretch > 0 {
        let length = script.len();
        for start in (0..length).step_by(stretch).rev() {
            let mut shorter = script.clone();
            shorter.drain(start..script.len().min(start + stretch));
            if fails(&shorter) {
                script = shorter;
            }
        }
        if stretch > 1 || script.len() == length {
            stretch /= 2;
        }
    }
    script
}

/// Names the first command at which two runs of a script part.
pub fn same<T: PartialEq + std::fmt::Debug>(want: &[T], got: &[T]) -> Verdict {
    match want.iter().zip(got).position(|(want, got)| want != got) {
        Some(index) => Err(format!(
            "answer {} differs\nwant {:?}\n got {:?}",
            index + 1,
            want[index],
            got[index]
        )),
        None => Ok(()),
    }
}
