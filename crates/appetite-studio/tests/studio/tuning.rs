use crate::GUARD;
use crate::user::User;
use egui::PointerButton;
use egui_kittest::kittest::{NodeT, Queryable};

const CAT: &str = "inputs.tired = [0, 100]

[actions.rest]
consider.tired = 'rising'
until = 'tired <= 0'
hold = true

[actions.play]
weight = 0.2   # cats like it
";
const HOUSE: &str = "seconds = 120
tick = 0.5
agents.cat = { brain = 'cat.toml', count = 2 }
inputs.tired = { start = [0, 10], per_second = 1 }
steps = { rest = { per_second.tired = -5 }, play = {} }
";

fn house(more: &str) -> User {
    let scenario = format!("{HOUSE}{more}");
    let files = [
        ("house.toml", scenario.as_bytes()),
        ("cat.toml", CAT.as_bytes()),
    ];
    User::new(&files, &["house.toml"])
}

fn wrong_guard() -> User {
    let mut user = User::with_brain(GUARD);
    user.enter("Value of health", "60");
    user.enter("Value of threat", "0.5");
    assert_eq!(user.ranking()[0], "patrol");
    user.click("Should have chosen…");
    user.click("Should have chosen fight");
    user.sees("fight rather than patrol: fails");
    user
}

#[test]
fn a_wrong_choice_is_mended_after_the_proposal_is_seen_as_one_step() {
    let mut user = wrong_guard();
    let expected = user.saved();
    user.click("Tune");
    user.sees("With it, 1 of 1 expectation proved. Without it, 0.");
    user.sees("for “fight rather than patrol”");
    let line = user.sees("+ ")["+ ".len()..].to_owned();
    user.sees("0 of 1 expectation proved");

    user.click("Apply");
    user.sees("fight rather than patrol: proved");
    let tuned = user.saved();
    assert!(
        tuned.contains(&line) && tuned.contains("# bold only when whole"),
        "{line} in {tuned}"
    );
    user.click("Brain");
    assert_eq!(user.ranking()[0], "fight");
    user.click("Undo");
    assert_eq!(user.saved(), expected);
}

#[test]
fn a_proposal_can_be_discarded_and_is_not_applied_to_a_changed_file() {
    let mut user = wrong_guard();
    let expected = user.saved();
    user.click("Tune");
    user.click("Discard");
    user.sees_no("unsaved");
    user.click("Tune");
    user.write("guard.toml", expected.replace("0.25", "0.5"));
    user.sees("A file has changed since");
    user.sees_no("Apply");
    user.click("Tune again");
    user.click("Apply");
    user.sees("1 of 1 expectation proved");
}

#[test]
fn an_action_that_is_to_be_left_alone_is_not_tuned() {
    for (kept, tuned) in [("patrol", "fight"), ("fight", "patrol")] {
        let mut user = wrong_guard();
        user.click(&format!("Edit {kept}"));
        user.click("Tune must leave this action alone");
        user.click("Expectations");
        user.click("Tune");
        user.sees(&format!("[actions.{tuned}]"));
        user.sees_no(&format!("[actions.{kept}]"));
    }
}

#[test]
fn a_contradiction_is_shown() {
    let both = "[[expect]]\nname = 'yes'\ngiven.threat = 0\nchoose = 'patrol'\n[[expect]]\nname = 'no'\ngiven.health = 50\nnever = 'patrol'\n";
    let mut user = User::with_brain(&format!("{GUARD}{both}"));
    user.click("Expectations");
    user.click("Tune");
    user.click("Show the situation");
    assert_eq!([user.number("threat"), user.number("health")], [0.0, 50.0]);
}

#[test]
fn a_moment_of_the_past_is_found_and_mended() {
    let mut user = house("");
    user.click("Speed");
    user.click("100×");
    user.wait(0.6);
    user.click("Pause");
    user.click("Timeline");
    user.enter("Find in the run", "tird > 15");
    user.sees("did you mean `tired`");
    user.enter("Find in the run", "tired > 15 and doing.play");
    user.click(&user.sees("Found "));
    user.click(&user.sees("agent 1, for "));
    user.sees("Agent 1");
    user.click("Should have chosen…");
    user.click("Should have chosen rest");
    user.click("Tune");
    user.click("Apply");
    user.click("Timeline");
    user.sees("The edited brain would have chosen rest, not play");
}

#[test]
fn a_share_is_expected_from_its_row_and_judged_on_every_seed() {
    let mut user = house("");
    user.click("Expectations");
    user.click("What must happen in the world");
    user.click("Expect a share of rest");
    user.sees("time for rest: holds");
    user.enter("0.share.rest.to", "0.9");
    user.enter("0.share.rest.from", "0.8");
    user.sees("time for rest: fails");
    user.sees("met on 0 of 20 seeds, and needs 18");
    user.click("Save");
    let added = "\n[[expect]]\nname = \"time for rest\"\nshare = { rest = [0.8, 0.9] }\n";
    assert_eq!(user.read("house.toml"), format!("{HOUSE}{added}"));

    user.click_at(
        user.within("Seeds of share.rest in time for rest", 0.1, 0.02),
        PointerButton::Primary,
        1,
    );
    user.sees("Time 0:00");
    let seed = user
        .harness
        .get_by_label("Seed")
        .accesskit_node()
        .numeric_value();
    assert!(seed > Some(10.0));
}

#[test]
fn a_scenario_is_tuned_until_it_holds() {
    let mut user = house("[[expect]]\nname = 'never worn out'\ninput.tired = [0, 15]\n");
    user.click("Expectations");
    user.click("What must happen in the world");
    user.sees("never worn out: fails");
    user.click("Tune");
    user.sees("With it, 1 of 1 expectation met");
    user.click("Apply");
    user.sees("never worn out: holds");
    user.click("Undo");
    user.sees("never worn out: fails");
    user.sees_no("unsaved");
}

#[test]
fn a_search_runs_in_the_background_and_can_be_cancelled() {
    let scenario = HOUSE
        .replace("120", "20000")
        .replace("count = 2", "count = 50")
        + "[[expect]]\nshare.rest = [0.9, 1]\n";
    let files = [
        ("house.toml", scenario.as_bytes()),
        ("cat.toml", CAT.as_bytes()),
    ];
    let mut user = User::new(&files, &["house.toml"]);
    user.waits.set(false);
    user.click("Expectations");
    user.click("What must happen in the world");
    user.click("Tune");
    user.click("Brain");
    user.click(&user.sees("Tuning: "));
    user.click("Cancel");
    user.click("Brain");
    user.waits.set(true);
    user.settle();
    user.sees_no("Tuning");
    user.sees_no("unsaved");
}
