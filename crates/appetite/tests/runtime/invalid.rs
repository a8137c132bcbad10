//! Values that are NaN are reported, wherever they are read.

use crate::{TENTH, crowd};
use appetite::{Crowd, Sense, Target, TickOptions};

/// What each of two ticks reports, for an action with these keys whose `x` and `target.x` are NaN.
fn reports(keys: &str, prepare: impl Fn(&mut Crowd)) -> [Vec<String>; 2] {
    let [plain, lazy] = [false, true].map(|lazy| {
        let text = format!(
            "decide.interval = 0
             inputs = {{ x.lazy = {lazy}, off = [0, 1] }}
             targets.food.fields.x.lazy = {lazy}
             actions.act = {{ {keys} }}"
        );
        let mut crowd = crowd(&text, [1]);
        crowd.set(1, "x", f32::NAN).unwrap();
        crowd
            .set_target(Target::new("food", 7).fields(&[("x", f32::NAN)]))
            .unwrap();
        prepare(&mut crowd);
        [(); 2].map(|()| {
            let mut sensor = |sense: Sense| sense.last_set();
            let report = crowd
                .tick_with(TENTH, TickOptions::new().sensor(&mut sensor))
                .unwrap();
            assert_eq!(report.invalid, crowd.invalid().len());
            Vec::from_iter(crowd.invalid().iter().map(ToString::to_string))
        })
    });
    assert_eq!(plain, lazy, "{keys}");
    plain
}

#[test]
fn a_condition_that_is_nan_is_reported_once_a_turn() {
    for key in ["when", "require", "until"] {
        for (target, value) in [
            ("", "x"),
            ("target = 'food',", "x"),
            ("target = 'food',", "target.x"),
        ] {
            let report = [format!("its `{key}` is NaN, because {value} is NaN")];
            let found = reports(&format!("{target} {key} = '{value} > 1'"), |_| {});
            assert_eq!(found, [report.clone(), report], "{target}");
        }
    }
}

#[test]
fn so_is_one_of_a_run_that_is_in_grace_or_makes_no_choices() {
    let order = |crowd: &mut Crowd| crowd.order(1, "act", None).unwrap();
    assert_eq!(
        reports("until = 'x > 1'", order)[1],
        ["its `until` is NaN, because x is NaN"]
    );
    let found = reports("require = 'not running or x > 1', grace = 9", |_| {});
    assert_eq!(
        found,
        [vec![], vec!["its `require` is NaN, because x is NaN"]]
    );
}

#[test]
fn a_nan_that_cannot_matter_is_not_reported() {
    let nothing = [[""; 0]; 2];
    assert_eq!(reports("when = 'off and x > 1'", |_| {}), nothing);
    assert_eq!(
        reports("when = 'off', require = 'x > 1', until = 'x > 1'", |_| {}),
        nothing
    );
    assert_eq!(reports("when = 'x > 1', enabled = false", |_| {}), nothing);
    let keys = "target = 'food', until = 'target.x > 1', require = 'distance < 9', steps = [{ name = 'carry', detached = true }]";
    let pick_up = |crowd: &mut Crowd| {
        crowd.order(1, "act", Some(7.into())).unwrap();
        crowd.remove_target("food", 7).unwrap();
    };
    assert_eq!(reports(keys, pick_up), nothing);
}

#[test]
fn an_explanation_names_a_condition_that_is_nan() {
    let text = "inputs.x = [0, 1]\nactions.eat.when = 'x > 0'\nactions.nap.until = 'x > 0'";
    let explanation = crate::brain(text).explain([("x", f32::NAN)]).unwrap();
    assert_eq!(
        explanation.options[0].because.as_deref(),
        Some("its `when` is NaN, because x is NaN")
    );
    assert_eq!(
        explanation.summary,
        "nap wins: nothing else is eligible. But its `until` is NaN, because x is NaN."
    );
}

#[test]
fn a_thousand_invalid_options_are_listed_and_the_rest_are_counted() {
    let text = "targets.food.fields.x = [0, 1]\nactions.eat = { target = 'food', consider.x.input = 'target.x' }";
    let mut crowd = crowd(text, 0..200);
    for food in 0..300 {
        crowd
            .set_target(Target::new("food", food).fields(&[("x", f32::NAN)]))
            .unwrap();
    }
    let report = crowd.tick(TENTH).unwrap();
    assert_eq!((report.invalid, crowd.invalid().len()), (60_000, 1000));
}

#[test]
fn invalid_options_are_listed_by_agent_and_then_by_target() {
    let text =
        "targets.food.fields.x = [0, 1]\nactions.eat = { target = 'food', when = 'target.x > 0' }";
    let mut crowd = crowd(text, [2, 1]);
    for food in [8, 5, 9] {
        crowd
            .set_target(Target::new("food", food).fields(&[("x", f32::NAN)]))
            .unwrap();
    }
    crowd.tick(TENTH).unwrap();
    let listed = crowd
        .invalid()
        .iter()
        .map(|it| (it.agent().get(), it.target().unwrap().get()));
    assert!(listed.eq([(1, 5), (1, 8), (1, 9), (2, 5), (2, 8), (2, 9)]));
}
