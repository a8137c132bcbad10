//! `appetite test`: proves expectations.

use crate::failure::{self, Failure};
use crate::text::{self, BOLD, DIM, ERROR, GOOD, WARNING, printable};
use crate::{numbers, outcomes, situation};
use appetite::Brain;
use appetite::internals::Written;
use appetite_analysis::{Case, Proof, Rival, Share, Verdict};
use appetite_sandbox::Scenario;
use serde_json::{Map, Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite test brain.toml", "does each of its [[expect]]s hold, everywhere in its region?"),
    ("appetite test ai/*.toml", "for a build server: the status is 1 unless all are proved"),
    ("appetite test scenario.toml --seeds 40", "does what it expects happen, on nine seeds in ten?"),
]))]
pub struct Arguments {
    /// The files of brains, or of scenarios
    #[arg(value_name = "BRAIN|SCENARIO", required = true, value_hint = clap::ValueHint::FilePath)]
    brains: Vec<PathBuf>,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    runs: outcomes::Runs,
}

/// What came of one brain.
struct Tested<'a> {
    path: &'a Path,
    proofs: Vec<Proof>,
    waived: Vec<String>,
}

pub fn test(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let paths = arguments.brains.iter();
    let (scenarios, brains): (Vec<_>, _) = paths.partition(|path| Scenario::is_at(path));
    let scenarios = arguments.runs.test(&scenarios, &brains)?;
    let mut passed = scenarios
        .iter()
        .all(|it| it.as_ref().is_some_and(outcomes::Tested::holds));
    let mut scenarios = scenarios.iter().flatten();
    let mut results = Vec::new();
    for path in brains {
        match Brain::load(path) {
            Ok(brain) => results.push(Tested {
                path,
                proofs: appetite_analysis::prove(&brain),
                waived: Written::of(&brain).waived(),
            }),
            // One broken file must not hide what the others have to say.
            Err(error) => (passed, _) = (false, Failure::Brain(error).report()),
        }
    }
    let proofs = results
        .iter()
        .flat_map(|tested| tested.proofs.iter().map(|proof| (tested.path, proof)));
    passed &= proofs.clone().all(|(_, proof)| proof.is_proved());
    let written = match arguments.json {
        true => writeln!(
            out,
            "{}",
            json!({ "results": Value::from_iter(proofs.map(to_json).chain(scenarios.flat_map(|it| it.to_json()))) })
        ),
        false => (results.iter().try_for_each(|tested| show(out, tested)))
            .and_then(|()| scenarios.try_for_each(|it| it.show(out))),
    };
    failure::verdict(passed, written)
}

fn show(
    out: &mut dyn Write,
    Tested {
        path,
        proofs,
        waived,
    }: &Tested,
) -> io::Result<()> {
    let brain = printable(&path.display().to_string());
    let proved = appetite_tune::count_proved(proofs);
    let summary = match proofs.len() {
        0 if waived.is_empty() => "nothing to prove, as it has no [[expect]]".into(),
        0 => "nothing to prove, as every [[expect]] is waived".into(),
        count => format!("{proved} of {count} proved"),
    };
    writeln!(out, "{BOLD}{brain}{BOLD:#}: {summary}")?;
    for proof in proofs {
        let style = match proof.verdict {
            Verdict::Proved => GOOD,
            Verdict::Fails { .. } => ERROR,
            Verdict::Undecided { .. } => WARNING,
        };
        write!(
            out,
            "  {style}{:9}{style:#}  {}",
            proof.verdict.name(),
            printable(&proof.name)
        )?;
        if !proof.is_proved() || proof.inherited_from.is_some() {
            write!(
                out,
                "  {DIM}{}:{}{DIM:#}",
                printable(&file(path, proof)),
                proof.line
            )?;
        }
        writeln!(out)?;
        for detail in details(path, proof) {
            writeln!(out, "{:13}{detail}", "")?;
        }
    }
    for name in waived {
        writeln!(out, "  {DIM}{:9}  {}{DIM:#}", "waived", printable(name))?;
    }
    Ok(())
}

/// The file that an expectation is written in.
fn file(brain: &Path, proof: &Proof) -> String {
    proof
        .inherited_from
        .clone()
        .unwrap_or_else(|| brain.display().to_string())
}

fn details(path: &Path, proof: &Proof) -> Vec<String> {
    let shares = proof
        .shares
        .iter()
        .map(|share| printable(&format!("{share}.")));
    match &proof.verdict {
        Verdict::Proved => shares.collect(),
        Verdict::Fails {
            rivals,
            has_all_rivals,
            ..
        } => {
            let mut lines = Vec::new();
            for rival in rivals {
                let verb = if rival.is_rare {
                    "seldom draws"
                } else {
                    "chooses"
                };
                let id = rival
                    .target
                    .filter(|_| rival.choice.as_ref() != Some(&rival.option));
                let id = id.map_or(String::new(), |id| format!(", whose id is {id},"));
                lines.push(format!("It {verb} {}{id} here:", printable(&rival.option)));
                lines.push(format!("  {}", situation::command(path, &rival.case)));
            }
            if !has_all_rivals {
                lines.push("There may be more: the effort ran out.".into());
            }
            lines.extend(shares);
            if proof.inherited_from.is_some() {
                lines.push("This is inherited. If the change is meant, put its `name` in this brain's `waive`.".into());
            }
            lines
        }
        Verdict::Undecided {
            mistake: Some(mistake),
            ..
        } => vec![
            format!("It has a mistake: {}.", mistake.message()),
            format!("Help: {}", mistake.help()),
        ],
        Verdict::Undecided { narrow, .. }
            if narrow.is_empty() && !proof.shares.iter().all(Share::is_proved) =>
        {
            let advice =
                "For a proof, leave more room between the two, or give more values in `given`.";
            shares.chain([advice.into()]).collect()
        }
        Verdict::Undecided { narrow, .. } => {
            let advice = match narrow.is_empty() {
                true => "Give more values in `given`, or spread the expectations over several files that each include the brain.".into(),
                false => format!("In `given`, narrow or split the range of {}.", printable(&narrow.join(", "))),
            };
            vec![
                "Nothing was found to break it, but the effort ran out before a proof.".into(),
                advice,
            ]
        }
    }
}

fn to_json((path, proof): (&Path, &Proof)) -> Value {
    let mut json = json!({
        "name": proof.name,
        "verdict": proof.verdict.name(),
        "brain": path.display().to_string(),
        "file": file(path, proof),
        "line": proof.line,
    });
    match &proof.verdict {
        Verdict::Proved => {}
        Verdict::Fails {
            case,
            choice,
            rivals,
            has_all_rivals,
            ..
        } => {
            json["counterexample"] = values(case, None, &case.inputs);
            json["targets"] = targets(case);
            json["choice"] = json!(choice);
            json["flags"] = json!(rivals.first().map_or(case, |it| &it.case).flags());
            json["rivals"] = rivals.iter().map(rival).collect();
            json["complete"] = json!(has_all_rivals);
        }
        Verdict::Undecided {
            narrow, mistake, ..
        } => {
            json["narrow"] = json!(narrow);
            if let Some(mistake) = mistake {
                json["mistake"] = crate::check::mistake(mistake);
            }
        }
    }
    if !proof.shares.is_empty() {
        json["shares"] = proof.shares.iter().map(share).collect();
    }
    json
}

fn rival(rival: &Rival) -> Value {
    json!({
        "choice": rival.choice,
        "target": rival.target.map(|id| id.get()),
        "option": rival.option,
        "flags": rival.case.flags(),
    })
}

fn share(share: &Share) -> Value {
    json!({
        "option": share.option,
        "wanted": share.wanted,
        "at_least": share.at_least,
        "at_most": share.at_most,
        "estimate": share.estimate,
    })
}

fn values(case: &Case, kind: Option<&str>, values: &[(String, f32)]) -> Value {
    Value::from_iter(values.iter().map(|(name, value)| {
        let named = case.value_name(kind, name, *value);
        (
            name.clone(),
            named.map_or(numbers::to_json(*value), Value::from),
        )
    }))
}

/// The first target of each kind.
fn targets(case: &Case) -> Value {
    let kinds = case.targets.chunk_by(|a, b| a.kind == b.kind);
    let targets = kinds.map(|targets| &targets[0]).map(|target| {
        let values = json!({ "distance": numbers::to_json(target.distance), "fields": values(case, Some(&target.kind), &target.fields) });
        (target.kind.clone(), values)
    });
    Map::from_iter(targets).into()
}
