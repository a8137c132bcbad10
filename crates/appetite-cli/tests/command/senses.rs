//! Memories, measures and grids, as the commands take and show them.

use crate::{Folder, assert_has};

const GUARD: &str = "
    inputs.threat = { range = [0, 4], over = 'intruder' }
    targets.intruder = { sight = { range = 20, angle = 90 }, fields.light.default = 1 }
    targets.spot = { grid = 2, plane = 'xz', within = 6, capacity = 1, fields.room = { range = [0, 15], over = 'intruder', min = 'distance' } }
    actions.attack = { target = 'intruder', require = 'seen and awareness >= 1 and ahead > 0.9' }
    actions.hide = { target = 'spot', weight = 0.5, consider = { threat.floor = 0.5, room.input = 'target.room' } }
    expect = [{ never = 'attack' }]";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("guard.toml", GUARD);
    folder
}

#[test]
fn percepts_and_measures_are_given_like_fields_and_inputs() {
    let folder = folder();
    let choice = |flags: &str| folder.json(&format!("decide guard.toml {flags}"))["choice"].clone();
    for flags in [
        "--target intruder:4,seen=true",
        "--target intruder:4 --set intruder.seen=1",
        "--target intruder:3 --set intruder:4.perceived.seen=1",
    ] {
        assert_eq!(choice(flags)["target"], 4, "{flags}");
    }
    assert_eq!(choice("--set intruder.seen=1")["action"], "attack");
    assert!(choice("--target intruder:1,seen=1,awareness=0.5").is_null());
    assert_eq!(choice("--set threat=2 --set spot.room=3")["action"], "hide");
    assert!(choice("--set spot.room=3 --set spot.distance=7").is_null());

    let failure = folder.run("test guard.toml", 1).out;
    let (_, flags) = failure.split_once("decide guard.toml").unwrap();
    assert_eq!(choice(flags)["action"], "attack");
}

#[test]
fn what_a_newcomer_forgets_or_mistakes_is_pointed_out() {
    let folder = folder();
    let shown = folder
        .run("why-not guard.toml attack --target intruder:1,ahead=45", 0)
        .out;
    for part in [
        "seen of intruder 1",
        "intruder:1.ahead=45 is outside its range, -1 to 1",
        "default: threat=0, intruder:1.awareness=1, intruder:1.seen=0\n",
        "add `--target spot:1,distance=2`",
    ] {
        assert_has(&shown, part);
    }
    for (flags, status, words) in [
        ("--set seen=1", 1, "write `intruder.seen`"),
        ("--set intrudr.seen=1", 1, "did you mean `intruder`"),
        ("--set spot.seen=1", 1, "`seen`"),
        ("--target intruder:1,seen=yes", 2, "`yes` is not a value"),
    ] {
        assert_has(
            &folder
                .run(&format!("decide guard.toml {flags}"), status)
                .errors,
            words,
        );
    }
}

#[test]
fn bench_gives_facings_and_spreads_agents_over_a_grid() {
    let folder = folder();
    let histogram =
        |flags| folder.json(&format!("bench guard.toml --agents 200 {flags}"))["histogram"].clone();
    assert_eq!(histogram("")[1], 200);
    // With no facing, everything would be ahead, and nearly all would attack.
    let attacking = histogram("--targets 100")[0].as_u64().unwrap();
    assert!((100..180).contains(&attacking), "{attacking}");

    folder.write(
        "hawk.toml",
        "targets.mouse.sight.range = 1e6\nactions.dive.target = 'mouse'",
    );
    let refusal = folder.run("bench hawk.toml --agents 20000 --targets 20000", 2);
    assert_has(&refusal.errors, "lower --agents or --targets");
}
