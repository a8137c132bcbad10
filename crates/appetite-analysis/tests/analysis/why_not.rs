//! Reasons and flips whose answers are known.

use crate::brain;
use appetite_analysis::{Case, CaseTarget, WhyNot, why_not};

const COOK: &str = "
    inputs = { hunger = [0, 100], money = [0, 50], fire = [0, 1] }
    targets.stove = { fields.heat = { default = 1 }, within = 20 }
    actions.idle.weight = 0.5
    actions.eat = { consider.hunger = 'rising', when = 'money >= 5' }
    actions.cook = { target = 'stove', weight = 0.6, require = 'target.heat > 0.5' }
    actions.flee = { priority = 1, when = 'fire == 0.37' }";

fn ask(action: &str, inputs: &[(&str, f32)], stove: Option<f32>) -> WhyNot {
    let mut case = Case::default();
    case.inputs
        .extend(inputs.iter().map(|&(name, value)| (name.into(), value)));
    case.targets
        .extend(stove.map(|distance| CaseTarget::new("stove", 7, distance)));
    why_not(&brain(COOK), action, &case).unwrap()
}

#[track_caller]
fn check(answer: WhyNot, reason: &str, flips: &[(&str, f32, f32)]) {
    assert_eq!(answer.reason, reason);
    let found = answer
        .flips
        .iter()
        .map(|flip| (&*flip.name, flip.value, flip.rounded));
    assert_eq!(Vec::from_iter(found), flips);
}

#[test]
fn it_names_the_obstacle_and_the_nearest_way_past_it() {
    check(
        ask("eat", &[("hunger", 20.0), ("money", 9.0)], None),
        "eat scores 0.200, and idle scores 0.500.",
        &[("hunger", 50_f32.next_up(), 50.1)],
    );
    check(
        ask("eat", &[("hunger", 80.0)], None),
        "eat is blocked by `when`: `money >= 5` does not hold: money is 0.",
        &[("money", 5.0, 5.0)],
    );
    check(
        ask("eat", &[], None),
        "eat is blocked by `when`: `money >= 5` does not hold: money is 0.",
        &[],
    );
    check(
        ask("cook", &[], Some(25.0)),
        "cook is blocked by `no_target`: 1 too far, 0 full.",
        &[("distance", 20.0, 20.0)],
    );
    check(
        ask("idle", &[("fire", 0.37)], None),
        "idle has priority 0, and flee is eligible at priority 1, so no score can win.",
        &[("fire", 0.37_f32.next_up(), 0.371)],
    );
}

#[test]
fn a_single_winning_value_is_found_from_anywhere() {
    for from in [0.0, 1.0, 9.0, f32::NAN, f32::INFINITY] {
        assert_eq!(ask("flee", &[("fire", from)], None).flips[0].value, 0.37);
    }
}

#[test]
fn a_flag_flips_to_1() {
    let brain = brain("inputs.armed = [0, 1]\nactions.shoot.when = 'armed'");
    assert_eq!(
        why_not(&brain, "shoot", &Case::default()).unwrap().flips[0].value,
        1.0
    );
}

#[test]
fn a_winner_needs_no_flip_and_a_misspelled_one_is_refused() {
    let answer = ask("idle", &[], None);
    assert!(answer.wins && answer.flips.is_empty());
    let error = why_not(&brain(COOK), "eta", &Case::default()).unwrap_err();
    assert!(error.to_string().contains("did you mean `eat`"), "{error}");
}

#[test]
fn it_names_a_hold_or_a_lock() {
    let reason = |keys: &str, step: Option<&str>| {
        let mut case = Case::default();
        case.running = Some(("nap".into(), None));
        (case.elapsed, case.step) = (1.2, step.map(String::from));
        let brain = brain(&format!("actions.eat.weight = 2\n[actions.nap]\n{keys}"));
        why_not(&brain, "eat", &case).unwrap().reason
    };
    assert_eq!(
        reason("hold = 3", None),
        "eat is eligible, but nap is held: its `hold` of 3 s has 1.8 s left, so only a priority above 0 can interrupt it. \
         Without the hold, eat would beat it, with 2.000 against 1.250."
    );
    assert!(reason("hold = 1", None).starts_with("eat wins"));
    assert!(reason("hold = true\nweight = 5", None).contains("would still lose"));
    assert!(reason("hold = true\npriority = 1", None).contains("no score can win"));
    let steps =
        "steps = ['lie', { name = 'doze', hold = true }, { name = 'snore', locked = true }]";
    assert!(reason(steps, Some("doze")).contains("its step `doze` has `hold = true`"));
    assert!(reason(steps, Some("snore")).contains("is locked: its step `snore`"));
}
