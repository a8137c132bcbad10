//! `appetite map`.

use crate::{Folder, Said, assert_has};

/// `eat` has the right half, `sleep` the top quarter over that, and nothing has the rest.
const QUARTERS: &str = r#"
    inputs = { hunger = [0, 100], fatigue = [0, 100], money = { default = 0.5 } }
    actions.eat = { consider.hunger = "rising", threshold = 0.5 }
    actions.sleep = { when = "fatigue > 75", priority = 1 }
"#;

fn with(brain: &str) -> Folder {
    let folder = Folder::new();
    folder.write("brain.toml", brain);
    folder
}

fn rows(out: &str) -> Vec<&str> {
    let rows = out.lines().filter_map(|line| line.split_once(['│', '┤']));
    rows.map(|(_, cells)| cells).collect()
}

fn row(runs: &[(&str, usize)]) -> String {
    String::from_iter(runs.iter().map(|(letter, count)| letter.repeat(*count)))
}

#[test]
fn a_pipe_gets_letters_with_shares_and_what_was_held() {
    let out = with(QUARTERS).run("map brain.toml hunger fatigue", 0).out;
    let mut wanted = vec![row(&[("s", 60)]); 5];
    wanted.extend(vec![row(&[("·", 30), ("e", 30)]); 15]);
    assert_eq!(rows(&out), wanted);
    assert_has(
        &out,
        "···  (nothing)  37.5%\n  eee  eat        37.5%\n  sss  sleep      25.0%",
    );
    assert_has(&out, "Held fixed: money=0.5.");
    assert!(!out.contains('\x1b'));
}

#[test]
fn a_terminal_gets_each_actions_own_color() {
    for color in ["#f00", "Red"] {
        let folder = with(&QUARTERS.replace("priority = 1", &format!("meta.color = '{color}'")));
        let mut command = folder.command("map brain.toml hunger fatigue");
        let out = Said::by(command.env("CLICOLOR_FORCE", "1"), 0).out;
        assert_has(&out, "\x1b[48;5;196msss");
    }
}

#[test]
fn the_flags_of_decide_apply() {
    let out = with(QUARTERS)
        .run(
            "map brain.toml hunger fatigue --disable sleep --running eat",
            0,
        )
        .out;
    // With its commitment, it goes on down to 0.5 / 1.25.
    assert_eq!(rows(&out), vec![row(&[("·", 24), ("e", 36)]); 20]);
    assert_has(&out, "sleep off, running eat");
}

#[test]
fn a_targets_distance_and_fields_are_axes() {
    let arguments = "map forager.toml food.distance food:7.quality --set hunger=40 --target food:7";
    let out = Folder::new().run(arguments, 0).out;
    // In the top row, 0.4 × (1 - distance / 20) × 0.975 > 0.1 up to 74.4% of the way.
    assert_eq!(rows(&out)[0], row(&[("e", 45), ("i", 15)]));
    assert_eq!(rows(&out)[19], row(&[("i", 60)]));
    assert_has(&out, " 20  food.distance\n");
}

#[test]
fn actions_that_lack_a_target_get_a_hint() {
    let folder = with("include = 'forager.toml'\ninputs.fatigue = [0, 1]");
    let out = folder.run("map brain.toml hunger fatigue", 0).out;
    assert_has(
        &out,
        "Out for want of a target: eat.\nTo bring them in, add `--target food:1`.",
    );
}

#[test]
fn a_flag_gets_half_of_its_axis_for_each_value() {
    let folder = with(
        "inputs = { armed = {}, cornered = {} }
         actions.fight.when = 'armed and cornered'
         actions.run.weight = 0.5",
    );
    let out = folder.run("map brain.toml armed cornered", 0).out;
    assert_has(&out, "fight  25.0%");
    assert_has(&out, "false ┤");
}

#[test]
fn a_draw_is_marked_over_what_ranks_first_whatever_the_seed() {
    let folder = with(
        "decide.variety = 0.5
         inputs = { x = {}, y = {} }
         actions.read.consider.x = 'rising'
         actions.knit.weight = 0.4",
    );
    for seed in 0..3 {
        let out = folder
            .run(&format!("map brain.toml x y --seed {seed}"), 0)
            .out;
        assert_eq!(
            rows(&out)[0],
            row(&[("k", 12), ("K", 12), ("R", 24), ("r", 12)])
        );
        assert_has(&out, "Capitals, on 60.0% of the map");
    }
    folder.run("map brain.toml x y -o map.svg", 0);
    assert_has(
        &folder.read("map.svg"),
        r#"d="M56 0h168v200h-168z"/></clipPath>"#,
    );
}

#[test]
fn a_picture_merges_cells_and_checks_colors() {
    let brain = QUARTERS
        .replace("threshold = 0.5", "threshold = 0.5, meta.color = '#12aB3c'")
        .replace(
            "priority = 1",
            r#"priority = 1, meta.color = 'red" onload="x'"#,
        );
    let folder = with(&brain);
    let out = folder
        .run("map brain.toml hunger fatigue -o map.svg", 0)
        .out;
    let svg = folder.read("map.svg");
    assert_has(
        &svg,
        r##"<path fill="#12ab3c" d="M140 50h140v150h-140z"><title>eat<"##,
    );
    assert_has(
        &svg,
        r##"<path fill="#0072b2" d="M0 0h280v50h-280z"><title>sleep<"##,
    );
    assert_has(&out, "The meta.color of sleep is ignored");
    assert!(!svg.contains("onload"));
}

#[test]
fn names_stay_text() {
    let folder = with(
        r#"name = "<i>"
           inputs = { x = {}, y = {} }
           actions."<b>&\u001b[2J\uffff" = {}"#,
    );
    assert_has(&folder.run("map brain.toml x y", 0).out, r"<b>&\u{1b}[2J");
    folder.run("map brain.toml x y -o map.svg", 0);
    let svg = folder.read("map.svg");
    assert_has(&svg, r"&lt;b&gt;&amp;\u{1b}[2J\u{ffff}");
    assert!(!svg.contains("<i>") && !svg.contains("<b>") && !svg.contains('\x1b'));
}

#[test]
fn more_winners_than_letters_are_counted_together() {
    let action = |n| format!("actions.a{n}.when = 'x < {}'\n", n + 1);
    let actions = String::from_iter((0..30).map(action));
    let folder = with(&format!("inputs = {{ x = [0, 30], y = {{}} }}\n{actions}"));
    assert_has(
        &folder.run("map brain.toml x y", 0).out,
        "###  4 more  13.3%",
    );
    folder.run("map brain.toml x y -o map.svg", 0);
    assert_has(&folder.read("map.svg"), ">15 more<");
}

#[test]
fn a_large_brain_gets_fewer_cells() {
    let inputs = String::from_iter((0..1024).map(|n| format!("inputs.i{n} = {{}}\n")));
    let out = with(&format!("{inputs}actions.wait = {{}}"))
        .run("map brain.toml i0 i1", 0)
        .out;
    assert!(rows(&out).len() < 20);
    assert_has(&out, "the effort allows only");
}

#[test]
fn mistakes_say_how_to_mend_them() {
    let folder = Folder::new();
    for (arguments, status, message) in [
        ("hungre hunger", 1, "did you mean `hunger`?"),
        ("hunger hunger", 1, "both axes are `hunger`"),
        (
            "food.quality food:1.quality --target food:1",
            1,
            "both axes",
        ),
        ("hunger distance", 1, "write `food.distance`"),
        (
            "hunger food:3.distance --target food:1",
            1,
            "add `--target food:3`",
        ),
        ("hunger fod.distance", 1, "did you mean `food`?"),
        (
            "hunger food.qualty --target food:1",
            1,
            "did you mean `quality`?",
        ),
        (
            "hunger food.quality --target food:4 --target food:5",
            1,
            "as in `food:4.distance`",
        ),
        (
            "hunger food.quality --target food:1 -o no/map.svg",
            1,
            "cannot write no/map.svg",
        ),
        (
            "hunger food.quality --target food:1 -o forager.toml",
            2,
            "ends in `.svg`",
        ),
    ] {
        let said = folder.run(&format!("map forager.toml {arguments}"), status);
        assert_has(&said.errors, message);
    }
}
