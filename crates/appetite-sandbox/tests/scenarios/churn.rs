//! Churn is noticed where agents get nothing done, and nowhere else.

use crate::{load, run_until};
use appetite::Reason;
use appetite_sandbox::{Demo, Pattern, Report, Setup};

const YARD: &str = "
    map = [60, 60]
    agents.dog = { brain = 'dog.toml', at = [0, 0] }
    inputs.clock = { per_second = 1, wrap = true }
    places.west = { kind = 'bowl', at = [-20, 0], fields.side = 0 }
    places.east = { kind = 'bowl', at = [20, 0], fields.side = 1 }
    steps = { go.walk = 2, stare = {}, eat.seconds = 2, bark.seconds = 0.1, idle = {} }
";
const DECLARED: &str = "inputs.clock = [0, 6]\ntargets.bowl.fields.side = [0, 1]\n";
/// Likes each bowl for three seconds in turn.
const FICKLE: &str = "target = 'bowl', weight = 'if((clock > 3) == target.side, 1, 0.2)'";

fn yard(yard: &str, actions: &str) -> Report {
    let brain = DECLARED.to_owned() + actions;
    let scenario = load(&[("yard.toml", yard), ("dog.toml", &brain)]).unwrap();
    run_until(&mut scenario.start(&Setup::default()).unwrap(), 60.0)
}

#[test]
fn swapping_is_churn_only_if_no_target_is_reached() {
    let fickle = format!("actions.feed = {{ {FICKLE}, steps = ['go', 'stare'] }}");
    let report = yard(YARD, &fickle);
    let [churn] = &report.churn[..] else {
        panic!("{:?}", report.churn);
    };
    assert_eq!((churn.pattern, report.dithers), (Pattern::Swaps, 0));
    assert_eq!((churn.runs, churn.agents), (report.starts() - 1, 1));
    assert_eq!(
        churn.worst.targets,
        [0, 1].map(|id| ("bowl".into(), id.into()))
    );

    assert_eq!(churn.worst.target_names, ["west", "east"]);

    let near = yard(&YARD.replace("20, 0", "2, 0"), &fickle);
    assert_eq!((near.starts(), near.churn), (report.starts(), vec![]));
    let standing = yard(YARD, &fickle.replace("'go', ", ""));
    assert_eq!(
        (standing.starts(), standing.churn),
        (report.starts(), vec![])
    );
}

#[test]
fn ending_at_once_is_churn_only_if_it_goes_on_and_on() {
    let patterns = |yard_text: &str, actions: &str| {
        let report = yard(yard_text, &format!("{actions}\nactions.idle.weight = 0.1"));
        assert!(report.starts() > 20);
        Vec::from_iter(report.churn.iter().map(|churn| churn.pattern))
    };
    assert_eq!(
        patterns(YARD, "actions.bark = {}"),
        [Pattern::EndsAtOnce(Reason::Done)]
    );
    assert_eq!(patterns(YARD, "actions.bark.cooldown = 3"), []);
    assert_eq!(patterns(YARD, "actions.eat = {}"), []);

    let self_defeating = YARD.replace("stare = {}", "stare.on_start.clock = -3");
    let stare = "actions.stare.require = 'clock > 3'";
    assert_eq!(
        patterns(&self_defeating, stare),
        [Pattern::EndsAtOnce(Reason::Lapsed)]
    );
}

#[test]
fn no_demo_churns() {
    let seeds = std::env::var("APPETITE_CHURN_SEEDS").map_or(1, |it| it.parse().unwrap());
    let seconds = if seeds == 1 { 120.0 } else { 600.0 };
    for demo in Demo::ALL {
        for seed in 0..seeds {
            let report = run_until(&mut demo.start(&Setup::seeded(seed)).unwrap(), seconds);
            assert_eq!(report.churn, [], "{} {seed}", demo.name());
        }
    }
}
