use crate::user::User;
use appetite::{Brain, Crowd};
use egui::PointerButton;
use std::fs::{self, File};
use std::time::Duration;

const BRAIN: &str = "name = 'guard'
decide = { interval = 0, commitment = 1 }
inputs.threat = [0, 1]
actions.flee.consider.threat = 'rising'
actions.patrol.weight = 0.5
";

/// A game in which agent 1 is calm, and agent 2 meets these threats, one a tick.
fn recording(threats: &[f32], tick: f32) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut crowd = Crowd::new(0);
    let guard = crowd.add_brain(Brain::parse(BRAIN).unwrap()).unwrap();
    (1..=2).for_each(|agent| crowd.spawn(agent, guard).unwrap());
    crowd.start_recording(File::create(file.path()).unwrap());
    for &threat in threats {
        crowd.set(2, "threat", threat).unwrap();
        crowd
            .tick(Duration::from_millis((tick * 1000.0) as u64))
            .unwrap();
        crowd.drain_events().for_each(drop);
    }
    crowd.stop_recording().unwrap();
    fs::read_to_string(file.path()).unwrap()
}

/// Five seconds, with a fright at 1.25 s that is over at once.
fn fright() -> String {
    let mut threats = [0.25; 20];
    threats[4] = 0.75;
    recording(&threats, 0.25)
}

fn watching(text: &str) -> User {
    User::new(&[("game.jsonl", text.as_bytes())], &["game.jsonl"])
}

#[test]
fn a_dither_is_marked_and_explained() {
    let mut user = watching(&fright());
    user.sees("Row of agent 1, with 0 dithers");
    user.click("Only those who dither (1 time)");
    user.sees_no("Row of agent 1");
    user.click("Row of agent 2, with 1 dither");
    user.click("Previous dither");
    user.sees("At 0:01.50 it took a turn, and came out doing patrol");
    user.sees("patrol wins on score: 0.500 against 0.250 for flee");
    user.click("Previous choice");
    user.sees("flee wins on score: 0.750 against 0.500 for patrol");
    user.click("Step back");
    user.sees("At 0:01.00");
    user.click("Step");
    user.sees("At 0:01.25");
}

#[test]
fn it_shows_what_the_edited_brain_would_have_done() {
    let files = [
        ("game.jsonl", fright().into_bytes()),
        ("guard.toml", BRAIN.into()),
    ];
    let mut user = User::new(
        &files.each_ref().map(|(name, bytes)| (*name, &bytes[..])),
        &["guard.toml", "game.jsonl"],
    );
    user.click("Row of agent 2, with 1 dither");
    user.click_at(user.within("Ruler", 0.22, 0.5), PointerButton::Primary, 1);
    user.sees("At 0:01.25");
    user.sees_no("The edited brain");
    user.click("Edit patrol");
    user.enter("patrol.weight", "0.8");
    user.sees("The edited brain would have chosen patrol, not flee.");
    assert_eq!(user.ranking(), ["flee", "patrol"]);
    user.click("With the edited brain");
    assert_eq!(user.ranking(), ["patrol", "flee"]);
    user.click("Step");
    user.sees("The edited brain would also have chosen patrol.");
    assert_eq!(user.saved(), BRAIN.replace("0.5", "0.8"));
}

#[test]
fn a_recording_is_followed_as_it_appears_grows_and_is_begun_anew() {
    let mut user = User::new(&[], &["game.jsonl"]);
    let text = fright();
    user.sees("no such file yet");
    let (_, last_tick) = text.trim_end().rsplit_once('\n').unwrap();
    user.write("game.jsonl", &text[..text.len() - last_tick.len() / 2]);
    user.sees("Time 0:04.75");
    user.sees_no("cannot be read");
    user.write("game.jsonl", &text);
    user.sees("Time 0:05.00");
    user.write("game.jsonl", recording(&[0.75; 200], 0.25));
    user.sees("Time 0:50.00");
    user.sees("Row of agent 2, with 0 dithers");

    user.write("game.jsonl", text.replace("weight = 0.5", "weight = 0.6"));
    user.sees_no("The edited brain");
    user.click("Brain");
    user.sees("patrol scores 0.600");
}

#[test]
fn a_broken_recording_is_shown_as_far_as_it_goes() {
    let mut lines = Vec::from_iter(fright().lines().map(str::to_owned));
    lines[9] = "{\"do\": \"tikc\"}".into();
    let mut user = watching(&lines.join("\n"));
    user.sees("It cannot be read past line 10: there is no command `tikc`");
    assert_eq!(user.ranking(), ["patrol", "flee"]);
    user.write("game.jsonl", fright());
    user.sees("Time 0:05.00");

    user.write("game.jsonl", fright().replace("0.75}", "0.1}"));
    user.sees("From 0:01.25 on, the rerun parts from the recording");
    user.write(
        "game.jsonl",
        Vec::from_iter(fright().encode_utf16().flat_map(u16::to_le_bytes)),
    );
    user.sees("plain UTF-8");
    user.write(
        "game.jsonl",
        format!("\u{feff}{}", fright().replace('\n', "\r\n")),
    );
    user.sees("Time 0:05.00");
}

#[test]
fn ticks_of_no_length_can_be_told_apart() {
    let mut user = watching(&recording(&[0.25, 0.75, 0.25], 0.0));
    user.click("Row of agent 2, with 1 dither");
    user.click("Follow");
    assert_eq!(user.ranking()[0], "patrol");
    user.click("Step back");
    assert_eq!(user.ranking()[0], "flee");
}

#[test]
fn a_live_run_is_scrubbed_back_and_then_goes_on() {
    let mut user = User::new(&[], &[]);
    user.wait(1.0);
    user.click("Pause");
    user.enter("Value of threat", "1");
    user.click("Play");
    user.wait(1.0);
    user.click("Timeline");
    assert_eq!(user.ranking()[0], "flee");
    user.drag(
        user.within("Ruler", 0.1, 0.5),
        user.within("Ruler", 0.03, 0.5),
    );
    user.sees("At 0:00.50");
    user.sees("villager 0: work");
    user.click("Study");
    assert!(user.number("workplace.claimants") >= 1.0);
    user.click("Timeline");
    user.sees("At 0:00.50");
    user.click("Zoom in");
    user.click("Play");
    user.wait(4.0);
    user.sees("Time 0:04");
}
