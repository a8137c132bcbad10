//! The warnings that the prover gives: about what can never happen, and what can.

use super::{About, Checker, EFFORT_EACH};
use crate::bounds::Bounds;
use crate::percepts::may_outlast_forget;
use crate::prover::{Answer, Effort, FAR, Model, Quantity, Question, Region};
use appetite::internals::{
    Action, Binary, Definition, Expectation, Expr, Node, Percept, Term, Unary, quoted,
};

/// An `until` counts as reached within this share of each value's range.
const SHORTFALL: f32 = 0.01;

/// What the other checks need to know.
pub(super) struct Outcomes {
    /// For each action, whether it was seen to win.
    pub winners: Vec<bool>,
    /// The places of the actions whose `until` was found never to hold.
    pub endless_actions: Vec<usize>,
}

pub(super) fn check(checker: &mut Checker) -> Outcomes {
    idleness(checker);
    let winners = winners(checker);
    let mut endless_actions = Vec::new();
    for (place, action) in checker.definition.actions.iter().enumerate() {
        if unreachable_until(checker, place, action) {
            endless_actions.push(place);
        }
    }
    empty_expectations(checker);
    Outcomes {
        winners,
        endless_actions,
    }
}

impl Checker<'_> {
    /// `search` gives `None` if the effort ran out before the search began.
    fn ask<T>(&mut self, search: impl FnOnce(&mut Effort) -> Option<Answer<T>>) -> Answer<T> {
        let setting_up = self.definition.actions.len() + self.definition.kinds.len();
        let answer = self.effort.lend(EFFORT_EACH, |effort| {
            effort.spend(setting_up).then(|| search(effort))?
        });
        let answer = answer.unwrap_or(Answer::Unknown(Vec::new()));
        self.checkup.complete &= !matches!(answer, Answer::Unknown(_));
        answer
    }
}

fn idleness(checker: &mut Checker) {
    let brain = checker.definition;
    let code = "can-be-idle";
    if checker.allows(code, About::default()) {
        return;
    }
    let answer = checker.ask(|effort| {
        Some(Region::with_sure_points(brain).search(&Question::idles(brain), effort))
    });
    if let Answer::At(case) = answer {
        let flags =
            Some(case.brief(checker.brain).flags().join(" ")).filter(|flags| !flags.is_empty());
        let example = flags.map_or(String::new(), |flags| format!(", as with {flags}"));
        let lacking = if case.targets.is_empty() && !brain.kinds.is_empty() {
            " when there are no targets"
        } else {
            ""
        };
        let message = format!("an agent can be left with nothing to do{lacking}{example}");
        let help = "add an action that is always eligible, such as `[actions.idle]` with `weight = 0.05` and `threshold = 0`; \
                    or if that is meant, put `meta.allow = [\"can-be-idle\"]` at the top of the file";
        checker.warn(code, &["actions"], &message, help);
    }
}

fn winners(checker: &mut Checker) -> Vec<bool> {
    let brain = checker.definition;
    let region = over_a_game(brain);
    let Some(mut models) = checker
        .effort
        .lend(10 * EFFORT_EACH, |effort| Model::covering(&region, effort))
    else {
        checker.checkup.complete = false;
        return vec![false; brain.actions.len()];
    };
    // A rival that is running leaves its place in the pool to another.
    models[0].top = models[0].top.map(|top| top.saturating_add(1));
    let mut winners = Vec::new();
    for (place, action) in brain.actions.iter().enumerate() {
        let question = Question::wins(brain, place);
        let answer = checker.ask(|effort| Some(models[0].search(&question, effort)));
        winners.push(matches!(answer, Answer::At(_)));
        if action.invited || !matches!(answer, Answer::Nowhere) {
            continue;
        }
        let alone = checker.ask(|effort| {
            let mut alone = region.clone();
            (0..brain.actions.len())
                .for_each(|other| alone.fix(Quantity::Switch(other), other == place));
            Some(Model::covering(&alone, effort)?[0].search(&question, effort))
        });
        let (cause, mend) = match alone {
            Answer::Nowhere => (
                "it can never start",
                "look at its conditions, its `threshold`, and any consideration that is always 0",
            ),
            _ => (
                "something else always beats it, unless that has just failed",
                "raise its `weight` or `priority`, or lower its rivals'",
            ),
        };
        let message = format!(
            "{} never wins within the declared ranges: {cause}",
            quoted(&action.name)
        );
        let help = format!("{mend}; `appetite why-not` shows what stops it in any one situation");
        checker.warn("never-wins", &["actions", &action.name], &message, &help);
    }
    winners
}

/// Every situation that an agent may meet in the course of a game, and some that it cannot.
fn over_a_game(brain: &Definition) -> Region<'_> {
    let mut region = Region::whole(brain);
    region.needs_met = (0..brain.actions.len()).map(|it| (it, true)).collect();
    region.grants_room = true;
    region
        .given
        .extend((0..brain.groups.len()).map(|group| (Quantity::Group(group), Bounds::UNIT)));
    for (place, action) in brain.actions.iter().enumerate() {
        // Such an action can drop out in ways that one situation with one target does not show, so its switch is left open.
        let may_time_out =
            action.timeout.is_some() || action.steps.iter().any(|step| step.timeout.is_some());
        let depends_on_history = may_time_out || action.terms().any(Term::reads_history);
        let shares_kind = |other: &Action| {
            other.kind == action.kind && (action.nearest.is_some() || action.claim && !other.claim)
        };
        let may_lack_target =
            action.has_needs() || action.kind.is_some() && brain.actions.iter().any(shares_kind);
        if !action.enabled || depends_on_history || may_lack_target || action.has_cooldown() {
            region.given.insert(Quantity::Switch(place), Bounds::UNIT);
        }
        if action.terms().any(Term::reads_last_use) {
            for time in [Quantity::Since(place), Quantity::SinceTarget(place)] {
                region.given.insert(time, Bounds::new(0.0, f32::MAX));
            }
        }
        if let Some(kind) = action.kind {
            region
                .given
                .insert(Quantity::Claimants(kind), Bounds::new(0.0, FAR));
        }
    }
    for kind in (0..brain.kinds.len()).filter(|&kind| may_outlast_forget(brain, kind)) {
        let age = Quantity::Percept(kind, Percept::Age);
        region.given.insert(age, Bounds::new(0.0, f32::MAX));
    }
    region
}

/// Says whether the `until` was found never to hold.
fn unreachable_until(checker: &mut Checker, place: usize, action: &Action) -> bool {
    let brain = checker.definition;
    let code = "until-unreachable";
    let while_running = action.factors().chain(&action.require).chain(&action.until);
    let is_timed = while_running.flat_map(Expr::terms).any(Term::is_time);
    let Some(until) = action
        .until
        .as_ref()
        .filter(|_| !is_timed && !checker.allows(code, About::action(place)))
    else {
        return false;
    };
    // A hold of some seconds may well be long enough.
    let is_held = action.has_hold();
    let mut never_holds = false;
    let question = Question::wins(brain, place);
    let answer = checker.ask(|effort| {
        let mut region = Region {
            running: Some((place, action.kind)),
            step: action.steps.len().saturating_sub(1),
            ..over_a_game(brain)
        };
        region
            .given
            .retain(|quantity, _| !matches!(quantity, Quantity::Group(_)));
        let switches = action.groups.iter().map(|&group| Quantity::Group(group));
        for switch in switches.chain([Quantity::Switch(place)]) {
            region.fix(switch, true);
        }
        if let Some(kind) = action.kind {
            // A running option goes on however far its target is.
            region
                .given
                .insert(Quantity::Distance(kind), Bounds::new(0.0, FAR));
        }
        for term in until.terms() {
            let quantity = Region::quantity(term, place, action.kind);
            let range = quantity.and_then(|it| region.range(it));
            let share = if jumps(until, term) { 1.0 } else { SHORTFALL };
            let most = range.map_or(1.0, |it| it.high - it.low) * share;
            // A whole number is as near as it can be when it is 1 short.
            let most = most.max(quantity.is_some_and(|it| region.is_whole(it)).into());
            region
                .given
                .insert(Quantity::Shortfall(term), Bounds::new(-most, most));
        }
        let model = Model::finishing(&region, effort)?;
        never_holds = matches!(
            model.search(&Question::anything(brain), effort),
            Answer::Empty
        );
        Some(if never_holds || is_held {
            Answer::Empty
        } else {
            model.search(&question, effort)
        })
    });
    let name = quoted(&action.name);
    let (message, help) = match answer {
        Answer::Empty if never_holds => (
            format!(
                "the `until` of {name}, {}, never holds within the declared ranges",
                quoted(&until.text)
            ),
            "compare with a value that is within the range, in the game's own units",
        ),
        Answer::Nowhere => (
            format!("{name} lapses or is outscored before its `until` comes true"),
            "add `hold = true`, to it or to its last step; or if the value gets there in one jump, allow this warning",
        ),
        _ => return false,
    };
    checker.warn(code, &["actions", &action.name, "until"], &message, help);
    never_holds
}

/// Whether a condition takes a value for a flag or a mode, which changes in one jump.
fn jumps(condition: &Expr, term: Term) -> bool {
    let reads_term = |place: usize| condition.nodes[place] == Node::Read(term);
    condition.as_term().is_some()
        || condition.nodes.iter().any(|node| match *node {
            Node::Binary(Binary::Equal | Binary::NotEqual | Binary::And | Binary::Or, a, b) => {
                reads_term(a) || reads_term(b)
            }
            Node::Unary(Unary::Not, a) => reads_term(a),
            _ => false,
        })
}

fn empty_expectations(checker: &mut Checker) {
    let brain = checker.definition;
    for (place, listed) in Expectation::list(checker.brain).iter().enumerate() {
        let Ok(expectation) = listed.checked else {
            continue;
        };
        let may_be_empty = expectation.condition.is_some() || expectation.running.is_some();
        let search = |effort: &mut Effort| {
            Some(Region::expected(brain, expectation).search(&Question::anything(brain), effort))
        };
        let (fault, help) = if expectation.choose.is_none()
            && expectation.never.is_empty()
            && expectation.sometimes.is_empty()
        {
            ("expects nothing", "add `choose`, `never` or `sometimes`")
        } else if may_be_empty && matches!(checker.ask(search), Answer::Empty) {
            (
                "covers no situation",
                "widen its `given` or its `where`, and let a `running` action have its target",
            )
        } else {
            continue;
        };
        let message = format!("{} {fault}, so it cannot fail", quoted(&listed.name));
        let path = ["expect", &place.to_string()];
        checker.warn("empty-expectation", &path, &message, help);
    }
}
