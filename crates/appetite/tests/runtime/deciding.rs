//! `Brain::decide`, and what explanations say.

use crate::{brain, crowd, tick};
use appetite::{Situation, Target};

const GUARD: &str = "
inputs = { health = { default = 1 }, ammo = { range = [0, 8], default = 8 } }
targets.enemy = { within = 20, capacity = 1 }
[actions.attack]
target = 'enemy'
consider.distance = 'falling'
when = 'health > 0 and ammo >= 1'
[actions.heal]
consider.health = 'falling'
until = 'health >= 0.9'
[actions.flee]
priority = 1
consider.health = { range = [0.2, 0] }
";

fn facing(distances: &[f32]) -> Situation<'static> {
    let targets = (1..).zip(distances);
    targets.fold(Situation::new(), |situation, (id, &distance)| {
        situation.target("enemy", id, distance, &[])
    })
}

#[track_caller]
fn check(situation: Situation, summary: &str) {
    let guard = brain(GUARD);
    let explanation = guard.explain(situation.clone()).unwrap();
    assert_eq!(explanation.summary, summary);
    assert_eq!(guard.decide(situation).unwrap(), explanation.choice);
}

#[test]
fn the_summary_says_why_the_winner_won() {
    let first = Some(1.into());
    check(facing(&[]), "Nothing is chosen: every option is blocked.");
    check(
        facing(&[10.0]),
        "attack (enemy 1) wins: nothing else is eligible.",
    );
    check(
        facing(&[10.0, 5.0]),
        "attack (enemy 2) wins on score: 0.750 against 0.500 for attack (enemy 1).",
    );
    check(
        facing(&[5.0, 5.0]),
        "attack (enemy 1) ties with attack (enemy 2) at 0.750, and the lower id wins.",
    );
    check(
        facing(&[1.0]).set("health", 0.1),
        "flee wins on priority: 1 against 0 for attack (enemy 1).",
    );
    check(
        facing(&[1.0]).set("health", 0.1).enable("flee", false),
        "attack (enemy 1) wins on score: 0.950 against 0.900 for heal.",
    );
    check(
        facing(&[10.0, 8.0]).running("attack", first),
        "attack (enemy 1) goes on: as it is running, its 0.500 counts as 0.625, against 0.600 for attack (enemy 2).",
    );
    check(
        facing(&[]).set("health", 0.95).running("heal", None),
        "Nothing is chosen: every option is blocked.",
    );
}

#[test]
fn each_blocked_option_says_what_blocks_it() {
    assert_eq!(
        brain(GUARD)
            .explain(facing(&[5.0]).set("ammo", 0.0))
            .unwrap()
            .to_string(),
        r#"Nothing is chosen: every option is blocked.
  attack (enemy 1): 0.750 [when] `ammo >= 1` does not hold: ammo is 0
  heal: 0.000 [until] `health >= 0.9` holds already: health is 1
  flee: 0.000 [threshold] "health" scores 0"#
    );

    let mut crowd = crowd(GUARD, [1, 2]);
    let because = |crowd: &appetite::Crowd, action: usize| {
        crowd
            .agent(2)
            .unwrap()
            .explain()
            .options
            .remove(action)
            .because
            .unwrap()
    };
    assert_eq!(because(&crowd, 0), r#"there is no "enemy""#);
    for (id, x) in [(1, 5.0), (2, 21.0), (3, 99.0)] {
        crowd
            .set_target(Target::new("enemy", id).at([x, 0.0]))
            .unwrap();
    }
    crowd.set(2, "health", f32::NAN).unwrap();
    assert_eq!(tick(&mut crowd), ["1 start attack 1"]);
    assert_eq!(because(&crowd, 0), "2 too far, 1 full");
    assert_eq!(
        because(&crowd, 1),
        r#"its consideration "health" is NaN, because health is NaN"#
    );
}

#[test]
fn draws_follow_the_chances_that_are_explained() {
    let brain = brain("decide.variety = 1\nactions = { a.weight = 3, b.weight = 1 }");
    let chances: Vec<_> = brain
        .explain([])
        .unwrap()
        .options
        .iter()
        .map(|option| option.chance)
        .collect();
    assert_eq!(chances, [Some(0.75), Some(0.25)]);
    let draws = (0..2000).map(|seed| brain.decide(Situation::new().seed(seed)).unwrap().unwrap());
    assert!((1420..1580).contains(&draws.filter(|choice| choice.action == "a").count()));
}

#[test]
fn a_mistake_in_a_situation_says_how_to_mend_it() {
    let error = |situation: Situation| brain(GUARD).decide(situation).unwrap_err().to_string();
    assert_eq!(
        error(facing(&[]).set("helth", 0.0)),
        "there is no input `helth`: did you mean `health`?"
    );
    assert_eq!(
        error(facing(&[]).target("tree", 1, 0.0, &[])),
        "there is no target kind `tree`: pick from `enemy`"
    );
    assert_eq!(
        error(facing(&[-1.0])),
        "the distance of the `enemy` with the id 1 must be 0 or more"
    );
    assert_eq!(
        error(facing(&[]).running("attack", None)),
        "the action `attack` needs a target"
    );
}

#[test]
fn a_veto_under_an_infinite_weight_hides_no_other_action() {
    let brain = brain(
        "inputs.zero = {}
         targets.bed.fields.quality = { default = 0.25 }
         actions.poor = { target = 'bed', weight = 2, consider.it = { input = 'target.quality' } }
         actions.broken = { target = 'bed', weight = '1 / zero', consider.zero = 'rising' }
         actions.good = { target = 'bed' }",
    );
    let choice = brain
        .decide(Situation::new().target("bed", 1, 0.0, &[]))
        .unwrap();
    assert_eq!(choice.unwrap().action, "good");
}

#[test]
fn a_run_that_is_over_starts_the_cooldown_that_its_expression_gives() {
    let brain = brain(
        "inputs.tired = [0, 1]
         targets.bed.fields.warm = [0, 1]
         actions.idle.weight = 0.1
         actions.nap = { target = 'bed', until = 'target.warm > 0.5', cooldown = 'tired * target.warm' }",
    );
    for (tired, expected) in [(0.0, "nap"), (f32::NAN, "nap"), (0.5, "idle")] {
        let situation = Situation::new()
            .set("tired", tired)
            .target("bed", 1, 0.0, &[("warm", 1.0)])
            .target("bed", 2, 0.0, &[])
            .running("nap", Some(1.into()));
        assert_eq!(brain.decide(situation).unwrap().unwrap().action, expected);
    }
}
