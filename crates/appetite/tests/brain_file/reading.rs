//! What a game can read from a brain, and what it writes out.

use std::time::Duration;

use appetite::{Brain, BrainError, Meta};

use crate::{EVERYTHING, only_mistake};

#[test]
fn a_brain_shows_what_it_declares() {
    let brain: Brain = EVERYTHING.parse().unwrap();
    assert_eq!(brain.interval(), Duration::from_millis(500));
    assert_eq!(brain.meta().unwrap().get("color"), Some(&"teal".into()));

    let threat = brain.input("threat").unwrap();
    assert_eq!((threat.range(), threat.default()), (-1.0..=1.0, 0.0));
    assert!(threat.is_lazy() && !threat.is_shared());

    let eat = brain.action("eat").unwrap();
    let food = eat.target().unwrap();
    assert!(eat.steps().map(|step| step.name()).eq(["walk", "chew"]));
    assert!(food.fields().map(|it| it.name()).eq(["quality", "seen"]));
    assert_eq!((food.capacity(), food.is_agents()), (Some(1), false));
    assert!(
        brain
            .groups()
            .map(|it| (it.name(), it.is_enabled()))
            .eq([("calm", true)])
    );
}

#[test]
fn actions_keep_the_order_in_which_they_first_appear() {
    let check = |text, expected: [&str; 2]| {
        let brain = Brain::parse(text).unwrap();
        assert!(brain.actions().map(|it| it.name()).eq(expected), "{text}");
    };
    check("[actions.z]\n[actions.a]", ["z", "a"]);
    check(
        "[actions]\nz.weight = 1\na.weight = 1\nz.hold = 1",
        ["z", "a"],
    );
    check("[actions.z.meta]\n[actions.a]\n[actions.z]", ["z", "a"]);
}

#[test]
fn meta_holds_every_kind_of_value() {
    let check = |value, expected: Meta| {
        let brain = Brain::parse(&format!("meta.it = {value}\n[actions.a]")).unwrap();
        assert_eq!(brain.meta().unwrap().get("it"), Some(&expected));
        assert_eq!(Brain::parse(&brain.to_toml()).unwrap(), brain);
    };
    check("true", true.into());
    check("0x10", 16.into());
    check("2.0", 2.0.into());
    check("nan", f64::NAN.into());
    check("-inf", f64::NEG_INFINITY.into());
    check(r#""a\"\\\n\u001b\u007f é""#, "a\"\\\n\u{1b}\u{7f} é".into());
    check(
        "2024-02-29T12:00:00Z",
        Meta::Datetime("2024-02-29T12:00:00Z".into()),
    );
    check("[[1], [2, 3]]", vec![vec![1], vec![2, 3]].into());
    check("{ '' = 1 }", Meta::Table(vec![(String::new(), 1.into())]));
}

#[test]
fn a_brain_written_out_loads_back_equal() {
    let check = |text| {
        let brain = Brain::parse(text).unwrap();
        let again = Brain::parse(&brain.to_toml()).unwrap();
        assert_eq!((again.to_toml(), &again), (brain.to_toml(), &brain));
    };
    check(EVERYTHING);
    check("[actions.'a.b \"c\"']\nweight = 1e30\npriority = -0.0\nconsider = {}");
    check("inputs.'größe' = [1e-7, 9e15]\nactions.a.when = '''größe >\n 1'''");
}

#[test]
fn a_brain_can_be_renamed() {
    let brain = Brain::parse("[actions.a]").unwrap();
    let renamed = brain.with_name("guard").unwrap();
    assert_eq!((brain.name(), renamed.name()), ("brain", "guard"));
    assert!(renamed.to_toml().starts_with("name = \"guard\""));
    only_mistake(brain.with_name("a/b"), "bad-name", "`/`");
}

#[test]
fn brains_and_their_errors_cross_threads() {
    fn check<T: Send + Sync + 'static>() {}
    check::<Brain>();
    check::<BrainError>();
}

#[test]
fn a_whole_number_in_meta_is_an_integer_however_it_is_written() {
    let integer = |text: &str| {
        let brain = Brain::parse(&format!("meta.size = {text}\n[actions.idle]")).unwrap();
        brain.meta()?.get("size")?.as_i64()
    };
    assert_eq!(["-2", "-2.0"].map(integer), [Some(-2); 2]);
    assert_eq!(["2.5", "1e19", "'2'", "true"].map(integer), [None; 4]);
}
