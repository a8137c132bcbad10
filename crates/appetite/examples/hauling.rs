//! Hauling: one action that needs two targets.
//!
//! The brain picks a crate, and the behaviour claims a shelf for it, so that no other hauler heads
//! there. A crate that is picked up is no longer a target, so the step that carries it is `detached`.

use appetite::behavior::{Act, Behavior, Director};
use appetite::{AgentId, Crowd, Error, Target, TargetId};
use std::collections::BTreeMap;
use std::time::Duration;

const HAULER: &str = r#"
    targets.crate = { capacity = 1, within = 50 }
    targets.shelf = { capacity = 1 }

    [actions.haul]
    target = "crate"
    consider.distance = "falling"
    steps = ["fetch", { name = "carry", detached = true }]
"#;

/// Each shelf that was filled, and with which crate.
type Stock = BTreeMap<u64, u64>;

#[derive(Clone, Default)]
struct Haul {
    shelf: Option<TargetId>,
}

impl Behavior<Stock> for Haul {
    fn start(&mut self, _: &mut Stock, act: &mut Act) {
        let hauler = act.agent();
        self.shelf = claim_a_shelf(act.crowd(), hauler).expect("the brain has shelves");
        if self.shelf.is_none() {
            act.fail();
        }
    }

    fn update(&mut self, stock: &mut Stock, act: &mut Act) {
        // A wait stands in for each walk.
        if act.step_elapsed() >= Duration::from_secs(2)
            && let Some((load, shelf)) = act.target().zip(self.shelf)
        {
            let (kind, taken) = match act.step() {
                "fetch" => ("crate", load),
                _ => {
                    stock.insert(shelf.get(), load.get());
                    ("shelf", shelf)
                }
            };
            act.crowd()
                .remove_target(kind, taken)
                .expect("the brain has both kinds");
            act.done();
        }
    }
}

/// The claim goes when the action ends, however it ends.
fn claim_a_shelf(crowd: &mut Crowd, hauler: AgentId) -> Result<Option<TargetId>, Error> {
    let Some(&(shelf, _)) = crowd.agent(hauler)?.nearest("shelf", 1)?.first() else {
        return Ok(None);
    };
    crowd.claim(hauler, "shelf", shelf)?;
    Ok(Some(shelf))
}

/// Gives the stock, and how many crates are left on the floor.
fn shift(crates: u64, shelves: u64) -> Result<(Stock, usize), Box<dyn std::error::Error>> {
    let mut crowd = Crowd::new(0);
    let mut director = Director::new();
    let brain = crowd.add_brain(HAULER.parse()?)?;
    for hauler in [1, 2] {
        crowd.spawn(hauler, brain)?;
        director.add_behavior(&mut crowd, hauler, "haul", Haul::default())?;
    }
    for (kind, count) in [("crate", crates), ("shelf", shelves)] {
        for id in 0..count {
            crowd.set_target(Target::new(kind, id).at([id as f32, 0.0]))?;
        }
    }

    let mut stock = Stock::new();
    for _ in 0..20 {
        director.frame(&mut crowd, &mut stock, Duration::from_secs(1))?;
    }
    Ok((stock, crowd.agent(1)?.nearest("crate", usize::MAX)?.len()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (stock, left) = shift(4, 3)?;
    println!("Shelves and their crates: {stock:?}. Left on the floor: {left}.");
    Ok(())
}

#[test]
fn each_shelf_gets_one_crate_and_none_is_lifted_without_a_shelf() {
    let stock = Stock::from([(0, 0), (1, 1), (2, 2)]);
    assert_eq!(shift(4, 3).unwrap(), (stock, 1));
}
