//! An expression, wherever a brain takes one.
#![no_main]

use appetite::{Brain, BrainError, Situation};
use appetite_fuzz::{check_brain, check_refusal};

const DECLARATIONS: &str = "
inputs = { a = [0, 1], b = [-5, 5], health = [0, 100], far = { lazy = true }, night = { shared = true } }
constants.reach = 20
curves.hurt = { range = [100, 0], power = 2 }
targets.enemy.fields.visible = [0, 1]
targets.enemy.fields.seen.lazy = true
targets.enemy.fields.friends.over = 'enemy'
targets.enemy.sight.range = 'health'
actions.idle.weight = 0.1
actions.act.target = 'enemy'
";

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    appetite_fuzz::mutate_text(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|expression: &str| {
    // JSON's escapes are TOML's, but that it leaves one control character as it is.
    let quoted = serde_json::to_string(expression).unwrap();
    let quoted = quoted.replace('\u{7f}', "\\u007f");
    check_values(&quoted);
    let place = match expression.len() % 10 {
        0 => "actions.act.weight",
        1 => "actions.act.when",
        2 => "actions.act.require",
        3 => "actions.act.until",
        4 => "actions.act.consider.a.formula",
        5 => "targets.enemy.sight.when",
        6 => "targets.enemy.hearing",
        7 => {
            "actions.act.weight = 'target.threat'\ntargets.enemy.fields.threat.over = 'enemy'\ntargets.enemy.fields.threat.sum"
        }
        8 => "targets.enemy.sight.notice",
        _ => "actions.act.consider.it.input",
    };
    match load(&format!("{place} = {quoted}")) {
        Ok(brain) => check_brain(&brain),
        Err(error) => check_refusal(&error),
    }
});

/// The vector program gives a priority, and the scalar evaluator a consideration's value.
fn check_values(quoted: &str) {
    let keys = format!(
        "actions.act.priority = {quoted}\nactions.act.consider.it = {{ input = {quoted}, range = [0, 1] }}"
    );
    let Ok(brain) = load(&keys) else { return };
    for [a, b] in [[0.3, -2.0], [0.0, 1e30], [f32::NAN, f32::INFINITY]] {
        let situation = Situation::from([("a", a), ("b", b), ("health", 40.0)]);
        let explanation = brain.explain(situation.target("enemy", 1, 2.5, &[("visible", 1.0)]));
        let option = &explanation.unwrap().options[1];
        let vector = option.priority.unwrap();
        let scalar = option.considerations[0].value;
        let is_same = vector == scalar || (vector.is_nan() && scalar.is_nan());
        assert!(is_same, "{vector} and {scalar}, at a = {a} and b = {b}");
    }
}

fn load(keys: &str) -> Result<Brain, BrainError> {
    Brain::parse(&format!("{DECLARATIONS}{keys}"))
}
