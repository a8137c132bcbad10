use crate::user::User;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

const GUARD: &str = r#"[inputs]
threat = { range = [0, 20], over = "thief", sum = "distance" }

[targets.thief]
fields.in_view = { lazy = true }
sight = { range = 10, angle = 90, when = "target.in_view" }

[targets.spot]
grid = 2
within = 3
fields.gap = { range = [0, 20], over = "thief", min = "distance" }

[actions.attack]
target = "thief"
when = "seen and threat > 1"

[actions.hide]
target = "spot"
weight = 0.5
consider.gap = { input = "target.gap" }
"#;

const YARD: &str = "map = [40, 40]
agents.guard = { brain = 'guard.toml', at = [0, 0] }
walls.fence = { x = 3, y = [1, 9] }
rays.in_view = 'line_of_sight'
steps = { attack = {}, hide = {} }
[places]
bold = { kind = 'thief', at = [4, 0] }
distant = { kind = 'thief', at = [15, 0] }
behind = { kind = 'thief', at = [-5, 0] }
fenced = { kind = 'thief', at = [6, 4] }
";

fn yard() -> User {
    let files = [
        ("yard.toml", YARD.as_bytes()),
        ("guard.toml", GUARD.as_bytes()),
    ];
    let mut user = User::new(&files, &["yard.toml"]);
    user.wait(0.6);
    user.click("Pause");
    user
}

#[test]
fn it_says_why_each_target_is_not_seen_and_what_a_measure_is_made_of() {
    let mut user = yard();
    for view in ["World", "Timeline"] {
        user.click(view);
        user.sees("It sees bold");
        user.sees("It does not see distant: it is 15.00 away");
        user.sees("It does not see behind: it is 180° off");
        user.sees("It does not see fenced: `target.in_view` does not hold");
        user.sees("threat is 4: 4 from bold.");
        user.sees("hide (spot at -2, -2)");
        user.sees("gap is 6.32: 6.32 from bold.");
        user.sees("squares: up to 0.16");
    }
}

#[test]
fn study_takes_percepts_and_measures_along() {
    let mut user = yard();
    user.click("Study");
    assert_eq!(user.number("threat"), 4.0);
    assert_eq!(user.number("thief.seen"), 1.0);
    assert!((user.number("spot.gap") - 6.32).abs() < 0.01);
    assert_eq!(user.ranking()[0], "attack");
    user.click("Expect this");
    let saved = user.saved();
    assert!(saved.contains("choose = \"attack\""), "{saved}");
    user.click("Expect");
    user.sees("chooses attack: proved");
}

#[test]
fn sight_a_grid_and_a_measure_are_built_from_rows() {
    let brain = "inputs.foes = [0, 9]\n\n[targets.foe]\nwithin = 9\n\n[actions.idle]\n";
    let mut user = User::with_brain(brain);
    user.click("Targets");
    user.enter("foe.grid", "2");
    user.click("foe.plane");
    user.click("xz");
    assert!(user.saved().contains("grid = 2\nplane = \"xz\"\n"));
    user.click("foe.plane");
    user.click("the usual: xy");
    user.enter("foe.grid", "");

    user.click("foe.sight");
    user.enter("foe.sight.angle", "400");
    user.sees("from 0 to 360");
    user.enter("foe.sight.angle", "90");
    user.enter("foe.forget", "12");
    user.enter("foe.hearing", "2");
    user.click("Inputs");
    user.click("foes.over");
    user.harness
        .get_by_role_and_label(Role::Button, "foe")
        .click();
    user.settle();
    user.enter("foes.where", "seen");
    let senses = "within = 9\nsight = { range = 20, angle = 90 }\nforget = 12\nhearing = 2\n";
    let measure = r#"{ range = [0, 9], over = "foe", where = "seen" }"#;
    let wanted = brain.replace("within = 9\n", senses);
    assert_eq!(user.saved(), wanted.replace("[0, 9]", measure));
}
