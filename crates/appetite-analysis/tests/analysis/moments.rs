//! From an agent to a case, and from a case to an expectation.

use crate::brain;
use crate::generate::Dice;
use crate::rich_soundness::{Region, rich_brain};
use crate::seeds::seeds;
use appetite::{Crowd, Explanation};
use appetite_analysis::{
    Case, CaseTarget, ExpectError, assert_proved, expect_as_is, should_choose,
};
use std::time::Duration;

const VILLAGER: &str = "
    inputs = { hunger = [0, 100], money = [0, 50], threat = [0, 1], mood = [0, 1], hurt = [0, 1] }
    targets.food = { fields.quality = [0, 5], within = 30 }
    targets.bird = {}
    actions.eat = { target = 'food', when = 'money >= 5', consider.hunger = { power = 2 }, consider.q = { input = 'target.quality', floor = 0.5 } }
    actions.work = { weight = 0.7, hold = 5 }
    actions.watch = { target = 'bird', weight = 0.01 }
    actions.flee = { priority = 1, when = 'threat > 0.5' }
    actions.faint = { when = 'hurt', priority = 2, locked = true }
";

fn case(inputs: &[(&str, f32)], foods: &[f32]) -> Case {
    let mut case = Case::default();
    case.inputs
        .extend(inputs.iter().map(|&(name, value)| (name.into(), value)));
    for (&quality, id) in foods.iter().zip(1_u64..) {
        let mut food = CaseTarget::new("food", id, 7.31);
        food.fields.push(("quality".into(), quality));
        case.targets.push(food);
    }
    case
}

const HUNGRY: [(&str, f32); 4] = [
    ("hunger", 83.7),
    ("money", 21.3),
    ("threat", 0.13),
    ("mood", 0.77),
];

#[test]
fn a_moment_gives_round_numbers_for_what_matters_and_a_weight_mends_it() {
    let villager = brain(VILLAGER);
    let new = should_choose(&villager, &case(&HUNGRY, &[3.3, 1.0]), "eat", None).unwrap();
    let want = r#"
[[expect]]
name = "eat rather than work"
given.hunger = [80, 100]
given.money = [5, 50]
given.threat = [0, 0.5]
given.hurt = false
given.food = { quality = [3, 5] }
choose = "eat"
"#;
    assert_eq!(new.to_string(), want);
    assert!(!new.holds && new.notes.is_empty());
    assert_proved(
        &villager
            .with_layer(&format!("actions.eat.weight = 2{new}"))
            .unwrap(),
    );
}

#[test]
fn a_hold_is_kept_and_a_priority_mends_it() {
    let villager = brain(VILLAGER);
    let mut case = case(&[("hunger", 100.0), ("money", 50.0)], &[5.0]);
    (case.running, case.elapsed) = (Some(("work".into(), None)), 2.0);
    let new = should_choose(&villager, &case, "eat", None).unwrap();
    assert!(
        !new.holds && new.to_string().contains("running = \"work\""),
        "{new}"
    );
    assert_proved(
        &villager
            .with_layer(&format!("actions.eat.priority = 0.5{new}"))
            .unwrap(),
    );
}

#[test]
fn two_targets_of_a_kind_are_named_and_kept_apart() {
    let new = should_choose(
        &brain(VILLAGER),
        &case(&[("hunger", 100.0), ("money", 9.0)], &[4.4, 4.2]),
        "eat",
        Some(2.into()),
    );
    let text = new.unwrap().to_string();
    let want = "given.food = { food_1 = { quality = [4.4, 4.5] }, food_2 = { quality = [4, 4.2] } }\nchoose = \"eat:food_2\"\n";
    assert!(text.ends_with(want), "{text}");
}

#[test]
fn the_region_stays_clear_of_other_expectations_or_says_that_it_cannot() {
    let with = |given: &str| {
        let villager = brain(&format!(
            "{VILLAGER}[[expect]]\nname = 'sulks'\ngiven.mood = {given}\nnever = 'eat'"
        ));
        should_choose(&villager, &case(&HUNGRY, &[3.3]), "eat", None).unwrap()
    };
    let clear = with("[0, 0.2]");
    assert!(
        clear.to_string().contains("given.mood = [0.3, 1]") && clear.notes.is_empty(),
        "{clear}"
    );
    assert!(with("[0.5, 1]").notes[0].contains("contradicts the expectation `sulks`"));
}

#[test]
fn what_no_score_can_mend_is_said() {
    let villager = brain(VILLAGER);
    let refusal = |case: &Case, action, id: Option<u64>| {
        should_choose(&villager, case, action, id.map(Into::into))
            .unwrap_err()
            .to_string()
    };
    let mut fed = case(&HUNGRY, &[3.3]);
    assert!(refusal(&fed, "eta", None).contains("did you mean `eat`"));
    assert!(refusal(&fed, "eat", Some(9)).contains("does not consider the `food` with the id 9"));
    assert!(refusal(&fed, "work", Some(1)).contains("takes no target"));
    assert!(refusal(&fed, "watch", None).contains("there is no"));
    fed.running = Some(("faint".into(), None));
    assert!(refusal(&fed, "eat", None).contains("locked in faint"));

    let poor = should_choose(
        &villager,
        &case(&[("hunger", 90.0), ("money", 3.2)], &[3.3]),
        "eat",
        None,
    )
    .unwrap();
    assert!(
        poor.notes[0].contains("money >= 5") && poor.to_string().contains("given.money = [0, 5]"),
        "{poor}"
    );
}

#[test]
fn over_random_brains_what_is_chosen_is_proved_and_what_is_not_fails() {
    let (mut failing, mut wide) = (0, 0);
    for seed in seeds(0..40) {
        let dice = &mut Dice(seed);
        let (text, actions) = rich_brain(dice);
        let brain = brain(&text);
        let case = Region::new(dice, &brain, actions).sample(dice, true);
        let as_is = expect_as_is(&brain, &case).unwrap();
        assert!(as_is.holds, "seed {seed}: {case:?}\n{text}{as_is}");
        wide += usize::from(!as_is.to_string().contains("given.a "));

        let action = format!("x{}", dice.below(actions));
        let explanation = brain.explain(&case).unwrap();
        let mut possible = explanation
            .options
            .iter()
            .filter(|it| it.chance.is_some() || explanation.is_chosen(it));
        let is_right = explanation.choice.is_some() && possible.all(|it| it.action == action);
        match should_choose(&brain, &case, &action, None) {
            Ok(new) => assert_eq!(new.holds, is_right, "seed {seed}: {case:?}\n{text}{new}"),
            Err(error) => assert!(
                matches!(error, ExpectError::Impossible(_)) && !is_right,
                "seed {seed}: {error}"
            ),
        }
        failing += usize::from(!is_right);
    }
    assert!(failing > 10 && wide > 10, "{failing} and {wide}");
}

#[test]
fn a_case_chooses_as_its_agent_does_through_holds_cooldowns_and_claims() {
    let brain = brain(
        "inputs.urge = [0, 1]
         targets.seat.capacity = 2
         targets.cup.capacity = 1
         actions.sit = { target = 'seat', consider.claimants = { range = [3, 0] }, weight = 0.6, until = 'elapsed > 2' }
         actions.sing = { consider.urge = 'rising', hold = 0.7, cooldown = 3, steps = [{ name = 'hum', seconds = 1 }, { name = 'roar', seconds = 1, hold = true }] }
         actions.drink = { needs.cup = {}, consider.since = { range = [0, 4] }, weight = 0.8, steps = [{ name = 'sip', seconds = 1 }] }",
    );
    let mut crowd = Crowd::new(0);
    let id = crowd.add_brain(brain.clone()).unwrap();
    for number in 1..=2_u64 {
        crowd
            .set_target(appetite::Target::new("seat", number))
            .unwrap();
    }
    crowd.set_target(appetite::Target::new("cup", 1)).unwrap();
    (1..=6_u64).for_each(|agent| crowd.spawn(agent, id).unwrap());
    let dice = &mut Dice(1);
    let eligible = |explanation: &Explanation| {
        let options = explanation.options.iter().filter(|it| it.blocked.is_none());
        Vec::from_iter(options.map(|it| (it.title(), it.competes)))
    };
    let mut blocks = std::collections::HashSet::new();
    for _ in 0..100 {
        crowd
            .set(1 + dice.below(6) as u64, "urge", dice.within([0.0, 1.0]))
            .unwrap();
        crowd.tick(Duration::from_millis(125)).unwrap();
        crowd.drain_events().for_each(drop);
        for agent in crowd.agents() {
            let real = agent.explain();
            let case = Case::of_agent(&crowd, agent.id(), &|_| None).unwrap();
            // A case ends a run whose `until` holds, and the agent will at its next turn.
            if case.elapsed <= 2.0 {
                assert_eq!(
                    eligible(&brain.explain(&case).unwrap()),
                    eligible(&real),
                    "{case:?}"
                );
            }
            blocks.extend(
                real.options
                    .iter()
                    .filter_map(|it| Some(it.blocked?.name()).or(it.held.then_some("held"))),
            );
        }
    }
    assert!(
        blocks.contains("cooldown") && blocks.contains("needs"),
        "{blocks:?}"
    );
}

#[test]
fn a_case_keeps_a_run_whose_target_is_gone() {
    let brain = brain(
        "inputs.hungry = 'flag'
         targets.crate.capacity = 1
         actions.haul = { target = 'crate', steps = [{ name = 'carry', detached = true }] }
         actions.eat = { when = 'hungry', weight = 2 }",
    );
    let mut crowd = Crowd::new(0);
    let id = crowd.add_brain(brain.clone()).unwrap();
    crowd.set_target(appetite::Target::new("crate", 5)).unwrap();
    crowd.spawn(1, id).unwrap();
    crowd.tick(Duration::from_secs(1)).unwrap();
    crowd.remove_target("crate", 5).unwrap();
    crowd.set(1, "hungry", 1.0).unwrap();
    let case = Case::of_agent(&crowd, 1, &|_| None).unwrap();
    let new = should_choose(&brain, &case, "eat", None).unwrap();
    assert!(
        !new.holds && new.to_string().contains("running = \"haul\""),
        "{new}"
    );
}
