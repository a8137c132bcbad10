use crate::{brain, crowd, events, tick, town};
use appetite::{Error, Snapshot};

#[test]
fn the_same_commands_after_a_restore_give_the_same_events() {
    let (mut crowd, mut snapshot) = (town::open(), Snapshot::default());
    for start in (0..400).step_by(40) {
        // Events that are unread at the snapshot come again too.
        town::frame(&mut crowd, start);
        crowd.snapshot_into(&mut snapshot);
        let first = (
            town::play(&mut crowd, start + 1..start + 40),
            crowd.save().to_bytes(),
        );
        town::play(&mut crowd, 1000..1010);
        crowd.restore(&snapshot);
        assert_eq!(
            (
                town::play(&mut crowd, start + 1..start + 40),
                crowd.save().to_bytes()
            ),
            first
        );
        assert!(first.0.len() > 100);
    }
}

#[test]
fn a_restore_brings_back_the_brains_and_keeps_later_handles_apart() {
    let mut crowd = crowd("[actions.nap]", [1]);
    let snapshot = crowd.snapshot();
    let newer = "inputs.fear = [0, 1]\n[actions.run]";
    crowd.reload(brain(newer)).unwrap();
    let fear = crowd.input("fear").unwrap();

    crowd.restore(&snapshot);
    assert_eq!(events(&mut crowd), [""; 0]);
    assert_eq!(tick(&mut crowd), ["1 start nap"]);
    crowd
        .reload(brain("inputs.joy = [0, 1]\n[actions.nap]"))
        .unwrap();
    assert_eq!(crowd.set(1, fear, 1.0), Err(Error::UnknownHandle("input")));
    crowd.reload(brain(newer)).unwrap();
    assert_eq!(crowd.input("fear"), Ok(fear));
}

#[test]
fn the_state_hash_tells_a_desync() {
    let [mut ours, mut theirs] = [town::open(), town::open()];
    town::play(&mut ours, 0..50);
    town::play(&mut theirs, 0..50);
    assert_eq!(ours.state_hash(), theirs.state_hash());

    let agreed = theirs.snapshot();
    let slips: [fn(&mut appetite::Crowd); 5] = [
        |crowd| crowd.set(3, "hunger", 12.000_001).unwrap(),
        |crowd| crowd.set_position(3, [0.0, 0.0, 1.0]).unwrap(),
        |crowd| crowd.enable(3, "rest", false).unwrap(),
        |crowd| crowd.remove_targets("food").unwrap(),
        |crowd| crowd.set_seed(6),
    ];
    for slip in slips {
        theirs.restore(&agreed);
        slip(&mut theirs);
        assert_ne!(ours.state_hash(), theirs.state_hash());
    }

    // CPUs differ in the sign of the NaN that 0 / 0 gives.
    theirs.restore(&agreed);
    ours.set(3, "hunger", f32::NAN).unwrap();
    theirs.set(3, "hunger", -f32::NAN).unwrap();
    assert_eq!(ours.state_hash(), theirs.state_hash());
}
