//! A behaviour tree as one action.
//!
//! The brain says whether to cook, and a tree says how. Each run gets a fresh clone of the tree, so
//! a cook who is called away starts over.

use appetite::behavior::{Act, Behavior, Director};
use appetite::{Crowd, Reason};
use bonsai_bt::{Action, ActionArgs, BT, Event, Sequence, Status, UpdateArgs, Wait};
use std::error::Error;
use std::time::Duration;

const COOK: &str = r#"
    inputs.doorbell = [0, 1]
    actions.cook = {}
    actions.answer = { when = "doorbell", priority = 1 }
"#;

type Story = Vec<&'static str>;

#[derive(Clone)]
struct Tree(BT<&'static str, ()>);

impl Behavior<Story> for Tree {
    fn update(&mut self, story: &mut Story, act: &mut Act) {
        let frame = Event::from(UpdateArgs {
            dt: act.dt().as_secs_f64(),
        });
        let mut perform = |leaf: ActionArgs<_, &'static str>, _: &mut ()| {
            story.push(leaf.action);
            (Status::Success, leaf.dt)
        };
        match self.0.tick(&frame, &mut perform) {
            Some((Status::Success, _)) => act.done(),
            Some((Status::Failure, _)) => act.fail(),
            _ => {}
        }
    }

    fn end(&mut self, story: &mut Story, _: &mut Act, reason: Reason) {
        story.push(reason.name());
    }
}

fn evening() -> Result<Story, Box<dyn Error>> {
    let mut crowd = Crowd::new(0);
    let cook = crowd.add_brain(COOK.parse()?)?;
    crowd.spawn(1, cook)?;

    let recipe = Sequence(vec![Action("chop"), Wait(3.0), Action("serve")]);
    let mut director = Director::new();
    director.add_behavior(&mut crowd, 1, "cook", Tree(BT::new(recipe, ())))?;
    director.add_behavior(
        &mut crowd,
        1,
        "answer",
        |story: &mut Story, act: &mut Act| {
            story.push("open the door");
            act.done();
        },
    )?;

    let mut story = Story::new();
    for second in 0..6 {
        crowd.set(1, "doorbell", f32::from(second == 2))?;
        director.frame(&mut crowd, &mut story, Duration::from_secs(1))?;
    }
    Ok(story)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", evening()?.join(", "));
    Ok(())
}

#[test]
fn the_doorbell_cuts_the_tree_short_and_it_starts_over() {
    let story = evening().unwrap().join(", ");
    assert_eq!(story, "chop, outscored, open the door, chop, serve, done");
}
