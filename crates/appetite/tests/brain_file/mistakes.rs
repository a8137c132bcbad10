//! Each mistake gives one message, at its place, that says how to mend it.

use appetite::Brain;

use crate::only_mistake;

/// Asserts that the text has one mistake, which starts where the `§` is.
#[track_caller]
fn check(marked: &str, code: &str, words: &str) {
    let (before, after) = marked.split_once('§').unwrap();
    let mistake = only_mistake(Brain::parse(&[before, after].concat()), code, words);
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    assert_eq!(
        (mistake.line(), mistake.column()),
        (Some(line), Some(column)),
        "{mistake}"
    );
}

#[track_caller]
fn top(text: &str, code: &str, words: &str) {
    check(&format!("{text}\n[actions.idle]"), code, words);
}

#[track_caller]
fn action(keys: &str, code: &str, words: &str) {
    let declared = "inputs.hunger = [0, 100]
                    constants.peckish = 25
                    groups.calm = true
                    targets.food.fields.quality = [0, 5]";
    check(&format!("{declared}\n[actions.eat]\n{keys}"), code, words);
}

#[track_caller]
fn when(expression: &str, code: &str, words: &str) {
    action(
        &format!("target = 'food'\nwhen = '{expression}'"),
        code,
        words,
    );
}

#[track_caller]
fn curve(keys: &str, code: &str, words: &str) {
    action(&format!("consider.hunger = {{ {keys} }}"), code, words);
}

#[track_caller]
fn expect(keys: &str, code: &str, words: &str) {
    action(&format!("[[expect]]\n{keys}"), code, words);
}

#[test]
#[rustfmt::skip]
fn toml_syntax() {
    action("weight = §05", "syntax", "leading zero");
    action(r#"meta.path = "C:\§dir""#, "syntax", "write paths with `/`");
    action("weight = 0§,5", "syntax", "with a point");
    action("weight = §.5", "syntax", "0.5");
    action("cooldown = §5s", "syntax", "no unit");
    action("when = §hunger > 5", "syntax", "in quotes");
    action("target = §food", "syntax", "in quotes");
    action("locked = §True", "syntax", "`true`");
    action("target = §“food”", "syntax", "curly");
    action("weight =§\u{a0}1", "syntax", "no-break");
    action("weight =§", "syntax", "no value");
    action("hold = 1\n§hold = 2", "syntax", "already defined");
    action("hold = 1\n[actions.§eat]\nhold = 2", "syntax", "already defined");
    action("steps = §['a', 'b'\nhold = 1\n[actions.b]", "syntax", "never closed");
    action("consider.hunger = §{ power = 2\nhold = 1", "syntax", "never closed");
    action("when = §'''hunger\nhold = 1", "syntax", "never closed");
    action("consider.gr§öße = 'rising'", "syntax", "in quotes");
    action("weight = §99999999999999999999", "syntax", "exponent");
    check("§```\n[actions.a]", "syntax", "Markdown");
    check("§{\"actions\": {}}", "syntax", "not JSON");
}

#[test]
#[rustfmt::skip]
fn keys_and_names() {
    action("§wieght = 1", "unknown-key", "`weight`");
    action("§Weight = 1", "unknown-key", "`weight`");
    action("§considerations.hunger = 'rising'", "unknown-key", "`consider`");
    action("§interval = 1", "unknown-key", "`[decide]`");
    action("§xyzzy = 1", "unknown-key", "`cooldown`");
    action("target = §'fod'", "unknown-name", "`food`");
    action("groups = [§'Calm']", "unknown-name", "case-sensitive");
    action("combine = §'prodcut'", "bad-value", "`product`");
    action("consider.§hungr = 'rising'", "unknown-name", "`hunger`");
    action("consider.§peckish = 'rising'", "unknown-name", "`input`");
    action("consider.hunger = §'risng'", "unknown-name", "`rising`");
    action("target = 'food'\nconsider.§quality = {}", "unknown-name", "target.quality");
    action("target = 'food'\nconsider.§target.quality = {}", "missing", "`input`");
    action("[actions.§calm]", "conflict", "`groups`");
    action("[actions.§'a/b']", "bad-name", "`/`");
    top("name = §''", "bad-name", "not empty");
    top("inputs.§max-health = {}", "bad-name", "max_health");
    top("constants.§if = 1", "bad-name", "reserved");
    top("inputs.a = {}\nconstants.§a = 1", "conflict", "`inputs`");
    top("inputs.a = {}\ntargets.§a = {}", "conflict", "`inputs`");
    top("inputs.a = { §max = 5 }", "unknown-key", "range");
    top("targets.a.fields.b = { §shared = true }", "unknown-key", "an input");
    top("[inputs]\ninclude = §'base.toml'", "wrong-type", "above the first");
    check("§", "missing", "at least one action");
}

#[test]
#[rustfmt::skip]
fn values() {
    top("format = §2\nnovelty = 1", "newer-format", "upgrade");
    top("format = §0", "bad-value", "at least 1");
    top("meta = §1", "wrong-type", "a table");
    top("decide.variety = §30", "bad-value", "from 0 to 1");
    top("decide.top = §1.5", "bad-value", "whole");
    top("decide.interval = §1e7", "bad-value", "1000000 seconds");
    top("inputs.a = §[1, 0]", "bad-value", "[0, 1]");
    top("inputs.a = §[1, 1.00000001]", "bad-value", "empty");
    top("inputs.a = §[-3e38, 3e38]", "bad-value", "too wide");
    top("inputs.a = §[0, 0,5]", "bad-value", "not 0,5");
    top("inputs.a = [0, §1e39]", "bad-value", "finite");
    top("inputs.a = §5", "wrong-type", "[0, 100]");
    top("inputs.§a = { lazy = true, shared = true }", "conflict", "lazy");
    top("constants.a = §nan", "bad-value", "finite");
    top("targets.a.capacity = §-1", "bad-value", "at least 0");
    top("targets.a.within = §1e-60", "bad-value", "above 0");
    action("grace = §'5'", "wrong-type", "write 5, without quotes");
    action("grace = §'0,5'", "wrong-type", "write 0.5");
    action("locked = §'true'", "wrong-type", "without quotes");
    action("commitment = §0.5", "bad-value", "at least 1");
    action("timeout = §0", "bad-value", "above 0");
    action("hold = §'long'", "wrong-type", "seconds");
    action("hold = §'1.5'", "wrong-type", "write 1.5, without quotes");
    action("steps = §[]", "bad-value", "empty");
    action("steps = [§{ hold = true }]", "missing", "name");
    action("groups = §'calm'", "wrong-type", "a list");
    action("[actions]\nrest = §false", "wrong-type", "enabled = false");
}

#[test]
#[rustfmt::skip]
fn curves_and_ranges() {
    curve("points = [[0, 0], [§60, 1]]", "bad-value", "60 on [0, 100] is written 0.6");
    curve("range = [40, 30], step = §32", "bad-value", "is written 0.8");
    curve("bell.center = §50", "bad-value", "is written 0.5");
    curve("points = §[[0, 0]]", "bad-value", "two entries");
    curve("points = §[0, 1]", "bad-value", "[[x, y], [x, y]]");
    curve("points = [[0.5, 0], §[0.2, 1]]", "bad-value", "left to right");
    curve("smooth = [[0.5, 0], §[0.5, 1]]", "bad-value", "`points`");
    curve("keys = [[0, 0, 0, 0], §[1, 1]]", "bad-value", "4 numbers");
    curve("power = §0", "bad-value", "from 0.01 to 100");
    curve("logistic = §10", "wrong-type", "steepness");
    curve("bell = { §centre = 0.5 }", "unknown-key", "`center`");
    curve("floor = §2", "bad-value", "from 0 to 1");
    curve("power = 2, §curve = 'rising'", "conflict", "one of them");
    curve("formula = 'x * §hunger'", "unavailable", "only `x`");
    curve("formula = '§rising(x)'", "unknown-name", "named curve");
    action("consider.§elapsed = 'rising'", "missing", "seconds");
    action("target = 'food'\nconsider.§distance = {}", "missing", "`within`");
    action("consider.§distance = {}", "unavailable", "needs a target");
}

#[test]
#[rustfmt::skip]
fn expressions() {
    when("§Hunger > 1", "unknown-name", "case-sensitive");
    when("1 < §pekish", "unknown-name", "`peckish`");
    when("§quality > 1", "unknown-name", "`target.quality`");
    when("§target.qualty", "unknown-name", "`quality`");
    when("§target.distance", "unknown-name", "`distance` alone");
    when("§sqr(2)", "unknown-name", "`sqrt`");
    when("§pow(2, 3)", "unknown-name", "a ^ b");
    when("§rising > 1", "unknown-name", "call it");
    when("§food.quality", "bad-expression", "target.FIELD");
    when("§target > 1", "bad-expression", "fields");
    when("hunger §= 1", "bad-expression", "`==`");
    when("hunger §=> 1", "bad-expression", "`>=`");
    when("hunger §** 2", "bad-expression", "`^`");
    when("§!hunger == 1", "bad-expression", "parentheses");
    when("§!(hunger) < (1)", "bad-expression", "parentheses");
    when("1 == §not hunger", "bad-expression", "parentheses");
    when("0 < hunger §< 1", "bad-expression", "`and`");
    when("hunger > 0§,5", "bad-expression", "with a point");
    when("hunger > 50§%", "bad-expression", "0.5");
    when("elapsed > §3s", "bad-expression", "no unit");
    when("hunger §AND 1", "bad-expression", "lower case");
    when("§(hunger", "bad-expression", "never closed");
    when("hunger§)", "bad-expression", "closes nothing");
    when("hunger >§", "bad-expression", "too soon");
    when("§min(1)", "bad-expression", "min(a, b");
    when("§rising()", "bad-expression", "rising(value)");
    when("§if hunger", "bad-expression", "if(condition");
    when("§1e39", "bad-expression", "too large");
    action("when = §''", "bad-expression", "empty");
    action("when = '§distance < 1'", "unavailable", "needs a target");
    action("when = '''\nhunger > 1\nand §hungr < 5'''", "unknown-name", "`hunger`");
    action("when = §\"\\u0068ungr\"", "unknown-name", "`hunger`");
}

#[test]
#[rustfmt::skip]
fn formulas_from_a_spreadsheet() {
    action("weight = '§=IF(hunger<30;1;0)'", "bad-expression", "leave it out");
    action("weight = 'IF(hunger<30§;1;0)'", "bad-expression", "write `,`");
    action("weight = '§IF(hunger<30,1,0)'", "unknown-name", "`if`");
    action("when = '§AND(hunger<30,hunger>5)'", "unknown-name", "`a and b`");
    action("when = 'hunger §= 30'", "bad-expression", "write `==`");
}

#[test]
#[rustfmt::skip]
fn expectations() {
    expect("choose = §'eta'", "unknown-name", "`eat`");
    expect("never = ['eat', §'fly']", "unknown-name", "`eat`");
    expect("given.§hungr = 1", "unknown-name", "`hunger`");
    expect("given.hunger = §[5, 1]", "bad-value", "[1, 5]");
    expect("given.hunger = §'< 30'", "wrong-type", "write `[0, 30]`");
    expect("given.hunger = §'hunger >= 30'", "wrong-type", "write `[30, 100]`");
    expect("given.hunger = §'10-30'", "wrong-type", "write `[low, high]`");
    expect("given.hunger = §'30'", "wrong-type", "without quotes");
    expect("given.food.distance = §'<=5'", "wrong-type", "write `[0, 5]`");
    expect("given.calm = §1", "wrong-type", "true or false");
    expect("given.food = §true", "wrong-type", "a table or false");
    expect("given.food.§qualty = 1", "unknown-name", "`quality`");
    expect("given.food.distance = §-1", "bad-value", "at least 0");
    expect("where = '§elapsed > 1'", "unavailable", "only inputs");
    expect("choose = §'eat:near'", "conflict", "takes no target");
    expect("choose = §'eta:near'", "unknown-name", "`eat`");
    expect("given.food.near.§qualty = 1", "unknown-name", "`quality`");
    expect("given.food.§'a:b' = {}", "bad-name", "no `:`");
    expect("given.food.quality = §{ low = 1 }", "wrong-type", "a number");
    expect("given.food.claimants = §0.5", "bad-value", "whole");
    expect("given.§elapsed = 3", "unknown-name", "beside `given`");
    expect("given.hunger = §true", "wrong-type", "a number");
    expect("§elapsed = 3", "conflict", "needs `running`");
    expect("running = 'eat'\nelapsed = §[-1, 3]", "bad-value", "seconds");
    expect("running = 'eat'\nstep = §'chew'", "unknown-name", "has no step");
    expect("since.§eta = 3", "unknown-name", "`eat`");
    expect("needs_met.§eat = false", "conflict", "no `needs`");
    expect("sometimes.eat = §5", "bad-value", "0.05 is for 5%");
    expect("sometimes = §'eat'", "wrong-type", "sometimes.NAME");
    action("target = 'food'\n[[expect]]\ngiven.food.near = {}\nchoose = §'eat:naer'", "unknown-name", "`near`");
    action("target = 'food'\n[[expect]]\nnever = §'eat:far'", "unknown-name", "given.food.far");
    action("§[expect]", "wrong-type", "[[expect]]");
}

#[test]
#[rustfmt::skip]
fn one_mistake_causes_no_other() {
    check("[§input]\na = {}\n[actions.go]\nconsider.a = {}\nwhen = 'a'", "unknown-key", "`inputs`");
    check("inputs = §1\nactions.go.when = 'a'", "wrong-type", "a table");
    check("inputs.a = §'x'\nactions.go.when = 'a'", "wrong-type", "a table");
    check("inputs.§a-b = {}\nactions.go.when = 'a-b'", "bad-name", "spelled");
    check("[§action.go]\n[[expect]]\nchoose = 'go'", "unknown-key", "`actions`");
    action("§targt = 'food'\nconsider.distance = {}", "unknown-key", "`target`");
    action("target = §'fod'\nwhen = 'target.quality > distance'", "unknown-name", "`food`");
    action("target = 'food'\nwithin = §-1\nconsider.distance = {}", "bad-value", "above 0");
    action("consider.fresh = { §inptu = 'hunger' }", "unknown-key", "`input`");
    action("consider.since = { §rnage = [0, 5] }", "unknown-key", "`range`");
    action("consider.since = §'recent'", "unknown-name", "curve");
    action("steps = [{ §nmae = 'a' }]", "unknown-key", "`name`");
}

#[test]
fn one_load_reports_every_mistake_in_file_order() {
    let check = |text, lines: &[usize]| {
        let error = Brain::parse(text).unwrap_err();
        let found: Vec<_> = error.mistakes().iter().flat_map(|it| it.line()).collect();
        assert_eq!(found, lines, "{error}");
    };
    check(
        "[actions.a]\nwhen = 'b + c'\nhold = -1\n[inputs]\nd = 1",
        &[2, 2, 3, 5],
    );
    check(
        "[actions.a]\nweight = 0,5\nhold = 1\nlocked = True",
        &[2, 4],
    );
}

#[test]
fn a_mistake_is_shown_with_its_line() {
    let error =
        Brain::parse("[inputs]\nhealth = {}\n[actions.flee]\nwhen = \"helth < 1\"").unwrap_err();
    let expected = r#"
error[unknown-name]: unknown name `helth`
 --> <text>:4:9
  |
4 | when = "helth < 1"
  |         ^^^^^
  |
  = help: did you mean `health`?"#;
    assert_eq!(error.to_string(), expected.trim_start());
    assert!(error.to_ansi().contains("\u{1b}["));
}

#[test]
fn a_huge_line_is_trimmed_and_keeps_its_column() {
    let text = format!(
        "actions.a = {{ meta.a = '{}', oops = 1 }}",
        "é".repeat(100_000)
    );
    let shown = Brain::parse(&text).unwrap_err().to_string();
    assert!(
        shown.len() < 1000 && shown.contains("<text>:1:100028\n"),
        "{shown}"
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for text in [
        "\u{1b}[2J = 1",
        "\"\\u001b[2J\\u009b\\u202e\" = 1",
        "actions.a.when = \"\\u0007\"",
        "include = \"\\u001b.toml\"",
    ] {
        let error = Brain::parse_with("\u{1b}.toml ", text, |_| Err::<&str, _>("\u{1b}"));
        let shown = error.unwrap_err().to_string().replace('\n', "");
        assert!(
            !shown.contains(|it: char| it.is_control() || it == '\u{202e}'),
            "{shown:?}"
        );
    }
}

#[test]
fn no_damage_to_a_file_makes_loading_panic() {
    let text = crate::EVERYTHING;
    let signs = [
        "", "é", "\"", "'''", "[", "}", "\n", "=", ".", "-", "(", ",",
    ];
    for (place, sign) in (0..text.len()).zip(signs.iter().cycle()) {
        for damaged in [
            &text[..place],
            &[&text[..place], sign, &text[place + 1..]].concat(),
        ] {
            if let Err(error) = Brain::parse(damaged) {
                assert!(error.to_string().contains("help:"));
            }
        }
    }
}

#[test]
fn a_decimal_comma_is_not_taken_for_another_argument() {
    when("min(hunger, 0§,5)", "bad-expression", "with a point");
    when("max(0§,5,hunger)", "bad-expression", "with a point");
    when("max(hunger * 1§,5, 2)", "bad-expression", "with a point");
    for sound in [
        "min(1,2)",
        "min(a*2,3*a,a)",
        "max(a, 0, 5)",
        "clamp(a, 0,5)",
    ] {
        Brain::parse(&format!("inputs.a = [0, 1]\nactions.b.when = '{sound}'")).unwrap();
    }
}

#[test]
fn a_scenario_is_told_apart_from_a_brain() {
    let scenario = "map = [9, 9]\n[§agents.guard]\nbrain = 'guard.toml'\n[steps.walk]";
    check(scenario, "conflict", "this is a scenario, not a brain");
    top("§agents = 3", "unknown-key", "agents");
}

#[test]
#[rustfmt::skip]
fn senses() {
    let kind = |keys: &str, code, words| top(&format!("inputs.ray.lazy = true\ntargets.wolf = {{}}\n[targets.foe]\n{keys}"), code, words);
    kind("§sight = { angle = 90 }", "missing", "needs a `range`");
    kind("sight = §20", "wrong-type", "range = 20");
    kind("sight = { range = 9, angle = §400 }", "bad-value", "360");
    kind("sight = { range = 9, §fov = 90 }", "unknown-key", "`angle`");
    kind("sight = { range = '§ray' }", "unavailable", "neither lazy nor measured");
    kind("sight = { range = '§distance' }", "unavailable", "test the rest in `when`");
    kind("sight = { range = 9, when = '§awareness' }", "unavailable", "in `sight`");
    kind("forget = §0", "bad-value", "above 0");
    kind("forget = 1\nhearing = '§ray'", "unavailable", "in `hearing`");
    kind("§grid = 2", "missing", "needs `within`");
    kind("grid = 2\nwithin = 9\nplane = §'yz'", "bad-value", "if y is up");
    kind("grid = 2\nwithin = 9\n§forget = 1", "conflict", "cannot have `forget`");
    kind("grid = 0.1\nwithin = 9\n[actions.§hide]\ntarget = 'foe'", "limit", "4096 points");
    kind("grid = 1e-30\nwithin = 1e30\n[actions.hide.needs.§foe]", "limit", "4096 points");
    kind("grid = 1\nwithin = 9\n[actions.hide]\ntarget = 'foe'\n§within = 37", "limit", "down to 36");
    kind("grid = 2\nwithin = 9\nfields.near.over = §'foe'", "conflict", "over a grid");
    kind("fields.a.over = 'wolf'\nfields.b = { over = 'foe', sum = '§target.a' }", "unavailable", "in a measure");
    kind("fields.a = { over = 'wolf', sum = 1, §max = 2 }", "conflict", "both");
    kind("fields.a = { over = 'wolf', §lazy = true }", "conflict", "`lazy`");
    kind("fields.a = { §sum = 1 }", "unknown-key", "add `over");
    kind("fields.a.over = §'wulf'", "unknown-name", "wolf");
    when("§seen", "unavailable", "`forget` or `sight`");
    action("when = '§ahead'", "unavailable", "needs a target");
}
