//! Points out the values that a newcomer may have forgotten, or given in the wrong units, and the targets that were left out.

use super::show::value_name;
use crate::text::{self, DIM, WARNING, printable};
use appetite::{Brain, ExplainedOption, Explanation};
use appetite_analysis::{Axis, Case};
use std::io::{self, Write};
use std::ops::RangeInclusive;

#[derive(Default)]
struct Doubts {
    warnings: Vec<String>,
    /// The values that were not given, each as `name=value`.
    defaults: Vec<String>,
}

pub fn show(
    out: &mut dyn Write,
    brain: &Brain,
    case: &Case,
    explanation: &Explanation,
) -> io::Result<()> {
    let mut doubts = Doubts::default();
    doubts.inputs(brain, case);
    doubts.senses(brain, case);
    let Doubts { warnings, defaults } = doubts;
    let defaults = (!defaults.is_empty())
        .then(|| format!("Not set, so at the default: {}", defaults.join(", ")));
    let hints = defaults
        .into_iter()
        .chain(empty_grids(brain, case))
        .chain(passed_over(case, explanation));
    let notes = Vec::from_iter(
        (warnings
            .iter()
            .map(|it| format!("{WARNING}{}{WARNING:#}", printable(it))))
        .chain(hints.map(|it| format!("{DIM}{}{DIM:#}", printable(&it)))),
    );
    if !notes.is_empty() {
        writeln!(out, "\n{}", notes.join("\n"))?;
    }
    Ok(())
}

impl Doubts {
    fn inputs(&mut self, brain: &Brain, case: &Case) {
        for input in brain.inputs() {
            let name = input.name();
            if let Some(value) = case.input(name) {
                self.given(name, value, input.range(), input.is_whole());
            } else {
                let number = text::short(input.default());
                let default = value_name(input.values(), input.default()).unwrap_or(&number);
                self.defaults.push(format!("{name}={default}"));
            }
        }
    }

    /// The values of targets that a crowd works out by itself, and that here have to be given.
    fn senses(&mut self, brain: &Brain, case: &Case) {
        let filled = case.filled(brain);
        for target in &filled.targets {
            let mut targets = case.targets.iter();
            let given = targets.rfind(|it| (&it.kind, it.id) == (&target.kind, target.id));
            let Some((given, kind)) = given.zip(brain.kind(&target.kind)) else {
                continue;
            };
            for (field, value) in &target.fields {
                if kind
                    .fields()
                    .any(|it| it.name() == field && !it.is_measured())
                {
                    continue;
                }
                let name = format!("{}:{}.{field}", target.kind, target.id);
                let mut keys = given.fields.iter().map(|(key, _)| key);
                if !keys.any(|key| key == field || key.strip_prefix("perceived.") == Some(field)) {
                    self.defaults
                        .push(format!("{name}={}", text::short(*value)));
                } else if let Ok(axis) = Axis::named(&name, brain, &filled) {
                    self.given(&name, *value, axis.low..=axis.high, axis.is_whole);
                }
            }
        }
    }

    fn given(&mut self, name: &str, value: f32, range: RangeInclusive<f32>, is_whole: bool) {
        if !range.contains(&value) {
            let [value, low, high] = [value, *range.start(), *range.end()].map(text::short);
            self.warnings.push(format!(
                "{name}={value} is outside its range, {low} to {high}."
            ));
        } else if is_whole && value.fract() != 0.0 {
            self.warnings.push(format!(
                "{name}={value} is not whole, as it is declared to be."
            ));
        }
    }
}

fn empty_grids(brain: &Brain, case: &Case) -> impl Iterator<Item = String> {
    brain.kinds().filter_map(|kind| {
        let (name, spacing) = (kind.name(), kind.grid()?.spacing());
        case.targets.iter().all(|it| it.kind != name).then(|| {
            format!("Here a grid has only the points that you give: add `--target {name}:1,distance={spacing}`.")
        })
    })
}

/// The targets that were given and have no row, though others of their kind do.
fn passed_over(case: &Case, explanation: &Explanation) -> Option<String> {
    let targets = case.targets.iter().filter(|target| {
        let of_kind = |it: &&ExplainedOption| it.kind.as_ref() == Some(&target.kind);
        let rows = explanation.options.iter().filter(of_kind);
        let ids = Vec::from_iter(rows.filter_map(|it| it.target));
        !ids.is_empty() && !ids.contains(&target.id)
    });
    let names = Vec::from_iter(targets.map(|it| format!("{} {}", it.kind, it.id)));
    (!names.is_empty()).then(|| {
        format!(
            "Not scored, as too far, full or not among the `nearest`: {}",
            names.join(", ")
        )
    })
}
