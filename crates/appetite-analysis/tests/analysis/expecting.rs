//! Named targets, times, claimants, needs, shares and rivals, where the verdicts are known.

use crate::brain;
use appetite_analysis::{ExpectedRegion, Proof, Verdict, prove};

fn proof(text: &str, expectation: &str) -> Proof {
    prove(&brain(&format!(
        "{text}\n[[expect]]\nname = 'it'\n{expectation}"
    )))
    .remove(0)
}

#[track_caller]
fn check(text: &str, expectation: &str, want: &str) {
    assert_eq!(
        proof(text, expectation).to_string(),
        format!("\"it\" {want}")
    );
}

const MEDIC: &str = "
    targets.ally = { fields = { health = [0, 100], down = [0, 1] }, within = 20, capacity = 1 }
    actions.heal = { target = 'ally', when = 'not target.down', consider.hurt = { input = 'target.health', invert = true } }";

#[test]
fn named_targets_are_told_apart() {
    let given = "given.ally = { down = false, near = { health = [60, 80], distance = 2 }, far = { health = [0, 20] } }";
    check(MEDIC, &format!("{given}\nchoose = 'heal:far'"), "is proved");
    check(
        MEDIC,
        &format!("{given}\nchoose = 'heal'\nnever = 'heal:near'"),
        "is proved",
    );
    check(
        MEDIC,
        &format!("{given}\nchoose = 'heal:near'"),
        "fails: it chooses \"heal:far\" with --target ally:1,distance=2,health=60 --target ally:2,distance=0",
    );
    let own =
        "given.ally = { down = false, near = { health = 60 }, far = { health = 0, down = true } }";
    check(MEDIC, &format!("{own}\nchoose = 'heal:near'"), "is proved");
}

#[test]
fn claimants_fill_a_target() {
    let given = "given.ally = { down = false, near = { health = 60 }, far = { health = 0, claimants = 1 } }";
    check(
        MEDIC,
        &format!("{given}\nchoose = 'heal:near'"),
        "is proved",
    );
}

#[test]
fn an_action_keeps_a_colon_of_its_own() {
    check(
        "[actions.'a:b']\n[actions.a]",
        "choose = 'a:b'",
        "is proved",
    );
}

const DANCER: &str = "
    actions.sing = { weight = 2, cooldown = 10 }
    actions.dance = { hold = 3, steps = ['spin', { name = 'bow', hold = true }] }";

#[test]
fn a_hold_and_a_cooldown_end_on_time() {
    let dancing = "running = 'dance'\nchoose = 'dance'";
    check(
        DANCER,
        &format!("{dancing}\nelapsed = [0, 2.99]"),
        "is proved",
    );
    check(
        DANCER,
        &format!("{dancing}\nelapsed = [0, 3]"),
        "fails: it chooses \"sing\" with --running dance --elapsed 3",
    );
    check(
        DANCER,
        &format!("{dancing}\nelapsed = [0, 60]\nstep = 'bow'"),
        "is proved",
    );
    check(
        DANCER,
        "since.sing = [0, 9.9]\nchoose = 'dance'",
        "is proved",
    );
    check(
        DANCER,
        "since.sing = [0, 10]\nchoose = 'dance'",
        "fails: it chooses \"sing\" with --since sing=10",
    );
}

#[test]
fn needs_and_partners_can_be_given_either_way() {
    let text = "targets = { log = {}, friend.agents = true }
                actions.chat = { target = 'friend', partner = 'listen', weight = 2 }
                actions.build.needs.log.count = 3
                actions.idle.weight = 0.1";
    check(
        text,
        "given.log = false\nneeds_met = { build = true, chat = false }\nchoose = 'build'",
        "is proved",
    );
    check(
        text,
        "given.log = {}\nneeds_met.build = false\nnever = 'build'",
        "is proved",
    );
}

#[test]
fn a_failure_lists_every_rival_with_only_the_values_that_matter() {
    let text = "inputs = { a = [0, 1], b = [0, 1], c = [0, 1], unread = [0, 1] }
                actions = { x.when = 'a == 1', y.when = 'b == 1', z.when = 'c == 1' }";
    let Verdict::Fails {
        rivals,
        has_all_rivals,
        case,
        ..
    } = proof(text, "choose = 'z'").verdict
    else {
        panic!()
    };
    let mut found = Vec::from_iter(
        rivals
            .iter()
            .map(|it| format!("{}: {}", it.option, it.case.flags().join(" "))),
    );
    found.sort();
    assert_eq!(found, ["nothing: ", "x: --set a=1", "y: --set b=1"]);
    assert!(has_all_rivals && case.input("unread").is_some());
}

const TALKER: &str = "
    inputs = { boredom = [0, 100], busy = [0, 1], mood = [0, 1] }
    actions.work.weight = 0.75
    actions.banter = { when = 'not busy', consider.boredom = 'rising' }";

#[test]
fn a_share_is_proved_to_its_very_edge() {
    let verdict = |expectation| proof(TALKER, expectation).verdict.name();
    assert_eq!(
        verdict("given.busy = false\nsometimes.banter = 0.25"),
        "proved"
    );
    assert_eq!(
        verdict("given.busy = false\nsometimes.banter = 0.251"),
        "fails"
    );
    // What serves as a flag is true half of the time.
    assert_eq!(
        verdict("sometimes = { banter = 0.125, work = 0.875 }"),
        "proved"
    );
    assert_eq!(
        verdict("sometimes = { banter = 0.126, work = 0.5 }"),
        "fails"
    );
    assert_eq!(
        verdict("where = 'boredom >= 50 and not busy'\nsometimes.banter = 0.5"),
        "proved"
    );
    assert_eq!(
        verdict("where = 'boredom >= 50 and not busy'\nsometimes.banter = 0.51"),
        "fails"
    );
    assert_eq!(verdict("sometimes.banter = 0.1\nnever = 'work'"), "fails");
    check(
        TALKER,
        "given.busy = true\nsometimes.banter = 0.1",
        "fails: banter wins nowhere in the region, and 10% is wanted",
    );
}

#[test]
fn a_share_that_is_only_estimated_is_not_proved() {
    let text = "inputs = { a = [0, 1], b = [0, 1], c = [0, 1], d = [0, 1] }
                actions = { x.weight = 'a + b', y.weight = 'c + d' }
                expect = [{ sometimes.x = 0.499 }]";
    let limits = appetite_analysis::Limits {
        steps: 500_000,
        rivals: 1,
    };
    let proof = appetite_analysis::prove_one(&brain(text), 0, limits);
    assert_eq!(proof.verdict.name(), "undecided");
    assert!(proof.to_string().contains("only an estimate"), "{proof}");
    assert!((proof.shares[0].estimate - 0.5).abs() < 0.05);
}

#[test]
fn the_samples_of_a_region_are_in_it() {
    let brain = brain(&format!(
        "{TALKER}\n[[expect]]\ngiven.boredom = [20, 60]\nwhere = 'boredom * mood > 30'\nnever = 'work'"
    ));
    let region = ExpectedRegion::of(&brain, 0).unwrap();
    for mut case in [region.samples(50), region.corners(50)].concat() {
        let [boredom, mood, busy] = ["boredom", "mood", "busy"].map(|it| case.input(it).unwrap());
        assert!(
            boredom <= 60.0
                && boredom * mood > 30.0
                && busy.fract() == 0.0
                && region.contains(&case)
        );
        case.inputs.push(("mood".into(), 0.4));
        assert!(!region.contains(&case));
    }
}

#[test]
fn a_share_is_proved_among_many_independent_rivals() {
    // `talk` beats each of twelve rivals where that one's input is below its own, which is a thirteenth of the region.
    let rivals = (0..12)
        .map(|it| format!("inputs.i{it} = [0, 9]\nactions.r{it}.consider.i{it} = 'rising'\n"));
    let text =
        String::from_iter(rivals) + "inputs.urge = [0, 9]\nactions.talk.consider.urge = 'rising'";
    let enough = proof(&text, "sometimes.talk = 0.07");
    assert_eq!(enough.verdict, Verdict::Proved);
    let too_much = proof(&text, "sometimes.talk = 0.078");
    assert!(too_much.shares[0].at_least <= 1.0 / 13.0, "{too_much}");
}
