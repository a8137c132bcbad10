//! Flags, whole numbers and named values.

use crate::{brain, crowd, tick};
use appetite::{Brain, Crowd, Save, Target};

/// The same names, in another order, and with one replaced.
const LISTS: [&str; 3] = [
    "'flee', 'hold', 'fight'",
    "'fight', 'flee', 'hold'",
    "'hold', 'flee', 'parley'",
];

/// An action for each place that a named value can be in, which runs if that is `hold`.
fn guard(name: &str, values: &str) -> String {
    format!(
        "name = '{name}'
         decide.interval = 0
         inputs.stance.values = [{values}]
         inputs.alert = {{ values = [{values}], shared = true }}
         targets.post.fields.rule.values = [{values}]
         actions.own = {{ when = 'stance.hold', weight = 3 }}
         actions.shared = {{ when = 'alert.hold', weight = 2 }}
         actions.field = {{ target = 'post', when = 'target.rule.hold' }}"
    )
}

fn set_post(crowd: &mut Crowd, id: u64, rule: &str) {
    let rule = crowd.field_value("post", "rule", rule).unwrap();
    let fields = [("rule", rule)];
    crowd
        .set_target(Target::new("post", id).fields(&fields))
        .unwrap();
}

/// Agent 1's stance, the alert, and the rule of post 5.
fn names(crowd: &Crowd) -> [String; 3] {
    let agent = crowd.agent(1).unwrap();
    let post = agent.target("post", 5).unwrap().unwrap();
    [
        agent.input_name("stance"),
        agent.input_name("alert"),
        post.field_name("rule"),
    ]
    .map(|name| name.unwrap().unwrap().into())
}

fn all_set_to(name: &str) -> Crowd {
    let mut crowd = crowd(&guard("guard", LISTS[0]), [1]);
    crowd.set_named(1, "stance", name).unwrap();
    crowd.set_shared_named("alert", name).unwrap();
    set_post(&mut crowd, 5, name);
    crowd
}

/// The actions that agent 1 could start.
fn eligible(crowd: &mut Crowd) -> Vec<&'static str> {
    let actions = ["own", "shared", "field"];
    let starts = |action: &&str| {
        actions
            .iter()
            .for_each(|other| crowd.enable(1, *other, other == action).unwrap());
        tick(crowd)
            .iter()
            .any(|event| event.starts_with(&format!("1 start {action}")))
    };
    actions.into_iter().filter(starts).collect()
}

#[test]
fn a_value_keeps_its_name_through_a_reload_a_swap_and_a_load() {
    for list in LISTS {
        let mut reloaded = all_set_to("hold");
        reloaded.reload(brain(&guard("guard", list))).unwrap();

        let mut swapped = all_set_to("hold");
        swapped.add_brain(brain(&guard("other", list))).unwrap();
        swapped.swap(1, "other").unwrap();

        let mut loaded = crowd(&guard("guard", list), []);
        let bytes = all_set_to("hold").save().to_bytes();
        loaded.load(&Save::from_bytes(&bytes).unwrap()).unwrap();

        for mut crowd in [reloaded, swapped, loaded] {
            assert_eq!(names(&crowd), ["hold"; 3], "{list}");
            assert_eq!(eligible(&mut crowd), ["own", "shared", "field"], "{list}");
        }
    }
}

#[test]
fn a_name_that_has_gone_reads_as_the_default() {
    let mut crowd = all_set_to("fight");
    assert_eq!(eligible(&mut crowd), [""; 0]);
    crowd.reload(brain(&guard("guard", LISTS[2]))).unwrap();
    assert_eq!(eligible(&mut crowd), ["own", "shared", "field"]);
}

#[test]
fn a_number_is_an_index_in_the_present_list() {
    let mut crowd = all_set_to("flee");
    crowd.reload(brain(&guard("guard", LISTS[1]))).unwrap();
    crowd.set(1, "stance", 2.0).unwrap();
    crowd.set_shared("alert", 2.0).unwrap();
    crowd
        .set_target(Target::new("post", 5).fields(&[("rule", 2.0)]))
        .unwrap();
    assert_eq!(names(&crowd), ["hold"; 3]);
}

#[test]
fn a_block_of_agents_reads_fields_by_its_own_list() {
    let mut crowd = crowd(&guard("first", LISTS[0]), []);
    crowd.add_brain(brain(&guard("second", LISTS[1]))).unwrap();
    (0..40).for_each(|agent| crowd.spawn(agent, "second").unwrap());
    for (id, rule) in [(1, "flee"), (2, "fight"), (3, "hold")] {
        set_post(&mut crowd, id, rule);
    }
    assert_eq!(
        tick(&mut crowd),
        Vec::from_iter((0..40).map(|agent| format!("{agent} start field 3")))
    );
}

#[test]
fn a_loaded_crowd_has_the_hash_of_the_one_that_saved() {
    let mut saver = all_set_to("fight");
    saver.reload(brain(&guard("guard", LISTS[2]))).unwrap();
    let mut loader = crowd(&guard("guard", LISTS[2]), []);
    loader.load(&saver.save()).unwrap();
    assert_eq!(loader.state_hash(), saver.state_hash());
}

#[test]
fn an_unknown_name_is_refused() {
    let error = all_set_to("hold")
        .set_named(1, "stance", "fihgt")
        .unwrap_err();
    assert!(
        error.to_string().contains("did you mean `fight`?"),
        "{error}"
    );
}

#[test]
fn expressions_test_and_compare_named_values_and_take_remainders() {
    let declarations = "inputs.a = { values = ['x', 'y'], default = 'y' }
        inputs.b.values = ['x', 'y']
        inputs.lit = { flag = true, default = true }";
    for (expression, expected) in [
        ("a.y + 2 * b.x + 4 * b.y", 3.0),
        ("(a == b) + 2 * (a != b) + 4 * (!a.x)", 6.0),
        ("lit", 1.0),
        ("floor(2.9) - floor(-0.5)", 3.0),
        ("mod(-1, 24)", 23.0),
        ("-mod(1, -24)", 23.0),
        ("1 + mod(48, 24) + mod(-1e-9, 1)", 1.0),
        ("cos(0) + sin(0)", 1.0),
    ] {
        let brain = brain(&format!(
            "{declarations}\nactions.act.weight = '{expression}'"
        ));
        let chosen = brain.decide(appetite::Situation::new()).unwrap().unwrap();
        assert_eq!(chosen.score, expected, "{expression}");
    }
}

#[test]
fn mistakes_name_their_cause() {
    for (text, expected) in [
        (
            "actions.act.when = 'stance'",
            "test it, as in `stance.flee`",
        ),
        ("actions.act.when = 'stance == 1'", "is not a number"),
        ("actions.act.when = 'stance < stance'", "is not a number"),
        ("actions.act.when = 'stance == mood'", "the same `values`"),
        ("actions.act.when = 'stance.fihgt'", "did you mean `fight`?"),
        ("actions.act.when = 'stance.'", "a value's name is missing"),
        (
            "actions.act.consider.stance = 'rising'",
            "input = \"stance.flee\"",
        ),
        ("inputs.a.values = ['one']", "two names or more"),
        ("inputs.a.values = ['x', 'x']", "listed twice"),
        (
            "inputs.a.values = ['x', 'x y']",
            "cannot be written in an expression",
        ),
        (
            "inputs.a.values = ['x', 'not']",
            "cannot be written in an expression",
        ),
        (
            "inputs.a = { values = ['x', 'y'], default = 'z' }",
            "unknown value `z`",
        ),
        (
            "inputs.a = { values = ['x', 'y'], range = [0, 1] }",
            "remove `range`",
        ),
        ("inputs.a = { flag = true, default = 0.5 }", "true or false"),
        ("inputs.a = { whole = true, range = [0, 2.5] }", "whole"),
        ("inputs.a = 'bool'", "\"flag\""),
        (
            "expect = [{ given.stance = ['flee', 'run'], choose = 'idle' }]",
            "unknown value `run`",
        ),
    ] {
        let declarations =
            "inputs.stance.values = ['flee', 'fight']\ninputs.mood.values = ['calm', 'cross']";
        let mistakes =
            Brain::parse(&format!("{declarations}\nactions.idle = {{}}\n{text}")).unwrap_err();
        assert!(
            mistakes.to_string().contains(expected),
            "{text}: {mistakes}"
        );
    }
}
