//! What holds of every brain that loads, and of every refusal.

use crate::crowd::{Runs, check_save, play};
use appetite::{Brain, BrainError, Crowd, InputInfo, Situation, Stimulus, Target};
use serde_json::Value;

const AGENTS: u64 = 3;

/// Each mistake says what is wrong, and can be shown in a terminal.
pub fn check_refusal(error: &BrainError) {
    assert!(!error.mistakes().is_empty());
    for mistake in error.mistakes() {
        assert!(!mistake.message().is_empty() && !mistake.help().is_empty());
        assert_eq!(mistake.line().is_some(), mistake.column().is_some());
    }
    let text = error.to_string();
    let is_control = |character: char| character.is_control() && character != '\n';
    assert!(!text.contains(is_control), "{text:?}");
}

/// The brain can be written and read again, explains as it decides, and runs in a crowd.
pub fn check_brain(brain: &Brain) {
    let text = brain.to_toml();
    let again = Brain::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(again, *brain, "{text}");
    assert_eq!(again.to_toml(), text);
    (0..3).for_each(|round| check_choice(brain, round));
    check_in_crowd(brain);
}

fn check_choice(brain: &Brain, round: u64) {
    let mut situation = Situation::new().seed(round);
    for (name, value) in values(brain.inputs(), round) {
        situation = situation.set(name, value);
    }
    for kind in brain.kinds() {
        for id in 0..2 {
            let mut fields = values(kind.fields(), round + id);
            fields.push(("perceived.ahead", 1.0 - round as f32));
            if kind.forget().is_some() {
                fields.extend([("perceived.seen", id as f32), ("perceived.awareness", 0.5)]);
            }
            situation = situation.target(kind.name(), id, id as f32 * 3.0, &fields);
        }
    }
    if let Some(action) = brain.actions().nth(round as usize) {
        situation = situation.running(action.name(), action.target().map(|_| 1.into()));
    }
    let choice = brain.decide(situation.clone()).unwrap();
    let explanation = brain.explain(situation).unwrap();
    // As text, since a held option's score may be NaN.
    let choices = [&choice, &explanation.choice].map(|choice| format!("{choice:?}"));
    assert_eq!(choices[0], choices[1], "{explanation}");
    serde_json::from_str::<Value>(&explanation.to_json()).unwrap();
}

fn check_in_crowd(brain: &Brain) {
    let mut crowd = Crowd::new(0);
    let handle = crowd.add_brain(brain.clone()).unwrap();
    for id in 0..AGENTS {
        crowd.spawn(id, handle).unwrap();
        crowd.set_facing(id, [1.0, 1.0 - id as f32]).unwrap();
        let settable = || brain.inputs().filter(|it| !it.is_measured());
        for (input, (name, value)) in settable().zip(values(settable(), id)) {
            match input.is_shared() {
                true => crowd.set_shared(name, value).unwrap(),
                false => crowd.set(id, name, value).unwrap(),
            }
        }
        for kind in brain.kinds() {
            let fields = values(kind.fields().filter(|it| !it.is_measured()), id);
            let target = Target::new(kind.name(), id).fields(&fields);
            let target = match kind.is_agents() || kind.grid().is_some() {
                true => target,
                false => target.at([id as f32, 1.0]),
            };
            crowd.set_target(target).unwrap();
            if kind.forget().is_some() {
                let sound = Stimulus::new(kind.name(), id + 1, [2.0, id as f32], 3.0);
                crowd.emit(sound.awareness(0.5).fields(&fields)).unwrap();
                crowd.tell(0, kind.name(), id, 3.0).unwrap();
            }
        }
    }
    play(&mut crowd, &mut Runs::default());
    check_save(&crowd);
}

/// Values within their ranges in the first two rounds, and awkward ones too after that.
fn values<'a>(inputs: impl Iterator<Item = InputInfo<'a>>, round: u64) -> Vec<(&'a str, f32)> {
    let value = |(place, input): (usize, InputInfo<'a>)| {
        let (low, high) = input.range().into_inner();
        let middle = low.midpoint(high);
        let default = input.default();
        let values = [middle, high, default, low, f32::NAN, f32::INFINITY, -1e30];
        let choices = if round < 2 { 4 } else { values.len() };
        (input.name(), values[(place + 2 * round as usize) % choices])
    };
    inputs.enumerate().map(value).collect()
}
