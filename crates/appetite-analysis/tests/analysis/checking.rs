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
        &["4:never-wins eat", "6:constant-condition eat"],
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
    let meal = format!("{RISING}\nuntil = 'hunger <= 5'");
    let warned = &["6:until-unreachable eat"];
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
fn unbounded_search() {
    let food = "targets.food = { nearest = 8, fields = { ripe = [0, 100], seen.lazy = true } }";
    let check = |keys: &str, want: &[&str]| {
        check(food, &format!("target = 'food'\n{RISING}\n{keys}"), want)
    };
    for condition in [
        "when = 'target.seen'",
        "require = 'target.ripe > hunger'",
        "when = 'distance > 5'",
        "when = 'distance < 5 or target.ripe > 10'",
    ] {
        check(condition, &["5:unbounded-search eat"]);
        check(&format!("{condition}\nwithin = 30"), &[]);
    }
    check("when = 'target.ripe > 10 and hunger > 10'", &[]);
    check("when = 'target.seen and distance < hunger'", &[]);
}

#[test]
fn names_and_keys_that_do_nothing() {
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

/// The message and the help of the one warning that a brain gets.
#[track_caller]
fn said(brain: &appetite::Brain) -> String {
    let warnings = appetite_analysis::check(brain).warnings;
    let [warning] = &warnings[..] else {
        panic!("{warnings:#?}")
    };
    format!("{}: {}", warning.mistake.message(), warning.mistake.help())
}

/// `line` is line 6, in an `eat` that is otherwise sound. An empty `code` is no warning.
#[track_caller]
fn check_line(line: &str, code: &str) {
    let top = "targets.food = { within = 20, fields.ripe = [0, 100] }";
    let eat = format!("{RISING}\n{line}\ntarget = 'food'\nhold = true");
    let want = format!("6:{code} eat");
    check(top, &eat, &[want.as_str()][..usize::from(!code.is_empty())]);
}

#[test]
fn constant_condition() {
    for line in [
        "when = 'hunger < 500'",
        "when = 'hunger >= 0'",
        "when = 'hunger > 50 or target.ripe > 200'",
        "when = 'hunger > 50 or hunger <= 50'",
        "when = 'hunger > 20 or (target.ripe > 50 and target.ripe < 30)'",
        "when = 'hunger + 1'",
        "when = 'distance < 30'",
        "when = 'hunger > 50 or elapsed > 3'",
        "require = 'not (hunger + target.ripe > 200)'",
        "until = 'hunger < 5 or hunger > 200'",
        "until = 'hunger > 100'",
        "weight = 'if(hunger < 101, 1, 2)'",
        "consider.late = { input = 'hunger', formula = 'if(x > 30, 0, 1)' }",
    ] {
        check_line(line, "constant-condition");
    }
    for line in [
        "when = 'hunger > 0'",
        "when = 'hunger >= 100'",
        "when = 'hunger == 37'",
        "when = 'hunger == target.ripe'",
        "when = 'hunger + target.ripe >= 200'",
        "when = 'true or hunger > 50'",
        "when = 'since > 1e30'",
        "when = 'since > 5 and since < 6 or hunger > 1'",
        "require = 'distance < 30'",
        "require = 'hunger > 50 or running'",
        "until = 'elapsed > 5e6'",
    ] {
        check_line(line, "");
    }
    let named = brain("inputs.danger = {}\nactions.heal.when = '(true and danger < 50)'");
    assert!(said(&named).starts_with("`danger < 50` always holds"));
}

#[test]
fn wrong_units() {
    check_line("when = 'hunger < 0.3 or hunger > 50'", "wrong-units");
    check_line("until = '0.9 <= target.ripe'", "wrong-units");
    for fine in [
        "hunger > 0.001",
        "hunger >= 1",
        "hunger / 100 > 0.3",
        "distance < 0.5",
    ] {
        check_line(&format!("when = '{fine}'"), "");
    }
    check(
        "inputs.speed = [0, 10]",
        &format!("{RISING}\nwhen = 'speed < 0.5'"),
        &[],
    );
    let expected = format!("{RISING}\n[[expect]]\nwhere = 'hunger < 0.3'\nnever = 'eat'");
    check("", &expected, &["7:wrong-units "]);
    let named = brain("inputs.health = [0, 100]\nactions.heal.weight = '1 + (health < 0.3)'");
    assert!(said(&named).ends_with("0.3 of that range is 30"));
}

#[test]
fn not_a_number() {
    let formula = |formula| format!("consider.f = {{ input = 'hunger', formula = '{formula}' }}");
    for nan in [
        "sqrt(x - 0.5)",
        "(x - 0.001) ^ 1.5",
        "-x * ln(x) + x",
        "x / x",
    ] {
        check_line(&formula(nan), "not-a-number");
    }
    for fine in [
        "sqrt(1 - x ^ 2)",
        "1 / x",
        "1 + ln(x)",
        "if(x > 0.5, sqrt(x - 0.5), 0)",
    ] {
        check_line(&formula(fine), "");
    }
    check_line("weight = 'hunger / target.ripe'", "not-a-number");
    check_line("weight = 'since / (since + 1)'", "not-a-number");
    check_line(
        "weight = 'if(target.ripe > 0, hunger / target.ripe, 1)'",
        "",
    );
    let named = "curves.root = { formula = 'sqrt(x - 0.5)', range = [0, 100] }";
    check(named, "weight = 'root(hunger)'", &["2:not-a-number "]);
}

#[test]
fn out_of_range() {
    let thirst = |keys| format!("inputs.thirst = {{ meta.allow = 'unused-input', {keys} }}");
    check(
        &thirst("default = 1000"),
        RISING,
        &["2:out-of-range thirst"],
    );
    check(&thirst("default = 1"), RISING, &[]);
    check(
        "targets.food.fields.ripe.default = -1",
        RISING,
        &["2:out-of-range "],
    );
    let allowed = "targets.food.fields.ripe = { default = -1, meta.allow = 'out-of-range' }";
    check(allowed, RISING, &[]);

    let given = |given| format!("{RISING}\n[[expect]]\nnever = 'eat'\ngiven.{given}");
    check("", &given("hunger = [0, 100]"), &[]);
    check("", &given("hunger = [50, 101]"), &["8:out-of-range hunger"]);
    check("", &given("hunger = -1"), &["8:out-of-range hunger"]);
    check(
        "targets.food.fields.ripe = {}",
        &given("food.ripe = 60"),
        &["8:out-of-range "],
    );
    let comma = "inputs.danger = {}\nactions.a.weight = '1 + danger'\nexpect = [{ given.danger = [0,5], choose = 'a' }]";
    assert!(said(&brain(comma)).contains("write 0.5"));
}

#[test]
fn reversed_twice() {
    let reversed = |keys| format!("consider.hunger = {{ range = [100, 0], {keys} }}");
    for twice in [
        "invert = true",
        "curve = 'falling'",
        "power = 2, invert = true",
    ] {
        check("", &reversed(twice), &["5:reversed-twice eat"]);
    }
    for fine in [
        "power = 2",
        "curve = 'falling', invert = true",
        "bell = {}, invert = true",
    ] {
        check("", &reversed(fine), &[]);
    }
    let used = "consider.hunger = 'full'";
    check(
        "curves.full = { range = [100, 0], invert = true }",
        used,
        &["2:reversed-twice "],
    );
    check(
        "curves.full.range = [100, 0]",
        "consider.hunger = { curve = 'full', invert = true }",
        &[],
    );
}

#[test]
fn own_not_target() {
    let top = "targets.guest.fields.hunger = [0, 100]";
    let serve = |consider| format!("{consider}\ntarget = 'guest'");
    check(top, &serve(RISING), &["5:own-not-target eat"]);
    check(top, &serve("consider.hunger.input = 'hunger'"), &[]);
    check(
        top,
        &serve("consider = { hunger = {}, theirs.input = 'target.hunger' }"),
        &[],
    );
}

#[test]
fn case_clash() {
    let base = brain(
        "meta.allow = ['never-wins', 'unused-input', 'can-be-idle']
         inputs.health = {}
         constants.brave = 1
         curves.soft = {}
         groups.calm = true
         targets.ally.fields.hurt = {}
         actions.heal.consider.health = 'falling'",
    );
    for layer in [
        "actions.Heal.cooldown = 5",
        "inputs.Health = {}",
        "constants.BRAVE = 2",
        "curves.Soft.power = 2",
        "groups.Calm = false",
        "targets.Ally.within = 3",
        "targets.ally.fields.Hurt = {}",
        "actions.heal.consider.Health.input = 'health'",
        "actions.heal.consider.Health = false",
    ] {
        assert!(
            said(&base.with_layer(layer).unwrap()).contains("only by case"),
            "{layer}"
        );
    }
    for fine in [
        "actions.heal.cooldown = 5",
        "actions.Heal.meta.allow = 'case-clash'",
    ] {
        assert_eq!(
            appetite_analysis::check(&base.with_layer(fine).unwrap()).warnings,
            []
        );
    }
}
