//! Brains come and go.

use crate::{brain, crowd, tick};
use appetite::{Brain, Crowd, Error, Kind, Target};

fn named(name: &str) -> Brain {
    brain(&format!(
        "name = '{name}'\ninputs.{name}_fear = [0, 1]\ntargets.{name}_den = {{}}\n[actions.{name}_nap]"
    ))
}

#[test]
fn a_brain_is_removed_only_once_it_has_no_agents() {
    let mut crowd = crowd("[actions.idle]", [1]);
    let cat = crowd.add_brain(named("cat")).unwrap();
    crowd.set_target(Target::new("cat_den", 5)).unwrap();
    crowd.swap(1, cat).unwrap();
    assert_eq!(
        crowd.remove_brain(cat),
        Err(Error::BrainInUse("cat".into(), 1))
    );
    crowd.swap(1, "brain").unwrap();
    let before = crowd.snapshot();
    crowd.remove_brain(cat).unwrap();
    assert!(crowd.spawn(2, cat).is_err() && crowd.handle::<Kind>("cat_den").is_err());
    assert!(crowd.remove_brain(cat).is_err() && crowd.brains().len() == 1);

    assert_eq!(crowd.add_brain(named("cat")), Ok(cat));
    assert!(crowd.target("cat_den", 5).unwrap().is_some());
    crowd.remove_brain(cat).unwrap();
    crowd.restore(&before);
    crowd.spawn(2, cat).unwrap();
}

#[test]
fn events_come_in_the_order_of_the_brains_whatever_was_removed() {
    let mut crowd = Crowd::new(0);
    for name in ["ant", "bee", "cat"] {
        crowd.add_brain(named(name)).unwrap();
    }
    crowd.spawn(9, "ant").unwrap();
    crowd.despawn(9);
    crowd.remove_brain("ant").unwrap();
    crowd.add_brain(named("ant")).unwrap();
    for (agent, name) in [(1, "ant"), (2, "cat"), (3, "bee")] {
        crowd.spawn(agent, name).unwrap();
    }
    assert!(crowd.brains().map(Brain::name).eq(["bee", "cat", "ant"]));
    assert_eq!(
        tick(&mut crowd),
        ["3 start bee_nap", "2 start cat_nap", "1 start ant_nap"]
    );
}

#[test]
fn hundreds_of_brains_can_each_have_names_of_their_own() {
    let mut crowd = Crowd::new(0);
    for number in 0..600 {
        let brain = crowd.add_brain(named(&format!("n{number}"))).unwrap();
        crowd.spawn(number, brain).unwrap();
    }
    crowd.set(599, "n599_fear", 0.5).unwrap();
    crowd.enable(598, "n598_nap", false).unwrap();
    crowd.load(&crowd.save()).unwrap();
    assert_eq!(crowd.agent(599).unwrap().input("n599_fear"), Ok(Some(0.5)));
    assert_eq!(
        tick(&mut crowd)[597..],
        ["597 start n597_nap", "599 start n599_nap"]
    );
}
