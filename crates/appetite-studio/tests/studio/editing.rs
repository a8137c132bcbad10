use crate::GUARD;
use crate::user::User;
use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

#[test]
fn a_drag_changes_one_point_of_the_file_and_is_one_step_to_undo() {
    let mut user = User::with_brain(GUARD);
    user.click("Curve of threat in flee");
    user.drag(
        user.rect("Point 2").center(),
        user.within("Curve", 0.25, 0.8),
    );
    let dragged = GUARD.replace("[0.5, 0.5]", "[0.25, 0.8]");
    assert_eq!(user.saved(), dragged);
    user.click("Undo");
    assert_eq!(user.saved(), GUARD);
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.saved(), dragged);
}

#[test]
fn points_are_added_and_removed_and_stay_in_order() {
    let mut user = User::with_brain(GUARD);
    user.click("Curve of threat in flee");
    user.wait(1.0);
    user.click_at(user.within("Curve", 0.75, 0.1), PointerButton::Primary, 2);
    user.drag(
        user.rect("Point 2").center(),
        user.within("Curve", 0.9, 0.5),
    );
    user.click_at(user.rect("Point 1").center(), PointerButton::Secondary, 1);
    assert_eq!(
        user.saved(),
        GUARD.replace("[0, 0], [0.5, 0.5]", "[0.75, 0.5], [0.75, 0.1]")
    );
}

#[test]
fn every_shape_has_grips_for_its_parameters() {
    for (preset, grip, shape) in [
        ("Matters only when high", "Bend", "{ power = 0.5 }"),
        ("The more, the better", "Bend", "{ power = 0.5 }"),
        (
            "The less, the better",
            "Bend",
            "{ power = 0.5, invert = true }",
        ),
        (
            "Switches on gently",
            "Midpoint",
            "{ logistic = { steepness = 12, midpoint = 0.25 } }",
        ),
        (
            "Switches on gently",
            "Steepness",
            "{ logistic = { steepness = 8, midpoint = 0.5 } }",
        ),
        (
            "Best in the middle",
            "Center",
            "{ bell = { center = 0.25, width = 0.15 } }",
        ),
        (
            "Best in the middle",
            "Width",
            "{ bell = { center = 0.5, width = 0.25 } }",
        ),
        (
            "Only below a mark",
            "Mark",
            "{ step = 0.25, invert = true }",
        ),
    ] {
        let mut user = User::with_brain(GUARD);
        user.click("Curve of threat in fight");
        user.click("Shape…");
        user.click(preset);
        user.drag(user.rect(grip).center(), user.within("Curve", 0.25, 0.5));
        assert_eq!(user.saved(), GUARD.replace("\"rising\"", shape), "{preset}");
    }
}

#[test]
fn inputs_actions_and_considerations_come_and_go() {
    let mut user = User::with_brain(GUARD);
    user.click("Inputs");
    user.enter("New input", "thirst");
    user.enter("thirst.to", "50");
    user.click("Actions");
    user.enter("New action", "drink");
    user.click("Add a consideration");
    user.click("Consider thirst");
    user.enter("drink.weight", "1,5");
    user.enter("Value of thirst", "25");
    user.sees("drink scores 0.750");
    let grown = GUARD.replace("enemy is\n", "enemy is\nthirst = [0, 50]\n");
    assert_eq!(
        user.saved(),
        grown + "\n[actions.drink]\nweight = 1.5\nconsider.thirst = \"rising\"\n"
    );

    user.click("Remove the consideration thirst");
    user.sees("drink scores 1.500");
    user.click("Remove the action drink");
    user.click("Inputs");
    user.click("Remove the input thirst");
    assert_eq!(user.saved(), GUARD);
}

#[test]
fn a_field_that_is_left_empty_takes_its_key_out() {
    let mut user = User::with_brain(GUARD);
    user.click("Edit flee");
    user.enter("flee.when", "");
    assert_eq!(user.saved(), GUARD.replace("when = \"health < 30\"\n", ""));
}

#[test]
fn settings_are_changed_by_slider_and_list() {
    let mut user = User::with_brain(GUARD);
    user.click("Settings");
    user.click("Slider for variety");
    user.click("combine");
    user.click("min");
    assert!(
        user.saved()
            .ends_with("\n[decide]\nvariety = 0.5\ncombine = \"min\"\n")
    );
}

#[test]
fn a_change_to_an_inherited_value_goes_in_the_including_file() {
    let own = "include = 'base.toml'\n";
    let files = [
        ("base.toml", GUARD.as_bytes()),
        ("guard.toml", own.as_bytes()),
    ];
    let mut user = User::new(&files, &["guard.toml"]);
    user.enter("fight.health.power", "3");
    assert_eq!(
        user.saved(),
        format!("{own}\n[actions.fight]\nconsider.health = {{ power = 3 }}\n")
    );
    assert_eq!(user.read("base.toml"), GUARD);

    user.write("base.toml", GUARD.replace("0.25", "0.125"));
    user.sees("patrol scores 0.125");
}

#[test]
fn errors_and_warnings_stand_on_their_rows() {
    let mut user = User::with_brain(GUARD);
    user.click("Edit flee");
    user.enter("flee.when", "helth < 30");
    let error = user.rect(&user.sees("Did you mean"));
    assert!(
        user.rect("flee.when").bottom() < error.top()
            && error.bottom() < user.rect("flee.require").top()
    );
    user.sees("1 error");
    user.sees("This is the last version that had none");
    assert_eq!(user.ranking().len(), 3);

    user.enter("flee.when", "health < 0");
    user.sees_no("error");
    user.sees("2 warnings");
    user.sees("`health < 0` never holds");
    let warning = user.rect("`flee` never wins within the declared ranges: it can never start");
    assert!(warning.top() > user.rect("Edit flee").bottom());
}

#[test]
fn one_click_makes_an_expectation_that_guards_the_choice() {
    let mut user = User::with_brain(GUARD);
    user.enter("Value of health", "80");
    user.enter("Value of threat", "0.5");
    user.click("Expect this");
    user.sees("chooses fight: proved");
    let added = "\n[[expect]]\nname = \"chooses fight\"\ngiven = { health = [80, 100], threat = [0.5, 1] }\nchoose = \"fight\"\n";
    assert_eq!(user.saved(), format!("{GUARD}{added}"));

    user.enter("0.given.health.from", "60");
    user.sees("chooses fight: fails");
    user.click("Show patrol in chooses fight");
    assert_eq!(user.ranking()[0], "patrol");
    user.click("Remove the expectation chooses fight");
    assert_eq!(user.saved(), GUARD);
}

const MELEE: &str = r#"targets.enemy.within = 30
curves.near = { range = [6, 1] }
curves.far = { power = 2 }

[actions.melee]
target = "enemy"
consider.distance = { range = [6, 1] }
"#;

#[test]
fn a_shape_does_what_its_name_says_whichever_way_the_range_ran() {
    let by_name = MELEE.replace("distance = { range = [6, 1] }", "distance = \"near\"");
    let upward = MELEE.replace(
        "distance = { range = [6, 1] }",
        "distance = { range = [1, 6] }",
    );
    for (brain, shape, score_at_2) in [
        (MELEE, "The less, the better", "0.800"),
        (MELEE, "The more, the better", "0.200"),
        (MELEE, "Only below a mark", "1.000"),
        (MELEE, "This brain's “far”", "0.040"),
        (&by_name, "The less, the better", "0.800"),
        (&upward, "This brain's “near”", "0.800"),
    ] {
        let mut user = User::with_brain(brain);
        user.enter("Value of enemy.distance", "2");
        user.click("Curve of distance in melee");
        user.click("Shape…");
        // The brain's own curves are below the part of the menu that is in view.
        user.harness.get_by_label(shape).click_accesskit();
        user.settle();
        user.sees(&format!("melee scores {score_at_2}"));
    }
}

#[test]
fn a_reversed_range_is_plotted_and_dragged_from_low_to_high() {
    let stepped = |mark| MELEE.replace("distance = { ", &format!("distance = {{ step = {mark}, "));
    let mut user = User::with_brain(&stepped("0.2"));
    user.click("Curve of distance in melee");
    let mark = user.rect("Mark").center();
    assert!((mark.x - user.within("Curve", 0.8, 0.5).x).abs() < 1.0);
    user.drag(mark, user.within("Curve", 0.25, 0.5));
    assert_eq!(user.saved(), stepped("0.75"));
}

#[test]
fn an_inherited_expectation_is_proved_and_can_be_waived_and_restored() {
    let base = format!("{GUARD}[[expect]]\nname = 'calm'\ngiven.threat = 0\nchoose = 'patrol'\n");
    let layer = "# Restless.\ninclude = 'base.toml'\n\n[actions.pace]\nweight = 0.5\n";
    let files = [
        ("base.toml", base.as_bytes()),
        ("guard.toml", layer.as_bytes()),
    ];
    let mut user = User::new(&files, &["guard.toml"]);
    user.click("Expect this");
    user.sees("chooses pace: proved");
    user.click("Remove the expectation chooses pace");
    user.sees("calm: fails");
    user.sees("It comes from base.toml");
    user.click("Waive calm");
    user.sees("calm: waived");
    assert_eq!(
        user.saved(),
        layer.replace("toml'\n", "toml'\nwaive = [\"calm\"]\n")
    );
    user.click("Restore calm");
    user.sees("calm: fails");
    assert_eq!(user.saved(), layer);
    assert_eq!(user.read("base.toml"), base);
}
