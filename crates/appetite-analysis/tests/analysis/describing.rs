//! Brains in plain words.

use crate::brain;
use crate::generate::{self, Dice};
use crate::seeds::seeds;
use appetite_analysis::describe;

#[track_caller]
fn check(keys: &str, want: &str) {
    let text = format!(
        "inputs = {{ health = [0, 100], mana = [0, 100], armed = 'flag', stance.values = ['calm', 'wild'] }}
         constants.low = 25
         curves.hurt = {{ range = [100, 0], power = 2 }}
         targets.ally = {{ fields = {{ down = 'flag', rank = [0, 5] }}, within = 20 }}
         [actions.heal]\n{keys}"
    );
    let sentences = describe(&brain(&text))
        .actions
        .remove(0)
        .sentences
        .join(" ");
    assert!(sentences.contains(want), "{sentences}");
}

#[test]
#[rustfmt::skip]
fn a_curve_is_read_by_what_it_computes() {
    check("consider.health = 'rising'", "heal is wanted more as health rises: 0% at 0 and 100% at 100.");
    check("consider.health = 'hurt'", "more as health falls: 0% at 100, 50% at 29 and 100% at 0.");
    check("consider.health = { curve = 'hurt', invert = true }", "more as health rises");
    check("consider.health = { range = [100, 0], invert = true }", "more as health rises");
    check("consider.health = { range = [50, 20], floor = 0.3 }", "falls: 30% at 50 or more and 100% at 20 or less.");
    check("consider.health = { range = [0, 1] }", "100% at 1 or more");
    check("consider.health.logistic = { midpoint = 0.3 }", "rises: 0% at 0, 50% at 31 and 100% at 100.");
    check("consider.health.step = 0.25", "only when health is at least 25.");
    check("consider.health = { step = 0.25, range = [100, 0] }", "only when health is at most 75.");
    check("consider.health = { step = 0.25, invert = true, floor = 0.5 }", "100% when health is below 25, and 50% when health is at least 25.");
    check("consider.health.bell = { center = 0.4, width = 0.2 }", "most when health is about 40: 100% there");
    check("consider.health.points = [[0.1, 0], [0.3, 1], [0.6, 1], [1, 0.5]]", "is from 30 to 60: 100% there, 0% at 10 or less and 50% at 100.");
    check("consider.health.smooth = [[0, 1], [0.5, 0], [1, 1]]", "least when health is about 50");
    check("consider.health.keys = [[0, 1, 0, 0], [1, 0, 0, 0]]", "more as health falls");
    check("consider.health.points = [[0, 0], [0.2, 1], [0.5, 0], [1, 1]]", "by turns as health rises: 0% at 0, 100% at 20, 0% at 50 and 100% at 100.");
    check("consider.health.formula = '0.5'", "50% whatever health is.");
    check("consider.armed = 'falling'", "only when armed is false.");
    check("consider.armed.formula = 'sqrt(2 * x - 1)'", "only when armed is true.");
}

#[test]
#[rustfmt::skip]
fn expressions_and_conditions_are_put_in_words() {
    check("consider.a = { input = 'min(health, mana)', range = [100, 0] }", "as the lower of health and mana falls");
    check("consider.a = { input = 'health - mana', range = [50, 0] }", "So it is higher as mana rises, and as health falls.");
    check("weight = 'hurt(health) * (1 + armed)'", "higher as health falls, and when armed is true.");
    check("priority = 'abs(health - 50)'", "higher or lower with health");
    check("when = 'health < low and not (armed or mana >= 5)'", "when health is below low (25) and armed is false and mana is below 5.");
    check("when = 'armed and (stance.wild or mana > -1)'", "when armed is true and (stance is wild or mana is above -1).");
    check("target = 'ally'\nwhen = 'not target.down and distance <= 3'", "the ally is not down and the distance to the ally is at most 3.");
    check("needs.ally = { count = 2, when = 'ally.rank > 1' }", "2 ally targets within 20, provided that its rank is above 1.");
    check("steps = ['a', 'a', { name = 'b', seconds = 2, locked = true }]", "a 2 times, then b (2 s, locked).");
    check("exit = 'up'\nsteps = [{ name = 'a', exit = false }, 'b']", "a (with no exit step), then b. It leaves by the step up.");
}

#[test]
fn any_brain_can_be_described() {
    for seed in seeds(0..40) {
        let (text, actions) = generate::brain(&mut Dice(seed));
        let description = describe(&brain(&text));
        assert_eq!(description.actions.len(), actions);
        let said = description.to_string();
        assert!(
            !said.contains("NaN") && !said.contains("``"),
            "seed {seed}:\n{said}"
        );
    }
}
