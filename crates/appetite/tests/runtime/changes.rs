use crate::{brain, crowd, events, tick};
use appetite::{Outcome, Target};

const COOK: &str = "
[targets.stove]
capacity = 1
[targets.oven]
[actions.cook]
target = 'stove'
steps = ['walk', 'stir']
[actions.wait]
weight = 0.1
";

#[track_caller]
fn check(edit: &str, expected: &[&str]) {
    let mut crowd = crowd(COOK, [1]);
    crowd.set_target(Target::new("stove", 7)).unwrap();
    tick(&mut crowd);
    crowd.finish(
        crowd.agent(1).unwrap().doing().unwrap().ticket(),
        Outcome::Done,
    );
    events(&mut crowd);
    crowd.reload(brain(COOK).with_layer(edit).unwrap()).unwrap();
    assert_eq!(tick(&mut crowd), expected);
}

#[test]
fn a_running_option_survives_a_retuning_but_not_a_reshaping() {
    check("actions.cook.weight = 0.5", &[]);
    check(
        "actions.cook.steps = ['walk', { name = 'stir', hold = true }]",
        &[],
    );
    check(
        "actions.wait.weight = 2",
        &["1 outscored cook 7 stir", "1 start wait"],
    );
    check(
        "actions.cook.timeout = 0.05",
        &["1 timeout cook 7 stir", "1 start wait"],
    );
    check(
        "actions.cook.enabled = false",
        &["1 disabled cook 7 stir", "1 start wait"],
    );
    check(
        "actions.cook.steps = ['walk', 'fry']",
        &["1 reloaded cook 7 stir", "1 start cook 7 walk"],
    );
    check(
        "actions.cook.target = 'oven'",
        &["1 reloaded cook 7 stir", "1 start wait"],
    );
}

#[test]
fn an_own_claim_follows_the_new_brain() {
    let mut crowd = crowd(COOK, [1, 2]);
    crowd.set_target(Target::new("stove", 7)).unwrap();
    tick(&mut crowd);
    crowd
        .reload(
            brain(COOK)
                .with_layer("actions.cook.claim = false")
                .unwrap(),
        )
        .unwrap();
    assert_eq!(
        tick(&mut crowd),
        ["2 outscored wait", "2 start cook 7 walk"]
    );
    assert_eq!(crowd.claimants("stove", 7).unwrap(), []);
    crowd.reload(brain(COOK)).unwrap();
    assert_eq!(crowd.claimants("stove", 7).unwrap(), [1.into(), 2.into()]);
}

#[test]
fn a_pack_of_actions_can_be_laid_over_one_agent_and_lifted() {
    let mut crowd = crowd(COOK, [1, 2]);
    let charmed = brain(COOK)
        .with_layer("name = 'charmed'\n[actions.dance]\npriority = 1")
        .unwrap();
    crowd.add_brain(charmed).unwrap();
    tick(&mut crowd);
    crowd.swap(1, "charmed").unwrap();
    assert_eq!(tick(&mut crowd), ["1 outscored wait", "1 start dance"]);
    crowd.swap(1, "brain").unwrap();
    assert_eq!(tick(&mut crowd), ["1 reloaded dance", "1 start wait"]);
}

#[test]
fn targets_outlive_the_declaration_of_their_kind() {
    let mut crowd = crowd(COOK, [1]);
    crowd.set_target(Target::new("stove", 7)).unwrap();
    crowd.reload(brain("[actions.wait]")).unwrap();
    assert!(crowd.remove_target("stove", 7).is_err());
    crowd.load(&crowd.save()).unwrap();
    crowd.reload(brain(COOK)).unwrap();
    assert_eq!(tick(&mut crowd), ["1 start cook 7 walk"]);
}
