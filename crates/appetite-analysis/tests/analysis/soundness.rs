//! The prover against the real scorer, over random brains. `APPETITE_SEEDS=0..1000` tries more of them.

use crate::brain;
use crate::generate::{self, Dice, INPUTS, OF_TARGET, Region};
use crate::seeds::seeds;
use appetite::Brain;
use appetite_analysis::{Case, Verdict, check, prove, why_not};
use std::collections::BTreeSet;

/// What is chosen or can be drawn. Nothing is an empty name.
fn outcomes(brain: &Brain, case: &Case) -> BTreeSet<String> {
    let explanation = brain.explain(case).unwrap();
    let pool = explanation
        .options
        .into_iter()
        .filter(|option| option.chance.is_some());
    let choice = explanation
        .choice
        .map_or(String::new(), |choice| choice.action);
    pool.map(|option| option.action).chain([choice]).collect()
}

#[test]
fn no_proof_and_no_counterexample_is_false() {
    let (mut proved, mut failed, mut undecided) = (0, 0, 0);
    for seed in seeds(0..400) {
        let dice = &mut Dice(seed);
        let (mut text, actions) = generate::brain(dice);
        let plain = brain(&text);
        let region = Region::new(dice, actions);
        let mut seen_in = |samples| {
            let mut cases = Vec::from_iter((0..samples).filter_map(|_| region.sample(dice)));
            for case in &mut cases {
                generate::add_picks(dice, case, generate::most_picks(&plain));
            }
            BTreeSet::from_iter(cases.iter().flat_map(|case| outcomes(&plain, case)))
        };
        // Expecting what a glance shows makes for claims that are true, or only just false.
        let mut allowed = seen_in(12);
        let names = (0..actions).map(|action| format!("x{action}"));
        text += &region.toml();
        text += &match allowed.contains("") || allowed.is_empty() {
            true => {
                allowed.insert(String::new());
                format!(
                    "never = {:?}",
                    Vec::from_iter(names.filter(|name| !allowed.contains(name)))
                )
            }
            false => format!("choose = {:?}", Vec::from_iter(&allowed)),
        };
        match &prove(&brain(&text))[0].verdict {
            Verdict::Proved => {
                proved += 1;
                assert!(
                    seen_in(600).is_subset(&allowed),
                    "seed {seed} is falsely proved:\n{text}"
                );
            }
            Verdict::Fails { case, choice, .. } => {
                failed += 1;
                let choice = choice.clone().unwrap_or_default();
                let is_true = region.has(case)
                    && outcomes(&plain, case).contains(&choice)
                    && !allowed.contains(&choice);
                assert!(is_true, "seed {seed} does not fail at {case:?}:\n{text}");
            }
            Verdict::Undecided { narrow, .. } => {
                undecided += 1;
                assert!(
                    !narrow.is_empty(),
                    "seed {seed}: the scorer denied a counterexample:\n{text}"
                );
            }
        }
    }
    let all = proved + failed + undecided;
    println!("{proved} proved, {failed} failed, {undecided} undecided");
    assert!(undecided * 10 <= all && proved * 4 >= all && failed * 10 >= all);
}

#[test]
fn a_flip_wins_and_nothing_nearer_does() {
    let mut flips = 0;
    for seed in seeds(0..150) {
        let dice = &mut Dice(seed);
        let (text, actions) = generate::brain(dice);
        let Some(mut case) = Region::new(dice, actions).sample(dice) else {
            continue;
        };
        case.targets
            .extend((2..4).map(|id| generate::target(dice, id, [[0.0, 12.0], [0.0, 1.0]], None)));
        generate::add_picks(dice, &mut case, 4);
        let brain = brain(&text);
        let action = format!("x{}", dice.below(actions));
        let answer = why_not(&brain, &action, &case).unwrap();
        assert_eq!(
            answer.wins,
            outcomes(&brain, &case).contains(&action),
            "seed {seed}"
        );
        if answer.wins || !answer.complete {
            continue;
        }
        let inputs = INPUTS.into_iter().enumerate().map(|it| (None, it));
        let first = case.targets[0].id;
        let of_target = OF_TARGET
            .into_iter()
            .enumerate()
            .map(|it| (Some(("k".into(), first)), it));
        for (target, (place, (name, [low, high]))) in inputs.chain(of_target) {
            let now = match target {
                Some(_) => case.targets[0].fields[place].1,
                None => case.inputs[place].1,
            };
            let wins = |value| {
                let mut case = case.clone();
                match target {
                    Some(_) => case.targets[0].fields[place].1 = value,
                    None => case.inputs[place].1 = value,
                }
                outcomes(&brain, &case).contains(&action)
            };
            let flip = answer
                .flips
                .iter()
                .find(|flip| flip.name == name && flip.target == target);
            assert!(
                flip.is_none_or(|flip| wins(flip.value) && wins(flip.rounded)),
                "seed {seed}: {flip:?}\n{text}"
            );
            assert!(flip.is_none_or(|flip| generate::possible(name, flip.rounded) == flip.rounded));
            // A flag is said to win at 1, though less would do.
            let is_flag = flip
                .is_some_and(|flip| flip.value == 1.0 && high == 1.0 && wins(1e-30) && !wins(0.0));
            if is_flag {
                continue;
            }
            let gap = |value: f32| (f64::from(value) - f64::from(now)).abs();
            let beside = flip
                .into_iter()
                .flat_map(|flip| [flip.value.next_up(), flip.value.next_down()]);
            let tries = (0..=100)
                .map(|step| low + (high - low) * step as f32 / 100.0)
                .chain(beside)
                .map(|value| generate::possible(name, value))
                .filter(|value| {
                    !matches!(name, generate::WHOLE | "seen") || (low..=high).contains(value)
                });
            let mut nearer =
                tries.filter(|&value| flip.is_none_or(|flip| gap(value) < gap(flip.value)));
            assert_eq!(
                nearer.find(|&value| wins(value)),
                None,
                "seed {seed}: {name}, {flip:?}\n{text}"
            );
            flips += usize::from(flip.is_some());
        }
    }
    assert!(flips > 20, "only {flips} flips were tried");
}

#[test]
fn an_action_that_is_said_never_to_win_never_does() {
    let mut said = 0;
    for seed in seeds(0..60) {
        let dice = &mut Dice(seed);
        let (text, actions) = generate::brain(dice);
        let brain = brain(&text);
        let warnings = check(&brain)
            .warnings
            .into_iter()
            .filter(|it| it.mistake.code() == "never-wins");
        for action in warnings.filter_map(|warning| warning.action) {
            said += 1;
            for _ in 0..300 {
                let Some(mut case) = Region::new(dice, actions).sample(dice) else {
                    continue;
                };
                case.running.take_if(|(running, _)| *running == action);
                case.targets
                    .retain(|target| target.distance <= 10.0 || case.running.is_some());
                generate::add_picks(dice, &mut case, 4);
                assert!(
                    !outcomes(&brain, &case).contains(&action),
                    "seed {seed}: {action} at {case:?}\n{text}"
                );
            }
        }
    }
    assert!(said > 5, "only {said} warnings were tried");
}
