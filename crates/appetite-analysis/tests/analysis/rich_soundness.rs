//! Named targets, times, claimants, needs and shares against the real scorer, over random brains.

use crate::brain;
use crate::generate::{self, Dice, INPUTS, possible};
use crate::seeds::seeds;
use appetite::Brain;
use appetite_analysis::{Case, CaseTarget, ExpectedRegion, Limits, Verdict, prove_one};
use std::collections::BTreeSet;
use std::fmt::Write;

const NAMES: [&str; 2] = ["one", "two"];
const LIMITS: Limits = Limits {
    steps: 1_500_000,
    rivals: usize::MAX,
};

/// A random brain that reads `elapsed`, and whose targets can fill up.
pub fn rich_brain(dice: &mut Dice) -> (String, usize) {
    let (text, actions) = generate::brain(dice);
    let text = text.replace("(c / 100)", "(elapsed / 2)");
    (
        text.replace("within = 10, s", "capacity = 2, within = 10, s"),
        actions,
    )
}

/// It gives every value, so that what is spread evenly over it is plain.
pub struct Region {
    inputs: [[f32; 2]; 5],
    /// Of each named target: its distance, its `f` and its claimants.
    targets: [[[f32; 2]; 3]; 2],
    /// An action, its target's place, its step, and `elapsed`.
    running: Option<(usize, usize, Option<&'static str>, [f32; 2])>,
    since: (usize, [f32; 2]),
    needs_met: Vec<(String, bool)>,
}

impl Region {
    pub fn new(dice: &mut Dice, brain: &Brain, actions: usize) -> Self {
        let running = (!dice.one_in(3)).then(|| {
            let action = dice.below(actions);
            let steps = brain.action(&format!("x{action}")).unwrap().steps().len();
            let step = (steps > 1 && dice.one_in(2)).then_some("t");
            (action, dice.below(2), step, dice.stretch([0.0, 2.0]))
        });
        let needy = brain.actions().filter(|it| it.needs().len() > 0);
        let needy = Vec::from_iter(needy.map(|it| it.name().to_owned()));
        let needs_met = needy
            .into_iter()
            .filter_map(|it| (!dice.one_in(3)).then(|| (it, dice.one_in(2))));
        Self {
            needs_met: needs_met.collect(),
            // An input from 0 to 1 might be taken for a flag.
            inputs: INPUTS.map(|(name, [low, high])| {
                dice.stretch([low, high * 0.9])
                    .map(|end| possible(name, end))
            }),
            targets: [(); 2].map(|()| {
                let claimants = dice.stretch([0.0, 2.0]).map(f32::round);
                [
                    dice.stretch([0.0, 12.0]),
                    dice.stretch([0.0, 0.9]),
                    claimants,
                ]
            }),
            running,
            since: (dice.below(actions), dice.stretch([0.0, 2.0])),
        }
    }

    fn toml(&self) -> String {
        let mut text = String::from("[[expect]]\ngiven.p = false\n");
        for ((name, _), range) in INPUTS.iter().zip(self.inputs) {
            writeln!(text, "given.{name} = {range:?}").unwrap();
        }
        for key in ["m = 0", "ahead = 1", "awareness = 1", "age = 0", "seen = 0"] {
            writeln!(text, "given.k.{key}").unwrap();
        }
        for (name, [distance, f, claimants]) in NAMES.iter().zip(self.targets) {
            writeln!(text, "given.k.{name} = {{ distance = {distance:?}, f = {f:?}, claimants = {claimants:?} }}").unwrap();
        }
        if let Some((action, target, step, elapsed)) = self.running {
            let target = (action % 2 == 1).then_some(target as u64 + 1);
            writeln!(
                text,
                "running = '{}'\nelapsed = {elapsed:?}",
                option(&format!("x{action}"), target)
            )
            .unwrap();
            text.extend(step.map(|step| format!("step = '{step}'\n")));
        }
        for (action, are_met) in &self.needs_met {
            writeln!(text, "needs_met.{action} = {are_met}").unwrap();
        }
        text + &format!("since.x{} = {:?}\n", self.since.0, self.since.1)
    }

    /// `is_even` spreads the cases evenly. Otherwise they favor the edges.
    pub fn sample(&self, dice: &mut Dice, is_even: bool) -> Case {
        let mut value = |[low, high]: [f32; 2], is_whole: bool| match (is_whole, is_even) {
            (true, _) => low + dice.below((high - low) as usize + 1) as f32,
            (_, true) => low + (high - low) * (dice.below(1 << 20) as f32 / (1 << 20) as f32),
            _ => dice.within([low, high]),
        };
        let mut case = Case::default();
        for ((name, _), range) in INPUTS.into_iter().zip(self.inputs) {
            case.inputs
                .push((name.into(), value(range, name == generate::WHOLE)));
        }
        for ([distance, f, claimants], id) in self.targets.into_iter().zip(1_u64..) {
            let mut target = CaseTarget::new("k", id, value(distance, false));
            target.fields.push(("f".into(), value(f, false)));
            target
                .fields
                .push(("claimants".into(), value(claimants, true)));
            case.targets.push(target);
        }
        if let Some((action, target, step, elapsed)) = self.running {
            case.running = Some((
                format!("x{action}"),
                (action % 2 == 1).then(|| (target as u64 + 1).into()),
            ));
            case.step = step.map(String::from);
            case.elapsed = value(elapsed, false);
        }
        case.since
            .push((format!("x{}", self.since.0), value(self.since.1, false)));
        case.needs_met.clone_from(&self.needs_met);
        case
    }
}

fn option(action: &str, target: Option<u64>) -> String {
    match target {
        Some(id) => format!("{action}:{}", NAMES[id as usize - 1]),
        None => action.into(),
    }
}

/// The options that are chosen or can be drawn, or else `nothing`.
fn outcomes(brain: &Brain, case: &Case) -> BTreeSet<String> {
    let explanation = brain.explain(case).unwrap();
    let options = explanation.options.iter();
    let possible = options.filter(|it| it.chance.is_some() || explanation.is_chosen(it));
    let possible = possible.map(|it| option(&it.action, it.target.map(|id| id.get())));
    possible
        .chain(explanation.choice.is_none().then(|| "nothing".into()))
        .collect()
}

#[test]
fn every_rival_is_real_and_none_is_missed() {
    let (mut proved, mut with_several) = (0, 0);
    for seed in seeds(0..200) {
        let dice = &mut Dice(seed);
        let (text, actions) = rich_brain(dice);
        let plain = brain(&text);
        let region = Region::new(dice, &plain, actions);
        let glance = dice.pick(&[1, 1, 10]);
        let mut seen_in = |samples| {
            BTreeSet::from_iter(
                (0..samples).flat_map(|_| outcomes(&plain, &region.sample(dice, false))),
            )
        };
        let mut allowed = seen_in(glance);
        if allowed.len() > 1 {
            allowed.remove("nothing");
        }
        let choose = Vec::from_iter(allowed.iter().filter(|it| *it != "nothing"));
        let text = format!("{text}{}choose = {choose:?}", region.toml());
        let expecting = brain(&text);
        match prove_one(&expecting, 0, LIMITS).verdict {
            Verdict::Proved => proved += 1,
            Verdict::Undecided { narrow, .. } => {
                assert!(
                    !narrow.is_empty(),
                    "seed {seed}: the scorer denied a counterexample:\n{text}"
                );
                continue;
            }
            Verdict::Fails {
                rivals,
                has_all_rivals,
                ..
            } => {
                with_several += usize::from(rivals.len() > 1);
                for rival in rivals {
                    let is_real = ExpectedRegion::of(&expecting, 0)
                        .unwrap()
                        .contains(&rival.case)
                        && outcomes(&plain, &rival.case).contains(&rival.option)
                        && allowed.insert(rival.option.clone());
                    assert!(is_real, "seed {seed}: {rival:?}\n{text}");
                }
                if !has_all_rivals {
                    continue;
                }
            }
        }
        let seen = seen_in(250);
        assert!(
            seen.is_subset(&allowed),
            "seed {seed}: {seen:?} and {allowed:?}\n{text}"
        );
    }
    assert!(
        proved > 40 && with_several > 10,
        "{proved} and {with_several}"
    );
}

#[test]
fn a_share_lies_within_its_bounds() {
    const SAMPLES: usize = 600;
    let mut proved = 0;
    for seed in seeds(0..100) {
        let dice = &mut Dice(seed);
        let (text, actions) = rich_brain(dice);
        let plain = brain(&text);
        let region = Region::new(dice, &plain, actions);
        let mut first = outcomes(&plain, &region.sample(dice, true)).into_iter();
        let Some(option) = first.rfind(|it| it != "nothing") else {
            continue;
        };
        let wins =
            (0..SAMPLES).filter(|_| outcomes(&plain, &region.sample(dice, true)).contains(&option));
        let real = wins.count() as f64 / SAMPLES as f64;
        let noise = 5.0 * (real * (1.0 - real) / SAMPLES as f64).sqrt() + 10.0 / SAMPLES as f64;
        // Asking for a little more or less than there is makes the bounds close in from either side.
        let wanted = (real + dice.pick(&[-0.05, 0.0, 0.05])).clamp(0.001, 1.0);
        let text = format!("{text}{}sometimes.'{option}' = {wanted}", region.toml());
        let proof = prove_one(&brain(&text), 0, LIMITS);
        let share = &proof.shares[0];
        let is_sound = share.at_least <= real + noise && real - noise <= share.at_most;
        assert!(
            is_sound,
            "seed {seed}: it is {real}, and not {share:?}\n{text}"
        );
        assert_eq!(proof.verdict == Verdict::Proved, share.is_proved());
        proved += usize::from(share.is_proved() && real < 0.95);
    }
    assert!(proved > 10, "only {proved} were proved");
}
