//! A state machine that switches groups.
//!
//! The machine says which mood a guard is in, by rules that must be exact. Each mood is a group of
//! actions, among which the brain chooses.

use appetite::{Crowd, Moment};
use std::error::Error;
use std::time::Duration;

const GUARD: &str = r#"
    inputs.fatigue = [0, 1]
    groups = { calm = true, wary = false, fighting = false }

    [actions]
    patrol = { groups = ["calm"], consider.fatigue = "falling" }
    doze = { groups = ["calm"], consider.fatigue = "rising" }
    search = { groups = ["wary"] }
    charge = { groups = ["fighting"], consider.fatigue = "falling" }
    call_for_help = { groups = ["fighting"], consider.fatigue = "rising" }
"#;

#[derive(Clone, Copy)]
enum Mood {
    Calm,
    Wary,
    Fighting,
}

impl Mood {
    fn after(self, news: &str) -> Self {
        match (self, news) {
            (Self::Calm, "a noise") | (Self::Fighting, "all quiet") => Self::Wary,
            (Self::Wary, "all quiet") => Self::Calm,
            (_, "a thief") => Self::Fighting,
            _ => self,
        }
    }

    fn group(self) -> &'static str {
        match self {
            Self::Calm => "calm",
            Self::Wary => "wary",
            Self::Fighting => "fighting",
        }
    }
}

fn night(fatigue: f32) -> Result<Vec<String>, Box<dyn Error>> {
    let mut crowd = Crowd::new(0);
    let guard = crowd.add_brain(GUARD.parse()?)?;
    crowd.spawn(1, guard)?;
    crowd.set(1, "fatigue", fatigue)?;

    let mut mood = Mood::Calm;
    let mut story = Vec::new();
    for news in [
        "all quiet",
        "a noise",
        "a noise",
        "a thief",
        "all quiet",
        "all quiet",
    ] {
        // Switches are read at the tick, so a group that goes off and on again interrupts nothing.
        crowd.enable(1, mood.group(), false)?;
        mood = mood.after(news);
        crowd.enable(1, mood.group(), true)?;

        crowd.tick(Duration::from_secs(1))?;
        while let Some(event) = crowd.next_event() {
            if event.moment() == Moment::Start {
                story.push(crowd.name(event.action()).into());
            }
        }
    }
    Ok(story)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("A fresh guard: {}", night(0.1)?.join(", "));
    println!("A tired guard: {}", night(0.9)?.join(", "));
    Ok(())
}

#[test]
fn the_machine_picks_the_mood_and_the_brain_picks_the_action() {
    let story = |fatigue| night(fatigue).unwrap().join(", ");
    assert_eq!(story(0.1), "patrol, search, charge, search, patrol");
    assert_eq!(story(0.9), "doze, search, call_for_help, search, doze");
}
