//! Hauling: one action that needs two targets.
//!
//! The brain picks a crate and reserves a shelf for it in one step, so no haul begins that cannot end.
//! A crate that is picked up is no longer a target, so the step that carries it is `detached`.

use appetite::behavior::{Act, Director};
use appetite::{Crowd, Target};
use std::collections::BTreeMap;
use std::time::Duration;

const HAULER: &str = r#"
    targets.crate = { capacity = 1, within = 50 }
    targets.shelf = { capacity = 1 }

    [actions.haul]
    target = "crate"
    consider.distance = "falling"
    needs.shelf = {}
    steps = ["fetch", { name = "carry", to = "shelf", detached = true }]
"#;

/// Each shelf that was filled, and with which crate.
type Stock = BTreeMap<u64, u64>;

fn haul(stock: &mut Stock, act: &mut Act) {
    // A wait stands in for each walk.
    if act.step_elapsed() >= Duration::from_secs(2)
        && let Some(load) = act.target()
    {
        let (kind, taken) = act.destination().expect("each step has a place");
        if act.step() == "carry" {
            stock.insert(taken.get(), load.get());
        }
        act.crowd()
            .remove_target(kind, taken)
            .expect("the brain has both kinds");
        act.done();
    }
}

/// Gives the stock, and how many crates are left on the floor.
fn shift(crates: u64, shelves: u64) -> Result<(Stock, usize), Box<dyn std::error::Error>> {
    let mut crowd = Crowd::new(0);
    let mut director = Director::new();
    let brain = crowd.add_brain(HAULER.parse()?)?;
    for hauler in [1, 2] {
        crowd.spawn(hauler, brain)?;
        director.add_behavior(&mut crowd, hauler, "haul", haul)?;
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
