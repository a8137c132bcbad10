//! What tuning proposes, for each kind of fault.

use appetite::Brain;
use appetite_analysis::{Verdict, prove};
use appetite_tune::{Keep, ObstacleKind, Options, Proposal, layer, tune};

const INPUTS: &str = "
inputs = { x = [0, 100], y = [0, 100], quiet = 'flag', mode.values = ['calm', 'wary', 'wild'] }
targets.foe = { within = 20, fields.health = [0, 100] }
";

fn parse(text: &str) -> Brain {
    Brain::parse(&format!("{INPUTS}{text}")).unwrap()
}

/// Also holds the proposal's verdicts to those of the prover.
fn proposal(text: &str, kept: &str) -> Proposal {
    let brain = parse(text);
    let kept = Vec::from_iter(kept.split_whitespace().map(String::from));
    let options = Options {
        keep: Keep::new(&kept, &[&brain]).unwrap(),
        ..Options::default()
    };
    let proposal = tune(&brain, &options, &mut |_| true);
    let proofs = prove(&brain.with_layer(&layer(&proposal.edits())).unwrap());
    for ((before, after), real) in proposal.before.iter().zip(&proposal.after).zip(proofs) {
        assert_eq!(after.verdict.name(), real.verdict.name());
        assert!(before.verdict != Verdict::Proved || real.verdict == Verdict::Proved);
    }
    proposal
}

fn lines(proposal: &Proposal) -> String {
    let lines = proposal.lines.iter();
    Vec::from_iter(lines.map(|it| format!("{} = {}", it.edit.key(), it.edit.new))).join("\n")
}

#[track_caller]
fn check(text: &str, kept: &str, edits: &str) {
    let proposal = proposal(text, kept);
    assert!(proposal.is_proved(), "{:?}", proposal.obstacles);
    assert_eq!(lines(&proposal), edits);
    assert!(proposal.lines.iter().all(|line| !line.serves.is_empty()));
}

#[track_caller]
fn check_left(text: &str, kept: &str, kind: ObstacleKind, expectations: &[usize]) -> Proposal {
    let proposal = proposal(text, kept);
    let [obstacle] = &proposal.obstacles[..] else {
        panic!("{:?}", proposal.obstacles);
    };
    assert_eq!(
        (obstacle.kind, &*obstacle.expectations),
        (kind, expectations)
    );
    assert!(obstacle.case.is_some());
    proposal
}

#[test]
fn a_weight_is_the_first_thing_tried() {
    let text = "actions.a.consider.x = 'rising'
                actions.b.weight = 0.7
                expect = [{ given.x = [52, 100], choose = 'a' }]";
    check(text, "", "actions.b.weight = 0.5");
    check(text, "b", "actions.a.weight = 1.5");
}

#[test]
fn each_other_number_serves_where_it_is_the_one_that_may_change() {
    let keys = ["weight", "threshold", "priority", "when"];
    let of_curve = ["floor", "power", "range", "logistic"].map(|key| format!("consider.x.{key}"));
    let keys = Vec::from_iter(keys.map(String::from).into_iter().chain(of_curve));
    for (free, shape, demand, edit) in [
        ("threshold", "{}", "[0, 48], never", "threshold = 0.5"),
        ("priority", "{}", "[10, 20], choose", "priority = 1"),
        (
            "floor",
            "{}",
            "[10, 20], choose",
            "consider.x = { floor = 0.25 }",
        ),
        (
            "power",
            "{}",
            "[0, 50], never",
            "consider.x = { power = 2 }",
        ),
        (
            "range",
            "{}",
            "[20, 30], choose",
            "consider.x = { range = [0, 60] }",
        ),
        (
            "range",
            "{}",
            "[0, 50], never",
            "consider.x = { range = [30, 100] }",
        ),
        (
            "logistic",
            "{ logistic = {} }",
            "[0, 60], never",
            "consider.x = { logistic = { midpoint = 0.7 } }",
        ),
    ] {
        let text = format!(
            "actions.a.consider.x = {shape}
             actions.a.when = 'y < 50'
             actions.b = {{ weight = 0.32, when = 'quiet', meta.keep = true }}
             expect = [{{ given.quiet = true, given.y = 0, given.x = {demand} = 'a' }}]"
        );
        let kept = keys.iter().filter(|key| !key.ends_with(free));
        let kept = String::from_iter(kept.map(|key| format!("actions.a.{key} ")));
        check(&text, &kept, &format!("actions.a.{edit}"));
    }
}

#[test]
fn a_clause_is_added_where_a_number_would_make_the_action_vanish() {
    for (when, region, after) in [
        ("true", "given.quiet = true", "not quiet"),
        (
            "x > 5 or y > 5",
            "given.quiet = false",
            "(x > 5 or y > 5) and quiet",
        ),
        (
            "y < 95",
            "given = { quiet = true, y = [0, 60] }",
            "y < 95 and (not quiet or y > 60)",
        ),
        (
            "true",
            "given.mode = ['calm', 'wild']",
            "not (mode.calm or mode.wild)",
        ),
        ("true", "given.foe.health = [40, 100]", "target.health < 40"),
        ("true", "given.foe.distance = [0, 2]", "distance > 2"),
        ("true", "where = 'x < y'", "not (x < y)"),
    ] {
        let text = format!(
            "actions.chat = {{ target = 'foe', when = '{when}', weight = 0.5 }}
             actions.idle.weight = 0.2
             expect = [{{ {region}, never = 'chat' }}]"
        );
        check(&text, "", &format!("actions.chat.when = {after:?}"));
    }
}

#[test]
fn a_clause_takes_the_place_of_a_looser_one() {
    for (when, after) in [
        ("x >= 20 and y < 90", "x > 40 and y < 90"),
        ("y < 90 && x >= 20", "y < 90 && x > 40"),
        ("(x >= 20) and abs(y) < 90", "(x > 40) and abs(y) < 90"),
        (
            "not (y > 90 and x >= 20)",
            "not (y > 90 and x >= 20) and x > 40",
        ),
    ] {
        let text = format!(
            "actions.cast.when = '{when}'
             actions.wait.weight = 0.1
             expect = [{{ given.x = [0, 40], never = 'cast' }}]"
        );
        check(&text, "", &format!("actions.cast.when = {after:?}"));
    }
}

#[test]
fn named_targets_shares_and_holds_are_mended() {
    for text in [
        "actions.hit = { target = 'foe', consider.distance = 'falling', consider.weak = { input = 'target.health', invert = true, floor = 0.8 } }
         [[expect]]
         given.foe = { near = { health = [60, 80], distance = 2 }, far = { health = [0, 20], distance = 10 } }
         choose = 'hit:far'",
        "actions = { chat = { weight = 0.1, consider.x = 'rising' }, idle.weight = 0.2 }
         expect = [{ sometimes.chat = 0.2 }, { sometimes.idle = 0.5 }]",
        "actions = { nap.hold = true, flee = { when = 'x > 50' } }
         expect = [{ running = 'nap', elapsed = [1, 5], given.x = [60, 100], choose = 'flee' }]",
        "actions = { flee.consider = { x = 'rising', y = 'rising' } }
         expect = [{ given.quiet = false, choose = 'flee' }]",
    ] {
        let proposal = proposal(text, "");
        assert!(proposal.is_proved(), "{text}: {:?}", proposal.obstacles);
        assert!(proposal.lines.len() <= 2, "{}", lines(&proposal));
    }
}

#[test]
fn a_contradiction_is_named_and_the_rest_is_mended() {
    let text = "actions = { a.weight = 0.9, b.weight = 0.8, c.consider.y = 'rising' }
                expect = [
                    { given.x = [0, 50], choose = ['a', 'b'], given.y = [0, 40] },
                    { given = { x = [90, 100], y = [70, 100] }, choose = 'c' },
                    { given.x = [10, 60], never = 'b' },
                    { given.x = [40, 80], where = 'y > 30', never = 'a' },
                ]";
    let proposal = check_left(text, "", ObstacleKind::Contradiction, &[0, 2, 3]);
    let case = proposal.obstacles[0].case.as_ref().unwrap();
    assert!((40.0..=50.0).contains(&case.input("x").unwrap()));
    assert!((30.1..=40.0).contains(&case.input("y").unwrap()));
    assert_eq!((proposal.obstacles[0].left, proposal.lines.len()), (3, 1));
}

#[test]
fn what_no_edit_can_do_is_explained() {
    let blocked = "actions = { a.when = 'x > 50', b = {} }
                   expect = [{ given.x = [40, 100], choose = 'a' }]";
    let proposal = check_left(blocked, "", ObstacleKind::Blocked, &[0]);
    assert!(proposal.obstacles[0].message.contains("x > 50"));

    // Neither action can read whether a foe is there.
    let conflict =
        "actions = { a.weight = 0.5, b.weight = 0.4, c = { when = 'y > 50', weight = 0.1 } }
                    expect = [
                        { given = { y = [0, 50], foe = false }, choose = 'a' },
                        { given.y = [60, 100], choose = 'c' },
                        { given = { y = [0, 50], foe = {} }, choose = 'b' },
                    ]";
    let proposal = check_left(conflict, "", ObstacleKind::Conflict, &[0, 2]);
    assert_eq!(proposal.lines.len(), 1);

    let vanishing = "actions = { chat.weight = 0.9, idle.weight = 0.1 }
                     expect = [{ given.quiet = true, never = 'chat' }]";
    let proposal = check_left(vanishing, "chat.when idle", ObstacleKind::Conflict, &[0]);
    assert!(
        proposal.obstacles[0]
            .message
            .contains("`chat` all but vanish")
    );
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let brain =
        parse("actions = { a = {}, b = {} }\nexpect = [{ given.quiet = true, choose = 'b' }]");
    let short = Options {
        effort: 1,
        ..Options::default()
    };
    for (options, go_on) in [(short, true), (Options::default(), false)] {
        let proposal = tune(&brain, &options, &mut |_| go_on);
        assert!(!proposal.is_complete && !proposal.is_proved());
        assert_eq!(proposal.obstacles[0].kind, ObstacleKind::Unfinished);
    }
}
