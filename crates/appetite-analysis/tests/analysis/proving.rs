//! Expectations whose verdicts are known.

use crate::brain;
use appetite_analysis::{Verdict, assert_proved, prove};

/// `want` is `proved`, or the choice and the flags of the counterexample.
#[track_caller]
pub fn check(text: &str, expectation: &str, want: &str) {
    let got = match prove(&brain(&format!("{text}\n[[expect]]\n{expectation}")))
        .remove(0)
        .verdict
    {
        Verdict::Fails { case, choice, .. } => format!(
            "{} with {}",
            choice.unwrap_or("nothing".into()),
            case.flags().join(" ")
        ),
        verdict => verdict.name().into(),
    };
    assert_eq!(got, want);
}

const GUARD: &str = "
    inputs.threat = [0, 100]
    actions.flee.consider.threat = 'rising'
    actions.work.weight = 0.4";

#[test]
fn an_edge_is_decided_to_the_last_bit() {
    check(GUARD, "given.threat = [40, 100]\nchoose = 'flee'", "proved");
    check(
        GUARD,
        "given.threat = [40.00001, 100]\nnever = 'work'",
        "proved",
    );
    check(
        GUARD,
        "given.threat = [39.99999, 100]\nchoose = 'flee'",
        "work with --set threat=39.99999",
    );
    check(
        GUARD,
        "given.threat = [0, 40]\nchoose = 'work'",
        "flee with --set threat=40",
    );
}

#[test]
fn a_counterexample_is_in_round_numbers() {
    check(
        GUARD,
        "given.threat = [3.14159, 77.7]\nnever = 'flee'",
        "flee with --set threat=40",
    );
}

#[test]
fn choosing_nothing_breaks_a_choose_and_meets_an_empty_one() {
    let text = "inputs.threat = [0, 1]\nactions.flee.consider.threat = 'rising'";
    check(text, "choose = 'flee'", "nothing with --set threat=0");
    check(text, "given.threat = 0\nchoose = []", "proved");
    check(text, "choose = []", "flee with --set threat=0.5");
}

#[test]
fn one_ten_millionth_of_a_region_is_found() {
    let bells = "
        inputs = { a = [0, 1], b = [0, 1], c = [0, 1] }
        actions.rest.weight = 0.01
        [actions.glitch.consider]
        a.bell = { center = 0.3137, width = 0.001 }
        b.bell = { center = 0.7771, width = 0.001 }
        c.bell = { center = 0.1234, width = 0.001 }";
    check(
        bells,
        "choose = 'rest'",
        "glitch with --set a=0.316 --set b=0.777 --set c=0.125",
    );
    check(bells, "given.c = [0.127, 1]\nchoose = 'rest'", "proved");
}

#[test]
fn a_single_nan_is_found() {
    let text = "inputs.a = [0, 10]\nactions.work.weight = '(a - 3.7) / (a - 3.7)'\nactions.idle.weight = 0.1";
    check(text, "choose = 'work'", "idle with --set a=3.7");
}

const NEEDS: &str = "
    inputs = { hunger = [0, 1], energy = [0, 1] }
    decide.threshold = 0.5
    actions.eat.consider.hunger = 'falling'
    actions.sleep.consider.energy = 'falling'";

#[test]
fn scores_that_meet_along_a_where_are_told_apart() {
    check(
        NEEDS,
        "where = 'hunger < energy'\nnever = 'sleep'",
        "proved",
    );
    check(
        NEEDS,
        "where = 'hunger <= energy and hunger < 0.4'\nchoose = 'eat'",
        "proved",
    );
    check(
        NEEDS,
        "where = 'energy <= hunger'\nnever = 'eat'",
        "eat with --set hunger=0.25 --set energy=0.25",
    );
}

#[test]
fn a_shared_consideration_cancels_out() {
    for combine in ["product", "compensated", "geomean"] {
        for curve in [
            "logistic = {}",
            "power = 2.2",
            "smooth = [[0, 0], [0.5, 0.3], [1, 1]]",
        ] {
            let text = format!(
                "inputs = {{ hunger = [0, 100], thirst = [0, 100], threat = [0, 1] }}
                decide.combine = '{combine}'
                actions.eat.consider = {{ hunger = {{ {curve} }}, threat = 'falling' }}
                actions.drink.consider = {{ threat = 'falling', thirst = {{ {curve} }} }}"
            );
            check(
                &text,
                "where = 'thirst > hunger + 5'\nnever = 'eat'",
                "proved",
            );
        }
    }
}

#[test]
fn a_draw_that_no_seed_shows_is_called_rare() {
    let text = "decide.variety = 1\nactions = { work = {}, dance.weight = 1e-9 }\nexpect = [{ choose = 'work' }]";
    assert!(
        prove(&brain(text))[0]
            .to_string()
            .contains("can draw \"dance\"")
    );
}

#[test]
fn conditions_that_complement_each_other_leave_no_gap() {
    let text = "inputs = { a = [0, 1], b = [0, 1] }\nactions.x.when = 'a * a < b'\nactions.y.when = 'a * a >= b'";
    check(text, "choose = ['x', 'y']", "proved");
    check(
        &text.replace(">=", ">"),
        "choose = ['x', 'y']",
        "nothing with --set a=0.5 --set b=0.25",
    );
}

#[test]
fn a_draw_counts_as_a_choice() {
    let text = "decide.variety = 0.5\nactions = { a.weight = 1, b.weight = 0.5, c.weight = 0.49 }";
    check(text, "never = 'c'", "proved");
    check(&format!("decide.top = 1\n{text}"), "choose = 'a'", "proved");
    check(text, "running = 'a'\nchoose = 'a'", "proved");
    let expecting = brain(&format!("{text}\n[[expect]]\nchoose = 'a'"));
    let Verdict::Fails { case, .. } = prove(&expecting).remove(0).verdict else {
        panic!("b can be drawn")
    };
    assert_eq!(expecting.decide(&case).unwrap().unwrap().action, "b");
}

#[test]
fn a_running_action_has_its_commitment_its_hold_and_its_until() {
    check(
        GUARD,
        "running = 'work'\ngiven.threat = [0, 50]\nchoose = 'work'",
        "proved",
    );
    let held = format!("{GUARD}\nactions.work.hold = true");
    check(&held, "running = 'work'\nchoose = 'work'", "proved");
    let ending = format!("{held}\nactions.work.until = 'threat > 90'");
    check(
        &ending,
        "running = 'work'\nchoose = 'work'",
        "flee with --set threat=100 --running work",
    );
}

#[test]
fn a_kind_that_is_not_given_may_be_there_or_not() {
    let text = "targets.bed.within = 9\nactions.sleep.target = 'bed'\nactions.idle.weight = 0.1";
    check(text, "choose = 'sleep'", "idle with ");
    check(
        text,
        "choose = 'idle'",
        "sleep with --target bed:1,distance=0",
    );
    check(text, "given.bed = {}\nchoose = 'sleep'", "proved");
    check(
        text,
        "given.bed.distance = [0, 10]\nchoose = 'sleep'",
        "idle with --target bed:1,distance=10",
    );
}

#[test]
fn an_undecided_expectation_names_what_to_narrow() {
    let text = "
        inputs = { a = [0, 1], b = [0, 1], other = [0, 1] }
        actions = { x.weight = 'a * b + 1', y.weight = '1 + a - a * (1 - b) - 0.000001' }
        expect = [{ choose = 'x' }]";
    let Verdict::Undecided { mut narrow, .. } = prove(&brain(text)).remove(0).verdict else {
        panic!("it is too close to call")
    };
    narrow.sort();
    assert_eq!(narrow, ["a", "b"]);
}

#[test]
#[should_panic = r#""brave" fails: it chooses "flee" with --set threat=50"#]
fn a_game_can_assert_its_expectations() {
    assert_proved(&brain(&format!(
        "{GUARD}\n[[expect]]\nname = 'brave'\nnever = 'flee'"
    )));
}
