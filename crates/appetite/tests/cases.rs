//! Plays every conformance case under `tests/cases`, with every set of vector instructions.
//!
//! A case is a folder with `script.jsonl`, the brains that it names, and `want.jsonl`, which has
//! an answer for each command. Events are compared agent by agent, scores to within 1e-4, and
//! errors by their presence alone. Other keys are ignored.
#![cfg(feature = "script")]

use appetite::Simd;
use appetite::script::Player;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

const EVENT_KEYS: &[&str] = &[
    "event", "agent", "action", "target", "step", "ticket", "score", "resumed", "reason", "needs",
    "leader",
];
const OPTION_KEYS: &[&str] = &["action", "target", "score", "blocked"];

#[test]
fn every_case_gets_the_answers_that_it_wants() {
    let root = Path::new("tests/cases");
    let wants = files(root).into_iter();
    let wants: Vec<_> = wants.filter(|file| file.ends_with("want.jsonl")).collect();
    assert!(!wants.is_empty(), "no case was found");
    let faults = wants.iter().filter_map(|want| {
        let case = want.parent()?;
        Simd::available().into_iter().find_map(|simd| {
            let fault = play(case, simd).err()?;
            Some(format!("{} with {simd}: {fault}", case.display()))
        })
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|it| files(&it.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

fn play(case: &Path, simd: Simd) -> Result<(), String> {
    // A script may write files.
    let scratch = tempfile::tempdir().unwrap();
    for file in files(case) {
        let copy = scratch.path().join(file.strip_prefix(case).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    let read = |name| fs::read_to_string(case.join(name)).unwrap();
    let (script, wants) = (read("script.jsonl"), read("want.jsonl"));
    let mut wants = wants.lines().map(parse);
    let mut player = Player::new(scratch.path());
    player.set_simd(simd);

    for (number, command) in (1..).zip(script.lines()) {
        let Some(answer) = player.play(command) else {
            continue;
        };
        let got = parse(&answer);
        let want = essence(&wants.next().ok_or("there are more answers than it wants")?);
        if !same(&want, &essence(&got)) {
            return Err(format!(
                "line {number}: {command}\n  want {want}\n  got  {answer}"
            ));
        }
        let is_start = |event: &Value| event["event"] == "start";
        if got.get("turns").is_some() && !list(&got["events"]).is_sorted_by_key(is_start) {
            return Err(format!("line {number}: a start comes before an end"));
        }
    }
    match wants.next() {
        Some(_) => Err("there are fewer answers than it wants".into()),
        None => Ok(()),
    }
}

fn parse(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The part of an answer that is pinned down. A key that is left out becomes null.
fn essence(answer: &Value) -> Value {
    let pick = |row: &Value, keys: &[&str]| -> Value {
        keys.iter().map(|&key| (key, row[key].clone())).collect()
    };
    let rows = |key, keys| Vec::from_iter(list(&answer[key]).iter().map(|row| pick(row, keys)));
    if answer.get("error").is_some() {
        json!("refused")
    } else if answer.get("options").is_some() {
        let choice = pick(&answer["choice"], &["action", "target"]);
        json!({ "choice": choice, "options": rows("options", OPTION_KEYS) })
    } else {
        let mut events = rows("events", EVENT_KEYS);
        events.sort_by_key(|event| event["agent"].as_u64());
        json!({ "turns": answer["turns"], "events": events })
    }
}

fn same(want: &Value, got: &Value) -> bool {
    match (want, got) {
        (Value::Number(want), Value::Number(got)) if want.is_f64() => {
            let (want, got) = (want.as_f64().unwrap(), got.as_f64().unwrap());
            (want - got).abs() <= 1e-4 * want.abs().max(1.0)
        }
        (Value::Array(want), Value::Array(got)) => {
            want.len() == got.len() && want.iter().zip(got).all(|(want, got)| same(want, got))
        }
        (Value::Object(want), Value::Object(_)) => {
            want.iter().all(|(key, want)| same(want, &got[key]))
        }
        _ => want == got,
    }
}
