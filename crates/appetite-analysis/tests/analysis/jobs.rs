//! Needs, partners and what only a crowd can tell.

use crate::brain;
use crate::proving::check as proves;
use appetite_analysis::{Case, CaseTarget, check_among, diff, map, why_not};

const HAULER: &str = "
    targets.crate = { fields.weight = [0, 100], within = 20 }
    targets.shelf = { fields.bears = [0, 100], within = 30 }
    actions.idle.weight = 0.1
    actions.haul = { target = 'crate', needs.shelf.when = 'shelf.bears >= target.weight' }";

fn warnings(text: &str, others: &[&str]) -> Vec<String> {
    let others = Vec::from_iter(others.iter().map(|text| brain(text)));
    let warnings = check_among(&brain(text), &others).warnings;
    let named = |it: appetite_analysis::Warning| {
        format!("{} {}", it.mistake.code(), it.action.or(it.input).unwrap())
    };
    warnings.into_iter().map(named).collect()
}

#[test]
fn a_proof_minds_needs() {
    let light = "given.crate.weight = [0, 50]\nchoose = 'haul'";
    proves(
        HAULER,
        &format!("{light}\ngiven.shelf.bears = [50, 100]"),
        "proved",
    );
    proves(
        HAULER,
        &format!("{light}\ngiven.shelf = false"),
        "idle with --target crate:1,distance=0,weight=0",
    );
    proves(
        HAULER,
        "given.shelf.distance = [31, 40]\nnever = 'haul'",
        "proved",
    );
}

#[test]
fn an_expectation_has_enough_targets_for_any_need() {
    let text =
        "targets.log.within = 9\nactions.idle.weight = 0.1\nactions.build.needs.log.count = 2";
    proves(text, "given.log = {}\nchoose = 'build'", "proved");
    proves(
        text,
        "never = 'build'",
        "build with --target log:1,distance=0 --target log:2,distance=0",
    );
}

#[test]
fn a_need_cannot_have_what_its_option_has_taken() {
    let text = "
        targets.log = { fields.dry = 'flag', within = 9 }
        actions.idle.weight = 0.1
        actions.burn.needs = { any.kind = 'log', fuel = { kind = 'log', when = 'fuel.dry' } }";
    let stack = "targets.log.fields.dry = 'flag'\nactions.stack = { target = 'log', needs.log.when = 'log.dry', when = 'target.dry' }";
    let mut case = Case::default();
    case.targets
        .extend([1, 2].map(|id| CaseTarget::new("log", id, id as f32)));
    case.targets[0].fields.push(("dry".into(), 1.0));
    let flips = |text, action| {
        let flips = why_not(&brain(text), action, &case).unwrap().flips;
        Vec::from_iter(flips.into_iter().map(|it| (it.name, it.value)))
    };
    // The first need takes the nearer log, which is the dry one.
    let (distance, dry) = (|it| ("distance".into(), it), ("dry".into(), 1.0));
    assert_eq!(
        flips(text, "burn"),
        [
            distance(2_f32.next_up()),
            distance(1_f32.next_down()),
            dry.clone()
        ]
    );
    assert_eq!(flips(stack, "stack"), [dry]);
}

#[test]
fn an_invited_action_goes_on_but_does_not_start() {
    let text = "actions.idle.weight = 0.1\nactions.listen.invited = true";
    proves(text, "choose = 'idle'", "proved");
    proves(text, "running = 'listen'\nchoose = 'listen'", "proved");
}

#[test]
fn a_new_agent_has_visited_nothing_and_has_no_rivals() {
    let text = "targets.post = {}\nactions.patrol = { target = 'post', when = 'since_target > 60 and claimants == 0' }";
    proves(text, "given.post = {}\nchoose = 'patrol'", "proved");
}

#[test]
fn jobs_raise_no_false_warning() {
    let text = "
        inputs = { skill = [1, 2], strength = [0, 100], rest = [0, 9] }
        targets.beam = { fields.weight = [0, 100], within = 9 }
        targets.mate = { agents = true, within = 9 }
        actions.idle.weight = 0.1
        actions.lift = { priority = 1, needs.beam = { count = 3, when = 'beam.weight < strength' } }
        actions.chat = { target = 'mate', partner = 'listen', weight = 2, steps = [{ name = 'talk', seconds = '8 / skill' }] }
        actions.listen.invited = true
        actions.join = { target = 'mate', when = 'claimants > 1', cooldown = 'rest' }
        actions.return = { target = 'mate', when = 'since_target < 5' }";
    assert_eq!(warnings(text, &[]), [""; 0]);
    let heavy = text.replace("< strength", "< strength - 200");
    assert_eq!(warnings(&heavy, &[]), ["constant-condition lift"]);
}

#[test]
fn the_times_of_steps_and_exits_are_searched_for_nan() {
    let lines = |keys: &str| {
        let text = format!("inputs.skill = [-1, 1]\n[actions.saw]\nweight = '2 + skill'\n{keys}");
        let warnings = check_among(&brain(&text), []).warnings;
        Vec::from_iter(
            warnings
                .iter()
                .map(|it| (it.mistake.code(), it.mistake.line().unwrap())),
        )
    };
    let nan = |line| [("not-a-number", line)];
    assert_eq!(
        lines("steps = ['a',\n{ name = 'b', seconds = 'sqrt(skill)' }]"),
        nan(5)
    );
    assert_eq!(
        lines("steps = [{ name = 'a', timeout = 'skill / skill' }]"),
        nan(4)
    );
    assert_eq!(
        lines("steps = ['a', 'b']\nexit = { name = 'e', seconds = 'ln(skill)' }"),
        nan(5)
    );
    assert_eq!(
        lines("steps = ['a',\n{ name = 'b', exit = { name = 'e', timeout = 'ln(skill)' } }]"),
        nan(5)
    );
    assert_eq!(lines("steps = [{ name = 'a', seconds = '8 / skill' }]"), []);
}

#[test]
fn an_invitation_needs_both_its_ends_in_some_brain() {
    let leader = "
        targets.mate.agents = true
        actions.idle.weight = 0.1
        actions.chat = { target = 'mate', partner = 'listen' }
        actions.lift.needs.mate.action = 'help'";
    let guest = "actions = { idle = {}, listen.invited = true, help.invited = true }";
    assert_eq!(
        warnings(leader, &[]),
        ["unknown-invitation chat", "unknown-invitation lift"]
    );
    assert_eq!(
        warnings(guest, &[]),
        ["never-invited listen", "never-invited help"]
    );
    assert_eq!(
        [warnings(leader, &[guest]), warnings(guest, &[leader])],
        [[""; 0]; 2]
    );
}

#[test]
fn why_not_and_map_look_at_what_a_need_lacks() {
    let mut case = Case::default();
    case.targets.push(CaseTarget::new("crate", 1, 0.0));
    case.targets[0].fields.push(("weight".into(), 40.0));
    let axes = ["crate.weight", "crate.distance"];
    assert_eq!(
        map(&brain(HAULER), axes, &case, [2, 2])
            .unwrap()
            .missing_kinds,
        ["shelf"]
    );

    case.targets.push(CaseTarget::new("shelf", 1, 0.0));
    let flips = why_not(&brain(HAULER), "haul", &case).unwrap().flips;
    let flips = Vec::from_iter(flips.iter().map(|flip| (&*flip.name, flip.value)));
    assert_eq!(flips, [("weight", 0.0), ("bears", 40.0)]);
}

#[test]
fn a_diff_has_enough_targets_for_any_need() {
    let old = brain(
        "targets.log.within = 10\nactions.idle.weight = 0.1\nactions.build.needs.log.count = 2",
    );
    let new = old
        .with_layer("actions.build.needs.log.within = 5")
        .unwrap();
    let diff = diff(&old, &new, 0);
    assert!((diff.changed - 0.25).abs() < diff.margin(), "{diff:?}");
    assert_eq!(diff.edits[0].key, "actions.build.needs.log.within");
}
