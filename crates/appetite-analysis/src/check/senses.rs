//! The warnings about sight, hearing, measures and grids, which need no search.

use super::Checker;
use super::site::{Owner, Site, sites};
use crate::case::format_number;
use crate::prover::reach;
use appetite::internals::{
    Aggregate, KEENEST_HEARING, Kind, Measure, Percept, Term, Variable, quoted,
};
use std::f32::consts::TAU;

pub(super) fn check(checker: &mut Checker) {
    let brain = checker.definition;
    for (kind, reach) in brain.kinds.iter().zip(reach(brain)) {
        cone(checker, kind);
        hearing(checker, kind);
        grid(checker, kind, reach);
    }
    let sites = sites(checker.brain);
    for site in &sites {
        never_seen(checker, site);
        if let Owner::Measure(variable, measure) = site.owner
            && !site.is_condition()
        {
            unbounded_measure(checker, site, variable, measure);
            missing_range(checker, site, variable, measure);
        }
    }
    hidden_percepts(checker, &sites);
}

fn cone(checker: &mut Checker, kind: &Kind) {
    let Some(sight) = &kind.sight else { return };
    let path = |key| ["targets", &kind.name, "sight", key];
    let [angle, near] = [sight.angle, sight.near].map(format_number);
    if sight.near > 0.0 && sight.angle == 360.0 {
        let message = "`near` does nothing where agents see all round";
        let help = "add an `angle`, or remove `near`: it is how far agents see outside their cone";
        checker.warn("no-effect", &path("near"), message, help);
    } else if let Some(range) = sight.range.as_number()
        && sight.near > 0.0
        && sight.near >= range
    {
        let message = format!(
            "a `near` of {near} takes in the whole `range` of {}, so `angle` does nothing",
            format_number(range)
        );
        let help = "bring `near` below `range`: it is how far agents see outside their cone";
        checker.warn("no-effect", &path("near"), &message, help);
    }
    if sight.angle < TAU + 0.01 && sight.angle.fract() != 0.0 {
        let message = format!("an `angle` of {angle} looks like radians, but it is in degrees");
        let help = format!(
            "{angle} radians are {:.0} degrees",
            sight.angle.to_degrees()
        );
        checker.warn("wrong-units", &path("angle"), &message, &help);
    }
}

fn hearing(checker: &mut Checker, kind: &Kind) {
    let path = ["targets", &kind.name, "hearing"];
    if kind.forget.is_none() && checker.written.get(&path).is_some() {
        let message = "`hearing` does nothing in a kind with no memories";
        let help = "add `forget` or `sight`, or remove `hearing`";
        checker.warn("no-effect", &path, message, help);
    } else if let Some(hearing) = kind.hearing.as_number().filter(|&it| it > KEENEST_HEARING) {
        let message = format!(
            "a `hearing` of {} looks like a distance, but it is a factor, and counts as {KEENEST_HEARING}",
            format_number(hearing)
        );
        let help = "it multiplies the radius of each sound: give the distance to `emit`, and write 1 for usual ears";
        checker.warn("wrong-units", &path, &message, help);
    }
}

/// A `reach` of 0 is that of a kind which nothing takes.
fn grid(checker: &mut Checker, kind: &Kind, reach: Option<f32>) {
    let path = |key| ["targets", &kind.name, key];
    let Some(grid) = kind.grid else {
        if checker.written.get(&path("plane")).is_some() {
            let message = "`plane` does nothing in a kind with no `grid`";
            let help = "add `grid`, or remove `plane`";
            checker.warn("no-effect", &path("plane"), message, help);
        }
        return;
    };
    if let Some(reach) = reach.filter(|&reach| 0.0 < reach && reach < grid.spacing()) {
        let [spacing, reach] = [grid.spacing(), reach].map(format_number);
        let message = format!(
            "the points of {} are {spacing} apart, so from one of them a reach of {reach} takes in no other",
            quoted(&kind.name)
        );
        let help = "`grid` is the distance between two points, and not their number: lower it, or raise `within`";
        checker.warn("coarse-grid", &path("grid"), &message, help);
    }
}

fn never_seen(checker: &mut Checker, site: &Site) {
    let Some(kind) = site.kind().map(|kind| &checker.definition.kinds[kind]) else {
        return;
    };
    let mut terms = site.expression.terms();
    if kind.sight.is_none() && terms.any(|term| term == Term::Percept(Percept::Seen)) {
        let message = format!(
            "`seen` is always 0, as {} has no `sight`",
            quoted(&kind.name)
        );
        let help = "give the kind a `sight`, or for something that was just heard, test `age`";
        checker.warn("never-seen", &site.path(), &message, help);
    }
}

fn unbounded_measure(checker: &mut Checker, site: &Site, variable: &Variable, measure: &Measure) {
    let over = &checker.definition.kinds[measure.over];
    // A kind that is only ever heard, such as a noise, has few shared targets or none.
    let is_only_remembered = over.sight.is_some() || over.forget.is_some() && !over.agents;
    let finds_the_nearest = measure.aggregate == Aggregate::Min
        && measure.condition.is_none()
        && measure.term.as_term() == Some(Term::Distance);
    if measure.within.is_none() && !is_only_remembered && !finds_the_nearest {
        let message = format!(
            "{} goes through every {} in the world, each time that it is measured",
            quoted(&variable.name),
            quoted(&over.name)
        );
        let help = "add `within`, to the measure or that kind; or if there are only ever a few, allow this warning";
        checker.warn("unbounded-measure", &site.path_to("over"), &message, help);
    }
}

fn missing_range(checker: &mut Checker, site: &Site, variable: &Variable, measure: &Measure) {
    if variable.flag || checker.written.get(&site.path_to("range")).is_some() {
        return;
    }
    let is_count = measure.aggregate == Aggregate::Sum && measure.term.as_number() == Some(1.0);
    let what = match measure.term.as_term() {
        _ if is_count => "counts targets".into(),
        Some(term) if site.bounds(term, false).high > 1.0 => {
            format!("measures `{}`", site.spelling(term))
        }
        _ => return,
    };
    let message = format!(
        "{} {what}, but its range is left at 0 to 1",
        quoted(&variable.name)
    );
    let help = "give it a `range`, such as `[0, 8]`: curves are flat beyond it, and checks and proofs stop there";
    checker.warn("missing-range", &site.path_to("over"), &message, help);
}

/// These names were free before there were senses, so a brain that uses none may keep them.
fn hidden_percepts(checker: &mut Checker, sites: &[Site]) {
    let kinds = &checker.definition.kinds;
    let has_memories = kinds.iter().any(|kind| kind.forget.is_some());
    let has_measures = sites
        .iter()
        .any(|it| matches!(it.owner, Owner::Measure(..)));
    let has_senses = has_memories || has_measures || kinds.iter().any(|it| it.grid.is_some());
    for percept in Percept::ALL {
        if has_memories || has_senses && percept == Percept::Ahead {
            checker.warn_if_hidden("inputs", percept.name());
            checker.warn_if_hidden("constants", percept.name());
        }
    }
}
