//! Memories, measures and grids.

use crate::brain;
use crate::proving::check as proves;
use appetite_analysis::{Case, CaseTarget, EditKind, check, diff, map, why_not};

const GUARD: &str = "
    targets.intruder = { sight = { range = 20, angle = 110 }, forget = 12, within = 30 }
    actions.idle.weight = 0.1
    actions.attack = { target = 'intruder', require = 'seen and awareness >= 1' }
    actions.search = { target = 'intruder', weight = 0.5, when = 'not seen' }";

const HIDER: &str = "
    targets.wolf.within = 30
    targets.spot = { grid = 2, within = 12, fields.room = { range = [0, 15], over = 'wolf', min = 'distance' } }
    actions.hide = { target = 'spot', weight = '1 + target.room' }";

fn with_intruder(fields: &[(&str, f32)]) -> Case {
    let mut target = CaseTarget::new("intruder", 1, 5.0);
    target
        .fields
        .extend(fields.iter().map(|&(name, value)| (name.into(), value)));
    let mut case = Case::default();
    case.targets.push(target);
    case
}

#[test]
fn a_proof_covers_every_state_of_a_memory() {
    let attack = "attack with --target intruder:1,distance=0,awareness=1,seen=1";
    proves(GUARD, "never = 'attack'", attack);
    proves(
        GUARD,
        "given.intruder.seen = false\nchoose = 'search'",
        "proved",
    );
    proves(
        GUARD,
        "given.intruder.awareness = 1\nnever = 'idle'",
        "proved",
    );
    proves(
        GUARD,
        "given.intruder.seen = true\nchoose = 'attack'",
        "idle with --target intruder:1,distance=0,awareness=0,seen=1",
    );
    let stab = "targets.foe.within = 2\nactions.turn = { target = 'foe', when = 'ahead < 0' }";
    proves(stab, "given.foe.ahead = [0, 1]\nchoose = []", "proved");
    proves(
        stab,
        "choose = []",
        "turn with --target foe:1,distance=0,ahead=-1",
    );
}

#[test]
fn what_is_seen_has_no_age_and_without_sight_nothing_is_seen() {
    let fresh = format!("{GUARD}\nactions.attack.consider.age = 'falling'").replace(
        "attack = { target = 'intruder', require = 'seen and awareness >= 1' }",
        "attack.target = 'intruder'\nactions.attack.require = 'seen'",
    );
    proves(
        &fresh,
        "given.intruder.seen = true\nchoose = 'attack'",
        "proved",
    );
    proves(&fresh, "given.intruder = {}\nnever = 'idle'", "proved");
    proves(
        &fresh,
        "given.intruder.age = [1, 9]\nchoose = 'search'",
        "proved",
    );
    proves(
        &fresh,
        "given.intruder = { seen = true, age = 12 }\nchoose = 'attack'",
        "idle with --target intruder:1,distance=0,age=12,seen=1",
    );
    let blind = GUARD.replace("sight = { range = 20, angle = 110 }, ", "");
    proves(&blind, "never = 'attack'", "proved");
}

#[test]
fn a_memory_outlasts_forget_only_while_it_is_being_consumed() {
    let text = "
        targets.noise = { forget = 5, within = 9 }
        actions.idle.weight = 0.1
        actions.search = { target = 'noise', consumes = true }
        actions.give_up = { target = 'noise', priority = 1, when = 'age > 8' }";
    proves(text, "never = 'give_up'", "proved");
    let expecting = brain(&format!(
        "{text}\n[[expect]]\nrunning = 'search'\nnever = 'give_up'"
    ));
    assert_eq!(
        appetite_analysis::prove(&expecting)[0].verdict.name(),
        "fails"
    );
    assert_eq!(codes(text), [""; 0]);
    let fading = text.replace(", consumes = true", "");
    proves(&fading, "running = 'search'\nnever = 'give_up'", "proved");
    assert_eq!(codes(&fading), ["5:never-wins", "5:constant-condition"]);
}

#[test]
fn a_field_may_have_a_percepts_name() {
    let text = "
        targets.intruder = { sight.range = 9, within = 9, fields.seen = 'flag' }
        actions.greet = { target = 'intruder', when = 'seen and not target.seen' }";
    proves(
        text,
        "choose = []",
        "greet with --target intruder:1,distance=0,seen=0,perceived.seen=1",
    );
    let flips = why_not(&brain(text), "greet", &with_intruder(&[]))
        .unwrap()
        .flips;
    assert_eq!((&*flips[0].name, flips[0].value), ("perceived.seen", 1.0));
    let axes = ["intruder.seen", "intruder.perceived.seen"];
    let map = map(&brain(text), axes, &with_intruder(&[]), [2, 2]).unwrap();
    assert_eq!(
        (map.winners[1].name(), map.winners[1].share),
        ("greet", 0.25)
    );
}

#[test]
fn a_grid_has_a_point_in_reach_unless_it_is_too_coarse_or_said_not_to() {
    proves(HIDER, "choose = 'hide'", "proved");
    proves(HIDER, "given.spot = false\nchoose = []", "proved");
    assert_eq!(codes(HIDER), [""; 0]);
    for curve in ["rising", "falling"] {
        assert_eq!(
            codes(&HIDER.replace(
                "weight =",
                &format!("consider.distance = '{curve}', weight =")
            )),
            [""; 0]
        );
    }
    assert_eq!(
        codes(&HIDER.replace("1 + target", "target")),
        ["4:can-be-idle"]
    );

    let coarse = HIDER.replace("grid = 2", "grid = 20");
    proves(&coarse, "choose = 'hide'", "nothing with ");
    assert_eq!(codes(&coarse), ["3:coarse-grid", "4:can-be-idle"]);
}

#[test]
fn why_not_and_map_vary_percepts() {
    let glimpse = with_intruder(&[("seen", 1.0), ("awareness", 0.4)]);
    let flips = |action| {
        let flips = why_not(&brain(GUARD), action, &glimpse).unwrap().flips;
        Vec::from_iter(flips.into_iter().map(|it| (it.name, it.rounded)))
    };
    assert_eq!(flips("attack"), [("awareness".into(), 1.0)]);
    assert_eq!(flips("search"), [("seen".into(), 0.0)]);

    let axes = ["intruder.seen", "intruder.awareness"];
    let least = map(&brain(GUARD), axes, &glimpse, [4, 4])
        .unwrap()
        .winners
        .pop()
        .unwrap();
    assert_eq!((least.name(), least.share), ("attack", 0.125));

    // No action reads `ahead`.
    let axes = ["intruder.seen", "intruder.ahead"];
    let map = map(&brain(GUARD), axes, &with_intruder(&[]), [4, 4]).unwrap();
    let shares = Vec::from_iter(map.winners.iter().map(|it| (it.name(), it.share)));
    assert_eq!(shares, [("attack", 0.5), ("search", 0.5)]);
    assert!(map.x.is_flag && map.y.low == -1.0);
    assert_eq!(
        map.notes[0],
        "Held fixed: intruder:1.distance=5, intruder:1.awareness=1."
    );
}

#[test]
fn a_diff_samples_percepts_and_always_has_a_point_of_a_grid() {
    let old = brain(GUARD);
    let hasty = diff(
        &old,
        &old.with_layer("actions.attack.require = 'seen'").unwrap(),
        0,
    );
    // The intruder is there, seen, and not fully noticed, each half of the time.
    assert!((hasty.changed - 0.125).abs() < hasty.margin(), "{hasty:?}");
    let example = hasty.changes[0].example.as_ref().unwrap();
    assert_eq!(old.decide(&example.old).unwrap().unwrap().action, "idle");

    let old = brain(HIDER);
    let still = diff(
        &old,
        &old.with_layer("actions.hide.when = false").unwrap(),
        0,
    );
    assert_eq!(
        (still.changed, &still.grids[..]),
        (1.0, &["spot".into()][..])
    );
}

#[test]
fn a_diff_names_each_key_as_it_is_written() {
    let old = brain(&format!(
        "{GUARD}{HIDER}\ninputs.pack = {{ over = 'wolf', range = [0, 9] }}"
    ));
    // Most of a diff's time goes on samples, so one diff has every edit.
    let edits = [
        ("inputs.pack.within", "9"),
        ("inputs.pack.where", "'distance > 1'"),
        ("inputs.pack.sum", "2"),
        ("targets.intruder.sight.range", "25"),
        ("targets.intruder.sight.angle", "90"),
        ("targets.intruder.sight.near", "1"),
        ("targets.intruder.sight.when", "'ahead > 0.9'"),
        ("targets.intruder.sight.notice", "2"),
        ("targets.intruder.forget", "3"),
        ("targets.intruder.hearing", "2"),
        ("targets.spot.fields.room.min", "'distance + 1'"),
        ("targets.spot.grid", "3"),
        ("targets.spot.plane", "'xz'"),
    ];
    let layer = String::from_iter(edits.map(|(key, value)| format!("{key} = {value}\n")))
        + "inputs.pack.over = 'wolf'\ninputs.pack.range = [0, 9]\n"
        + "targets.spot.fields.room.over = 'wolf'\ntargets.spot.fields.room.range = [0, 15]";
    let found = diff(&old, &old.with_layer(&layer).unwrap(), 0).edits;
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| &it.key)),
        edits.map(|it| it.0)
    );
    assert!(found.iter().all(|it| it.kind == EditKind::Unseen));
}

/// The line and the code of each warning.
fn codes(text: &str) -> Vec<String> {
    let checkup = check(&brain(text));
    assert!(checkup.complete);
    let mistakes = checkup.warnings.into_iter().map(|it| it.mistake);
    Vec::from_iter(mistakes.map(|it| format!("{}:{}", it.line().unwrap(), it.code())))
}

/// `line` is the first of a brain that is otherwise sound. An empty `code` is no warning.
#[track_caller]
fn warns(line: &str, code: &str) {
    let text = format!(
        "{line}
        targets.foe.fields.light = {{ range = [0, 100], default = 100 }}
        inputs.m.meta.allow = 'unused-input'
        actions.idle = {{}}"
    );
    let want = Vec::from_iter((!code.is_empty()).then(|| format!("1:{code}")));
    assert_eq!(codes(&text), want, "{line}");
}

#[test]
fn sight_and_hearing_get_their_warnings() {
    for (keys, code) in [
        (
            "range = 20, angle = 110, near = 2, notice = '50 / target.light'",
            "",
        ),
        ("range = 20, near = 2", "no-effect"),
        ("range = 20, angle = 90, near = 20", "no-effect"),
        ("range = 'm', angle = 90, near = 20", ""),
        ("range = 20, angle = 1.57", "wrong-units"),
        ("range = 20, angle = 5", ""),
        ("range = 'sqrt(m - 0.5)'", "not-a-number"),
        (
            "range = 20, notice = 'distance / target.light'",
            "not-a-number",
        ),
        ("range = 20, notice = 'rising(distance)'", "saturated"),
        ("range = 20, when = 'target.light > 0.5'", "wrong-units"),
        ("range = 20, when = 'distance < 25'", "constant-condition"),
        ("range = '20 + m', when = 'distance < 25'", ""),
        ("range = 20, when = 'ahead < 45'", "constant-condition"),
        (
            "range = 20, angle = 90, when = 'ahead > 0.7'",
            "constant-condition",
        ),
        ("range = 20, angle = 90, when = 'ahead > 0.71'", ""),
        ("range = 20, angle = 90, near = 1, when = 'ahead > 0'", ""),
    ] {
        warns(&format!("targets.foe.sight = {{ {keys} }}"), code);
    }
    for (keys, code) in [
        ("hearing = 2", "no-effect"),
        ("hearing = 2, meta.allow = 'no-effect'", ""),
        ("hearing = 2, forget = 5", ""),
        ("hearing = 15, forget = 5", "wrong-units"),
        ("hearing = 'm / m', forget = 5", "not-a-number"),
        ("plane = 'xz'", "no-effect"),
        ("plane = 'xz', grid = 2, within = 9", ""),
    ] {
        warns(&format!("targets.other = {{ {keys} }}"), code);
    }
}

#[test]
fn measures_get_their_warnings() {
    for (keys, code) in [
        ("within = 9, range = [0, 8]", ""),
        ("within = 9", "missing-range"),
        ("within = 9, range = [0, 1]", ""),
        ("within = 9, max = 'target.light > 50'", ""),
        ("min = 'distance'", "missing-range"),
        ("range = [0, 8]", "unbounded-measure"),
        ("range = [0, 8], min = 'distance'", ""),
        (
            "range = [0, 8], min = 'distance', where = 'ahead > 0'",
            "unbounded-measure",
        ),
        (
            "within = 9, range = [0, 8], where = 'distance > 9'",
            "constant-condition",
        ),
        ("within = 9, sum = 'sqrt(ahead)'", "not-a-number"),
        ("within = 9, sum = 'falling(distance)'", "saturated"),
        ("within = 9, sum = 'falling(distance / 9)'", ""),
    ] {
        warns(
            &format!("targets.foe.fields.n = {{ over = 'foe', {keys} }}"),
            code,
        );
    }
    let over = |keys| {
        format!(
            "targets.foe.fields.n = {{ over = 'other', max = 'awareness' }}\ntargets.other = {{ {keys} }}"
        )
    };
    warns(&over("sight.range = 9, agents = true"), "");
    warns(&over("forget = 9"), "");
    warns(&over("forget = 9, agents = true"), "unbounded-measure");
    warns(
        &over("forget = 9").replace("awareness", "seen"),
        "never-seen",
    );
}

#[test]
fn what_senses_read_is_read() {
    let text = "
        inputs = { eyes = [5, 20], ears = [0, 2], team = [0, 3], pack = { over = 'foe', range = [0, 9], where = 'target.team == team' } }
        targets.foe = { fields.team = [0, 3], sight.range = 'eyes', hearing = 'ears' }
        actions.idle.weight = 0.1
        actions.howl = { target = 'foe', consider = { pack = 'rising', team = 'rising' } }";
    assert_eq!(codes(text), [""; 0]);
    assert_eq!(codes(GUARD), [""; 0]);
}

#[test]
fn an_own_name_hides_a_percept_only_in_a_brain_with_senses() {
    warns(
        "constants = { age = 1, seen = 1, ahead = 1, awareness = 1 }",
        "",
    );
    let grid = "targets.spot = { grid = 1, within = 3 }";
    warns(&format!("constants.age = 1\n{grid}"), "");
    warns(&format!("constants.ahead = 1\n{grid}"), "hides-built-in");
    warns(
        "constants.age = 1\ntargets.foe.forget = 1",
        "hides-built-in",
    );
}
