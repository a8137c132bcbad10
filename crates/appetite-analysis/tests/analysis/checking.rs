//! Each warning, beside the nearest brain that must not get it.

use crate::brain;

/// The brain has `hunger`, an action `eat` with these lines from line 5 on, and `idle`.
#[track_caller]
fn check(top: &str, eat: &str, want: &[&str]) {
    let text =
        format!("inputs.hunger = [0, 100]\n{top}\nactions.idle.weight = 0.2\n[actions.eat]\n{eat}");
    let checkup = appetite_analysis::check(&brain(&text));
    let got = checkup.warnings.iter().map(|warning| {
        let about = warning
            .action
            .as_ref()
            .or(warning.input.as_ref())
            .map_or("", |name| name);
        format!(
            "{}:{} {about}",
            warning.mistake.line().unwrap(),
            warning.mistake.code()
        )
    });
    assert_eq!(Vec::from_iter(got), want);
    assert!(checkup.complete);
}

const RISING: &str = "consider.hunger = 'rising'";

#[test]
fn never_wins() {
    check("", RISING, &[]);
    check(
        "",
        &format!("{RISING}\nweight = 0.2"),
        &["4:never-wins eat"],
    );
    check(
        "",
        &format!("{RISING}\nwhen = 'hunger > 100'"),
        &["4:never-wins eat"],
    );
    check("", &format!("{RISING}\nweight = 0.2001"), &[]);
    for stands_aside in [
        "cooldown = 5",
        "timeout = 5",
        "weight = '0.3 - elapsed'",
        "enabled = false",
    ] {
        check(
            &format!("actions.nap = {{ priority = 1, {stands_aside} }}"),
            RISING,
            &[],
        );
    }
    check(
        "actions.nap.priority = 1",
        RISING,
        &["3:never-wins idle", "4:never-wins eat"],
    );
}

#[test]
fn can_be_idle() {
    check("decide.threshold = 0.1", RISING, &[]);
    check(
        "decide.threshold = 0.1\nactions.idle.when = 'hunger > 1'",
        RISING,
        &["3:can-be-idle "],
    );
}

#[test]
fn unused_input() {
    check("inputs.thirst = [0, 1]", RISING, &["2:unused-input thirst"]);
    check(
        "inputs.thirst = [0, 1]",
        &format!("{RISING}\nwhen = 'thirst < 1'"),
        &[],
    );
}

#[test]
fn saturated() {
    check(
        "",
        "consider.twice = { input = 'hunger * 2' }",
        &["5:saturated eat"],
    );
    check(
        "curves.keen.power = 2",
        "weight = 'keen(hunger)'",
        &["5:saturated eat"],
    );
    check("", "consider.hunger.range = [0, 1]", &["5:saturated eat"]);
    check(
        "",
        "consider.hunger.range = [-200, 0.5]\nwhen = 'hunger > 1'",
        &["5:saturated eat"],
    );
    check("", "consider.hunger.range = [85, 90]", &[]);
    check("", "consider.peckish = { input = 'hunger > 99' }", &[]);
}

#[test]
fn may_dither() {
    check(
        "",
        &format!("{RISING}\ncommitment = 1"),
        &["6:may-dither eat"],
    );
    check("", &format!("{RISING}\ncommitment = 1\nhold = 1"), &[]);
    let urgent = "consider.hunger.range = [60, 100]\npriority = 1";
    check("", urgent, &["4:may-dither eat"]);
    check("", &format!("{urgent}\nthreshold = 0.3"), &[]);
}

#[test]
fn until_unreachable() {
    check(
        "",
        &format!("{RISING}\nuntil = 'hunger <= 5'"),
        &["6:until-unreachable eat"],
    );
    check(
        "",
        &format!("{RISING}\nuntil = 'hunger <= 5'\nhold = true"),
        &[],
    );
    check("", &format!("{RISING}\nuntil = 'hunger <= 16'"), &[]);
    check("", &format!("{RISING}\nuntil = 'elapsed > 3'"), &[]);
    check(
        "",
        &format!("{RISING}\nuntil = 'hunger > 200'\nhold = true"),
        &["6:until-unreachable eat"],
    );
    check(
        "actions.idle.when = 'hunger <= 0.001'",
        &format!("{RISING}\nuntil = 'hunger <= 0'"),
        &[],
    );
}

#[test]
fn until_unreachable_minds_steps_flags_and_rivals_that_rest() {
    let (meal, warned) = (
        format!("{RISING}\nuntil = 'hunger <= 5'"),
        &["6:until-unreachable eat"],
    );
    check(
        "",
        &format!("{meal}\nsteps = [{{ name = 'walk', hold = true }}, 'chew']"),
        warned,
    );
    check(
        "",
        &format!("{meal}\nsteps = ['walk', {{ name = 'chew', hold = true }}]"),
        &[],
    );
    check("", &format!("{meal}\nwhen = 'since > 1e9'"), warned);
    check("actions.idle.cooldown = 60", &meal, &[]);
    check("", &format!("{RISING}\nuntil = 'hunger == 0'"), &[]);
}

#[test]
fn slips_of_the_pen() {
    check("constants.distance = 3", RISING, &["2:hides-built-in "]);
    check(
        "decide.top = 3",
        &format!("{RISING}\nwithin = 3"),
        &["2:no-effect ", "6:no-effect eat"],
    );
    check(
        "",
        &format!("{RISING}\n[[expect]]\nname = 'x'"),
        &["6:empty-expectation "],
    );
    check(
        "",
        &format!("{RISING}\n[[expect]]\nwhere = 'hunger > 100'\nnever = 'eat'"),
        &["6:empty-expectation "],
    );
    check("meta.allow = ['never-win']", RISING, &["2:unknown-allow "]);
}

#[test]
fn an_allowance_covers_only_where_it_stands() {
    let rival = "actions.nap.priority = 1";
    check(
        rival,
        &format!("{RISING}\nmeta.allow = ['never-wins']"),
        &["3:never-wins idle"],
    );
    check(
        &format!("{rival}\nmeta.allow = ['never-wins']"),
        RISING,
        &[],
    );
    check("inputs.thirst.meta.allow = 'unused-input'", RISING, &[]);
}
