//! The warnings about ranges: a value that lies outside one, and one that is reversed twice.

use super::{Checker, consideration_path};
use crate::case::format_number;
use appetite::internals::{Expectation, Range, Shape, Variable, quoted};

pub(super) fn check(checker: &mut Checker) {
    defaults(checker);
    for (place, listed) in Expectation::list(checker.brain).iter().enumerate() {
        if let Ok(expectation) = listed.checked {
            givens(checker, place, expectation);
        }
    }
    reversals(checker);
}

fn defaults(checker: &mut Checker) {
    for (mut path, variable) in checker.variables() {
        let Range { low, high } = variable.range;
        if !(low..=high).contains(&variable.default) {
            let [default, low, high] = [variable.default, low, high].map(format_number);
            let name = quoted(&variable.name);
            let message =
                format!("the default of {name} is {default}, outside its range of {low} to {high}");
            let help = "mend the default or the range: checks and proofs cover only the range";
            path.push("default");
            checker.warn("out-of-range", &path, &message, help);
        }
    }
}

fn givens(checker: &mut Checker, place: usize, expectation: &Expectation) {
    let brain = checker.definition;
    let number = place.to_string();
    let mut check = |keys: &[&str], variable: &Variable, given @ [least, most]: [f32; 2]| {
        let Range { low, high } = variable.range;
        if low <= least && most <= high {
            return;
        }
        let [from, to] = given.map(format_number);
        // A decimal comma turns 0,5 into the list [0, 5].
        let may_be_decimal = least < most && most < 10.0;
        let help = match format!("{from}.{to}").parse::<f32>() {
            Ok(decimal) if may_be_decimal && (low..=high).contains(&decimal) => format!(
                "give values in the range's own units; and if you meant one number, write {decimal}, with a point"
            ),
            _ => "give values in the range's own units, or mend the range".into(),
        };
        let values = if least == most {
            from
        } else {
            format!("{from} to {to}")
        };
        let [low, high] = [low, high].map(format_number);
        let name = quoted(&variable.name);
        let message = format!("{name} is given as {values}, but its range is {low} to {high}");
        let path = [&["expect", &number, "given"], keys].concat();
        checker.warn("out-of-range", &path, &message, &help);
    };
    for &(place, given) in &expectation.inputs {
        let input = &brain.inputs[place];
        check(&[&input.name], input, given);
    }
    for (kind, targets) in &expectation.targets {
        let kind = &brain.kinds[*kind];
        for target in targets {
            for &(place, given) in &target.fields {
                let field = &kind.fields[place];
                let keys = [Some(&*kind.name), target.name.as_deref(), Some(&field.name)];
                check(&Vec::from_iter(keys.into_iter().flatten()), field, given);
            }
        }
    }
}

fn reversals(checker: &mut Checker) {
    let brain = checker.definition;
    for curve in brain.curves.iter().filter(|curve| curve.finish.invert) {
        if let Some(name) = &curve.name {
            let path = ["curves", name, "range"];
            reversal(checker, &path, curve.range, &curve.shape);
        }
    }
    for action in &brain.actions {
        for consideration in &action.considerations {
            let curve = &brain.curves[consideration.curve];
            let path = consideration_path(action, &consideration.label, "range");
            // To invert a named curve that brings its own range is to ask for its opposite.
            if consideration.finish.invert != curve.finish.invert
                && checker.written.get(&path).is_some()
            {
                reversal(checker, &path, consideration.range, &curve.shape);
            }
        }
    }
}

/// Warns if an inverted curve's range runs backwards too.
fn reversal(checker: &mut Checker, path: &[&str], range: Range, shape: &Shape) {
    // Mirroring a bell left to right does not undo inverting it.
    if range.low < range.high || matches!(shape, Shape::Bell { .. }) {
        return;
    }
    let [from, to] = [range.low, range.high].map(format_number);
    let message = format!(
        "the range runs backwards, from {from} to {to}, and the curve is inverted too, so each undoes the other"
    );
    let help = format!(
        "keep one of the two: write `range = [{to}, {from}]`, or drop the `invert` or `falling`"
    );
    checker.warn("reversed-twice", path, &message, &help);
}
