use super::*;

const BASE: &str = "
inputs.hunger = [0, 100]
[curves]
safe = { points = [[0, 1], [1, 0]] }
[actions.eat]
weight = 2
timeout = 5
consider.hunger = { power = 2, floor = 0.1 }
";

fn merge(text: &str) -> Option<Written> {
    Written::unpack("own.toml", text.as_bytes(), &mut |_| Ok(BASE.into())).ok()
}

/// `edit` is `PATH = VALUE`, `+PATH = VALUE` to insert, or `-PATH` to remove.
#[track_caller]
fn check(before: &str, edit: &str, after: &str) {
    let keys = |text: &str| path(&Vec::from_iter(text.split('.')));
    let value = |text| {
        merge(&format!("v = {text}"))
            .unwrap()
            .get(&["v"])
            .unwrap()
            .clone()
    };
    let change = match edit.split_once(" = ") {
        Some((at, text)) if at.starts_with('+') => Change::Insert(keys(&at[1..]), value(text)),
        Some((at, text)) => Change::Set(keys(at), value(text)),
        None => Change::Remove(keys(&edit[1..])),
    };
    assert_eq!(change.apply(before, &mut merge).as_deref(), Some(after));
}

#[test]
fn a_new_value_moves_nothing_else() {
    check(
        "[actions.a]\nconsider.x = 'rising'\nweight = 0.5     # mild\nconsider.y = 'rising'\n",
        "actions.a.weight = 1.25",
        "[actions.a]\nconsider.x = 'rising'\nweight = 1.25    # mild\nconsider.y = 'rising'\n",
    );
    check(
        "actions = { a = {weight=1} }",
        "actions.a.weight = 2",
        "actions = { a = {weight=2} }",
    );
    check(
        "[curves.c]\npoints = [\n  [0, 0],  # low\n  [1, 1],\n]\n",
        "curves.c.points.0.1 = 0.5",
        "[curves.c]\npoints = [\n  [0, 0.5],  # low\n  [1, 1],\n]\n",
    );
}

#[test]
fn a_need_outlasts_its_last_key() {
    check(
        "[actions.a]\nweight = 2\nneeds.log.count = 2\n",
        "-actions.a.needs.log.count",
        "[actions.a]\nweight = 2\nneeds.log = {}\n",
    );
}

#[test]
fn a_new_key_goes_with_its_kin_and_in_their_manner() {
    let two = "[actions.a]\n  consider.x = 'rising'\n  hold = true\n\n# Next\n[actions.b]\n";
    check(
        two,
        "actions.a.consider.y = 'falling'",
        &two.replace("  hold", "  consider.y = \"falling\"\n  hold"),
    );
    check(two, "actions.b.weight = 2", &format!("{two}weight = 2\n"));
    check(
        "actions.a.weight = 1",
        "actions.b.weight = 2",
        "actions.a.weight = 1\nactions.b.weight = 2\n",
    );
    check(
        "[actions]\na = { hold = true }\n",
        "actions.a.weight = 2",
        "[actions]\na = { hold = true, weight = 2 }\n",
    );
    check(
        "[actions.a.consider.x]\npower = 2\n",
        "actions.a.consider.x.floor = 0.5",
        "[actions.a.consider.x]\npower = 2\nfloor = 0.5\n",
    );
    check(
        "curves.c.points = [[0, 0], [1, 1]]\n",
        "+curves.c.points.1 = [0.5, 1]",
        "curves.c.points = [[0, 0], [0.5, 1], [1, 1]]\n",
    );
}

#[test]
fn a_new_section_goes_where_a_designer_would_put_it() {
    let file = "name = 'n'\n\n[actions.a]\n\n[[expect]]\nchoose = 'a'\n";
    check(
        file,
        "actions.go \"home\".weight = 1",
        &file.replace("[[", "[actions.\"go \\\"home\\\"\"]\nweight = 1\n\n[["),
    );
    check(
        file,
        "inputs.x = [0, 1]",
        &file.replace("[actions", "[inputs]\nx = [0, 1]\n\n[actions"),
    );
    check("", "decide.variety = 0.5", "[decide]\nvariety = 0.5\n");
    check(
        "inputs.x = [0, 1]\nactions.a.hold = 1\n",
        "constants.k = 1",
        "inputs.x = [0, 1]\nactions.a.hold = 1\n\n[constants]\nk = 1\n",
    );
    check(
        "[actions.a.consider.x]\n",
        "actions.a.weight = 2",
        "[actions.a.consider.x]\n\n[actions.a]\nweight = 2\n",
    );
}

#[test]
fn a_short_form_is_spelled_out_only_to_make_room() {
    check(
        "[inputs]\nx = [0, 9]\n",
        "inputs.x.lazy = true",
        "[inputs]\nx = { range = [0, 9], lazy = true }\n",
    );
    check(
        "[inputs]\nx = [0, 9]\n",
        "inputs.x = [1, 9]",
        "[inputs]\nx = [1, 9]\n",
    );
    check(
        "actions.a.consider.x = 'falling'\n",
        "actions.a.consider.x.floor = 0.2",
        "actions.a.consider.x = { curve = \"falling\", floor = 0.2 }\n",
    );
}

#[test]
fn removing_takes_its_own_lines_and_no_more() {
    check(
        "# All\n[actions.a]\nhold = 1 # why\n\n[actions.b]\n\n[actions.a.consider.x]\n",
        "-actions.a",
        "# All\n\n[actions.b]\n",
    );
    check(
        "[[expect]]\nname = 'a'\n\n[[expect]]\nname = 'b'\n",
        "-expect.1",
        "[[expect]]\nname = 'a'\n",
    );
    check(
        "actions.a.consider.x = { power = 2, invert = true }",
        "-actions.a.consider.x.invert",
        "actions.a.consider.x = { power = 2 }",
    );
    check(
        "actions.b.hold = 1\nactions.a.weight = 1\n",
        "-actions.a.weight",
        "actions.b.hold = 1\nactions.a = {}\n",
    );
    check(
        "[actions.a]\nconsider.x.power = 2\n",
        "-actions.a.consider.x.power",
        "[actions.a]\nconsider.x = {}\n",
    );
}

#[test]
fn a_change_to_what_is_inherited_goes_in_the_including_file() {
    let own = |lines: &str| format!("include = 'base.toml'\n{lines}");
    let eat = |line: &str| own(&format!("\n[actions.eat]\n{line}\n"));
    check(&own(""), "actions.eat.weight = 3", &eat("weight = 3"));
    check(
        &own(""),
        "actions.eat.consider.hunger.power = 3",
        &eat("consider.hunger = { power = 3, floor = 0.1 }"),
    );
    check(
        &own(""),
        "-actions.eat.consider.hunger.floor",
        &eat("consider.hunger = { power = 2 }"),
    );
    check(
        &own(""),
        "-actions.eat.consider.hunger",
        &eat("consider.hunger = false"),
    );
    check(
        &eat("timeout = 9"),
        "-actions.eat.timeout",
        &eat("timeout = false"),
    );
    check(&own(""), "-actions.eat.weight", &own(""));
    check(
        &own(""),
        "curves.safe.points.1.0 = 0.5",
        &own("\n[curves]\nsafe = { points = [[0, 1], [0.5, 0]] }\n"),
    );
}

#[test]
fn an_expectation_joins_the_others_however_they_are_written() {
    let mut table = Table::default();
    table.set("never", Value::Text("a".into()));
    let add = |text| {
        Change::Expect(table.clone())
            .apply(text, &mut merge)
            .unwrap()
    };
    assert_eq!(
        add("[actions.a]"),
        "[actions.a]\n\n[[expect]]\nnever = \"a\"\n"
    );
    assert_eq!(add("expect = [{}]\n"), "expect = [{}, { never = \"a\" }]\n");
}
