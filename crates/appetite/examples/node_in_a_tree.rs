//! Appetite as one node of a behaviour tree.
//!
//! The tree gives a duel its shape: draw, fight until the foe falls, sheathe. Which move to make
//! is a matter of degree, so that node asks a brain. It needs no crowd.

use appetite::Brain;
use bonsai_bt::{Action, ActionArgs, BT, Event, RUNNING, Sequence, Success, UpdateArgs};
use std::error::Error;

const DUELLIST: &str = r#"
    inputs = { stamina = [0, 10], foe_health = [0, 10] }

    [actions.lunge]
    consider.stamina = "rising"

    [actions.rest]
    weight = 0.4

    [actions.finish_off]
    consider.foe_health = { range = [3, 2] }
"#;

#[derive(Clone)]
enum Node {
    Say(&'static str),
    Fight,
}

struct Duel {
    stamina: f32,
    foe_health: f32,
    story: Vec<String>,
}

impl Duel {
    fn make_a_move(&mut self, brain: &Brain) {
        let inputs = [("stamina", self.stamina), ("foe_health", self.foe_health)];
        let choice = brain.decide(inputs).expect("the brain has these inputs");
        let action = choice.expect("it can always rest").action;
        let (effort, damage) = match action.as_str() {
            "lunge" => (4.0, 3.0),
            "finish_off" => (0.0, 2.0),
            _ => (-5.0, 0.0),
        };
        self.stamina -= effort;
        self.foe_health -= damage;
        self.story.push(action);
    }
}

fn duel() -> Result<Vec<String>, Box<dyn Error>> {
    let brain = Brain::parse(DUELLIST)?;
    let nodes = [Node::Say("draw"), Node::Fight, Node::Say("sheathe")];
    let duel = Duel {
        stamina: 10.0,
        foe_health: 10.0,
        story: Vec::new(),
    };
    let mut tree = BT::new(Sequence(nodes.map(Action).into()), duel);

    let second = Event::from(UpdateArgs { dt: 1.0 });
    while !tree.is_finished() {
        tree.tick(
            &second,
            &mut |node: ActionArgs<_, Node>, duel: &mut Duel| match node.action {
                Node::Say(word) => {
                    duel.story.push(word.to_string());
                    (Success, node.dt)
                }
                Node::Fight if duel.foe_health <= 0.0 => (Success, node.dt),
                Node::Fight => {
                    duel.make_a_move(&brain);
                    RUNNING
                }
            },
        );
    }
    Ok(tree.into_inner().story)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", duel()?.join(", "));
    Ok(())
}

#[test]
fn the_tree_frames_the_fight_and_the_brain_picks_the_moves() {
    let story = duel().unwrap().join(", ");
    assert_eq!(
        story,
        "draw, lunge, lunge, rest, lunge, finish_off, sheathe"
    );
}
