use crate::GUARD;
use crate::user::User;
use egui::{Key, Modifiers};

const EXPECTED: &str = r#"
[[expect]]
name = "calm"
given.threat = 0
choose = "patrol"

[[expect]]
name = "bold"
given = { health = [40, 100], threat = [0.8, 1] }   # in a real fight
choose = "fight"
"#;

#[test]
fn the_overview_has_every_verdict_and_leads_to_a_counterexample() {
    let mut user = User::with_brain(&format!("{GUARD}{EXPECTED}"));
    user.click("1 of 2 expectations proved");
    user.sees("calm: proved");
    user.sees("bold: fails");
    user.sees("health 40 to 100, threat 0.8 to 1");
    user.click("Hide those that are proved");
    user.sees_no("Expectation calm");
    user.click("Show patrol in bold");
    assert_eq!(user.ranking()[0], "patrol");
    assert!(user.number("health") >= 40.0 && user.number("threat") >= 0.8);
}

#[test]
fn a_region_is_dragged_until_it_is_proved_as_one_step() {
    let brain = format!("{GUARD}{EXPECTED}");
    let mut user = User::with_brain(&brain);
    user.click("Expectations");
    user.click("Expectation bold");
    let slider = "Range of 1.given.health";
    user.drag(user.within(slider, 0.4, 0.5), user.within(slider, 0.7, 0.5));
    user.sees("bold: proved");
    assert_eq!(user.saved(), brain.replace("[40, 100]", "[70, 100]"));
    user.click("Undo");
    assert_eq!(user.saved(), brain);
}

#[test]
fn an_expectation_is_written_from_nothing() {
    let brain = "inputs = { mood.values = ['calm', 'wary', 'mad'], wet = 'flag' }
targets.food = { within = 20, fields.size = [0, 5] }
actions.eat = { target = 'food', consider.distance = 'falling' }
actions.idle.weight = 0.25
";
    let mut user = User::with_brain(brain);
    user.click("Expectations");
    user.click("New expectation");
    user.enter("0.name", "eats what is near");
    for name in ["mood", "wet", "food"] {
        user.click("Add a value or a target");
        user.click(name);
    }
    user.click("Add a value of food");
    user.click("distance");
    user.click("Leave out wet");
    for (list, name) in [("0.given.mood", "mad"), ("0.choose", "eat")] {
        user.click(list);
        user.click(&format!("{name} in {list}"));
        user.press(Modifiers::NONE, Key::Escape);
    }
    user.sees("eats what is near: fails");
    user.enter("0.given.food.distance.to", "10");
    user.sees("eats what is near: proved");
    let added = r#"
[[expect]]
name = "eats what is near"
given.mood = ["calm", "mad"]
given.food = { distance = [0, 10] }
choose = "eat"
"#;
    assert_eq!(user.saved(), format!("{brain}{added}"));
}
