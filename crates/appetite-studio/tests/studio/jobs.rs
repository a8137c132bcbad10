use crate::user::User;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

const HAULER: &str = r#"[inputs]
stance = { values = ["rest", "work"] }
armed = "flag"

[targets]
crate = { within = 9 }
shelf = { within = 9 }

[actions.haul]
target = "crate"
when = "stance.work"
steps = ["fetch", "carry"]

[actions.idle]
weight = 0.1
when = "armed or stance.rest or stance.work"
"#;

#[test]
fn a_job_is_built_from_rows() {
    let mut user = User::with_brain(HAULER);
    user.click("Steps, needs and partner");
    user.wait(0.5);
    user.click("Add a need");
    user.click("Need shelf");
    user.click("haul.needs.shelf.from");
    user.click("agent");
    user.click("Step 2: carry");
    user.wait(0.5);
    user.click("haul.steps.1.to");
    user.harness
        .get_by_role_and_label(Role::Button, "shelf")
        .click();
    user.settle();
    user.enter("haul.steps.1.exit", "drop");
    user.enter("haul.steps.1.exit.seconds", "2");
    let job = r#"{ name = "carry", to = "shelf", exit = { name = "drop", seconds = 2 } }]
needs.shelf = { from = "agent" }"#;
    assert_eq!(user.saved(), HAULER.replace("\"carry\"]", job));
}

#[test]
fn a_named_value_is_set_shown_and_expected_by_name() {
    let mut user = User::with_brain(HAULER);
    user.sees("stance is rest");
    user.enter("Value of stance", "work");
    assert_eq!(user.ranking()[0], "haul");
    user.click("Expect this");
    assert!(user.saved().contains(r#"stance = "work""#));
    user.click("Expect");
    user.sees("chooses haul: proved");
}

#[test]
fn an_input_changes_its_kind_of_value() {
    let mut user = User::with_brain(HAULER);
    user.click("Inputs");
    user.click("armed.lazy");
    assert!(
        user.saved()
            .contains("armed = { flag = true, lazy = true }")
    );
    user.click("armed.holds");
    user.click("a whole number");
    let whole = "armed = { range = [0, 1], whole = true, lazy = true }";
    assert_eq!(user.saved(), HAULER.replace("armed = \"flag\"", whole));
}

#[test]
fn the_timeline_marks_exit_steps_and_dropped_orders_and_study_keeps_picks() {
    let brain = "targets = { crate = {}, shelf = {} }
        actions.haul = { target = 'crate', needs.shelf = {}, invited = true, exit = 'rest' }
        actions.tidy.needs.shelf = {}";
    let scenario = "agents.porter.brain = 'porter.toml'
        places = { crate = {}, shelf = {} }
        steps = { haul = { seconds = 0.2, uses_up = 'target' }, rest.seconds = 0.2, tidy = {} }
        orders = { haul = {}, again = { action = 'haul', queue = true } }";
    let files = [
        ("depot.toml", scenario.as_bytes()),
        ("porter.toml", brain.as_bytes()),
    ];
    let mut user = User::new(&files, &["depot.toml"]);
    user.wait(1.5);
    user.click("Pause");
    user.click("Study");
    user.sees("tidy wins");
    user.click("Timeline");
    user.sees("agent 0 began an exit step");
    user.sees("agent 0 had an order dropped");
}
