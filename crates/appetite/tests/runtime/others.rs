//! A load that keeps the agents which the save lacks.

use crate::{brain, crowd, events, tick, town};
use appetite::{Crowd, Outcome, Save, Target};

const SLEEPER: &str = "
    targets.bed.capacity = 1
    actions.sleep = { target = 'bed', steps = ['walk', 'lie'] }
    actions.idle.weight = 0.1";

#[test]
fn keeping_everybody_changes_nothing_that_follows() {
    for frames in [30, 100, 216] {
        let [mut plain, mut kept] = [(); 2].map(|()| {
            let mut crowd = town::open();
            town::play(&mut crowd, 0..frames);
            events(&mut crowd);
            crowd
        });
        let before = kept.snapshot();
        let agents = Vec::from_iter(kept.agents().map(|agent| agent.id()));
        agents.into_iter().for_each(|agent| kept.despawn(agent));
        let nobody = kept.save();
        kept.restore(&before);

        kept.load_keeping_others(&nobody).unwrap();
        assert_eq!(events(&mut kept), [""; 0]);
        for frame in frames..frames + 30 {
            let [expected, found] = [&mut plain, &mut kept].map(|crowd| {
                town::frame(crowd, frame);
                let mut events = events(crowd);
                events.sort();
                events
            });
            assert_eq!(found, expected, "frame {frame}");
        }
    }
}

#[test]
fn an_agent_that_the_save_lacks_keeps_its_run_goal_and_clock() {
    let mut crowd = crowd(SLEEPER, [1]);
    tick(&mut crowd);
    let save = crowd.save();
    crowd.spawn(2, "brain").unwrap();
    crowd.set_target(Target::new("bed", 7).goal_of(2)).unwrap();
    (0..20).for_each(|_| drop(tick(&mut crowd)));
    let other = crowd.agent(2).unwrap();
    let (ticket, clock) = (other.doing().unwrap().ticket(), other.clock());

    crowd.load_keeping_others(&save).unwrap();
    assert_eq!(events(&mut crowd), ["1 removed idle", "1 resume idle"]);
    assert_eq!(crowd.agent(2).unwrap().clock(), clock);
    assert!(crowd.finish(ticket, Outcome::Done));
    assert_eq!(tick(&mut crowd), ["2 step sleep 7 lie"]);
    Save::from_bytes(&crowd.save().to_bytes()).unwrap();
}

#[test]
fn a_place_goes_to_the_saved_agent() {
    let mut crowd = crowd(SLEEPER, [1]);
    crowd.set_target(Target::new("bed", 7)).unwrap();
    tick(&mut crowd);
    let save = crowd.save();
    crowd.despawn(1);
    crowd.spawn(2, "brain").unwrap();
    tick(&mut crowd);

    crowd.load_keeping_others(&save).unwrap();
    let expected = ["1 resume sleep 7 walk", "2 target_lost sleep 7 walk"];
    assert_eq!(events(&mut crowd), expected);
    assert_eq!(tick(&mut crowd), ["2 start idle"]);
}

#[test]
fn a_run_on_a_target_that_the_save_lacks_is_lost() {
    let mut crowd = crowd(SLEEPER, []);
    let save = crowd.save();
    crowd.spawn(2, "brain").unwrap();
    crowd.set_target(Target::new("bed", 7)).unwrap();
    tick(&mut crowd);
    crowd.load_keeping_others(&save).unwrap();
    assert_eq!(
        tick(&mut crowd),
        ["2 target_lost sleep 7 walk", "2 start idle"]
    );
}

#[test]
fn a_party_with_a_saved_member_is_abandoned() {
    let text = "targets.friend.agents = true
        actions.chat = { target = 'friend', partner = 'listen' }
        actions.listen = { target = 'friend', invited = true, weight = 2 }";
    let mut crowd = crowd(text, [1]);
    crowd.set_target(Target::new("friend", 1)).unwrap();
    crowd.pause(1, true).unwrap();
    let save = crowd.save();
    crowd.pause(1, false).unwrap();
    crowd.spawn(2, "brain").unwrap();
    crowd.set_target(Target::new("friend", 2)).unwrap();
    tick(&mut crowd);
    assert_eq!(crowd.agent(2).unwrap().party().len(), 2);

    crowd.load_keeping_others(&save).unwrap();
    events(&mut crowd);
    assert!(tick(&mut crowd)[0].starts_with("2 abandoned"));
}

#[test]
fn named_values_keep_their_names_under_a_patched_brain() {
    let text = |values| {
        format!(
            "inputs.mood.values = {values}\ntargets.dish.fields.taste.values = {values}\n[actions.idle]"
        )
    };
    let give = |crowd: &mut Crowd, agent: u64, name| {
        crowd.set_named(agent, "mood", name).unwrap();
        let taste = [("taste", crowd.field_value("dish", "taste", name).unwrap())];
        let dish = Target::new("dish", 7).goal_of(agent).fields(&taste);
        crowd.set_target(dish).unwrap();
    };
    let mut old = crowd(&text("['sour', 'sweet']"), [1]);
    give(&mut old, 1, "sweet");
    let mut crowd = Crowd::new(0);
    let patched = brain(&text("['sweet', 'bitter', 'sour']"));
    crowd.add_brain(patched).unwrap();
    crowd.spawn(2, "brain").unwrap();
    give(&mut crowd, 2, "bitter");

    crowd.load_keeping_others(&old.save()).unwrap();
    for (agent, name) in [(1, "sweet"), (2, "bitter")] {
        let agent = crowd.agent(agent).unwrap();
        let dish = agent.target("dish", 7).unwrap().unwrap();
        assert_eq!(agent.input_name("mood"), Ok(Some(name)));
        assert_eq!(dish.field_name("taste"), Ok(Some(name)));
    }
}
