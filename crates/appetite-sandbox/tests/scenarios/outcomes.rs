//! A scenario's expectations: how they are read, and what is measured for them.

use crate::{assert_near, load};
use appetite::Brain;
use appetite_sandbox::{Outcome, Scenario, Setup};

/// Works for 3 s and rests for 1 s, over and over.
const OX: &str = "
    inputs = { tired = [0, 1], thirst = [0, 100], mood = { values = ['calm', 'cross', 'wild'] } }
    actions.work = { when = 'tired < 0.5', hold = true }
    actions.rest = { weight = 0.1, hold = true }
";
const CAT: &str = "inputs.thirst = [0, 100]\nactions.nap.when = 'thirst < 10'";
const FARM: &str = "seconds = 40
agents.ox = { brain = 'ox.toml', count = 2 }
agents.calf = { brain = 'ox.toml', inputs.thirst.start = [0, 100] }
agents.cat = { brain = 'cat.toml', inputs.thirst = { start = 0, per_second = 1 } }
steps.work = { seconds = 3, on_finish.tired = 1 }
steps.rest = { seconds = 1, on_finish.tired = -1 }
steps.nap = {}
counters.shifts = { step = 'work' }
[[expect]]
";

fn farm(expectation: &str) -> Result<Scenario, appetite::BrainError> {
    let farm = FARM.to_owned() + expectation;
    load(&[("farm.toml", &*farm), ("ox.toml", OX), ("cat.toml", CAT)])
}

fn outcome(expectation: &str, setup: &Setup, seeds: u64) -> Outcome {
    let farm = farm(expectation).unwrap();
    let outcomes = farm.test(setup, seeds, farm.length(), &|| true);
    outcomes.unwrap().unwrap().remove(0)
}

#[test]
fn each_figure_is_of_the_agents_that_it_names() {
    for (expectation, lowest, highest, holds) in [
        ("share.work = [0.5, 0.6]", 0.5625, 0.5625, true),
        ("agents = 'ox'\nshare.work = [0.5, 0.6]", 0.75, 0.75, false),
        (
            "agents = ['ox', 'cat']\nshare.work = [0.5, inf]",
            0.5,
            0.5,
            true,
        ),
        ("agents = 'ox'\nshare.nothing = 0", 0.0, 0.0, true),
        ("agents = 'cat'\ninput.thirst = [0, 39.9]", 0.0, 39.9, true),
        (
            "agents = 'cat'\ninput.thirst = [-inf, 39]",
            0.0,
            39.9,
            false,
        ),
        ("input.mood = ['calm', 'cross']", 0.0, 0.0, true),
        ("input.mood = 'wild'", 0.0, 0.0, false),
        ("starts_per_minute = [0, 20]", 22.875, 22.875, false),
        ("agents = 'cat'\nstarts_per_minute = [1, 2]", 1.5, 1.5, true),
        ("counter.shifts = 30", 30.0, 30.0, true),
        ("counter.shifts = [31, inf]", 30.0, 30.0, false),
    ] {
        let outcome = outcome(expectation, &Setup::default(), 2);
        let spread = outcome.spread(0).unwrap();
        println!("{expectation}");
        assert_near(spread.lowest, lowest);
        assert_near(spread.highest, highest);
        assert_eq!(outcome.holds(), holds);
    }
}

#[test]
fn an_expectation_holds_if_enough_seeds_meet_it() {
    let thirsty = "agents = 'calf'\ninput.thirst = [0, 70]";
    let usual = outcome(thirsty, &Setup::seeded(5), 20);
    let is_too_thirsty = |&seed: &u64| {
        let simulation = farm(thirsty).unwrap().start(&Setup::seeded(seed));
        let mut simulation = simulation.unwrap();
        simulation.step().unwrap();
        crate::input(&simulation, 2, "thirst") > 70.0
    };
    assert_eq!(
        usual.failing_seeds(),
        Vec::from_iter((5..25).filter(is_too_thirsty))
    );
    assert_eq!((usual.needed(), usual.holds()), (18, false));
    for (needed, holds) in [(usual.met(), true), (usual.met() + 1, false)] {
        let lenient = format!("{thirsty}\npasses = {}", needed as f64 / 20.0);
        assert_eq!(outcome(&lenient, &Setup::seeded(5), 20).holds(), holds);
    }
}

#[test]
fn a_brain_stands_in_for_every_kind_that_has_its_namesake() {
    let idle = Brain::parse("name = 'ox'\nactions.rest = {}").unwrap();
    let outcome = outcome(
        "share.work = 0\ninput.tired = [0, 1]",
        &crate::setup(0, &idle),
        1,
    );
    assert_eq!([0, 1].map(|figure| outcome.figure_met(figure)), [1, 0]);
    assert_eq!(outcome.spread(1), None);
}

#[test]
fn a_miss_is_never_rounded_into_a_hit() {
    let farm = farm("share.work = [0.35, 0.45]").unwrap();
    let figure = &farm.expectations()[0].figures[0];
    assert_eq!(figure.wanted(), "35% to 45%");
    assert_eq!(
        [0.44999, 0.45004].map(|it| figure.show(it)),
        ["45.0%", "45.004%"]
    );
}

#[test]
fn one_slip_in_an_expectation_gets_one_message() {
    for (slip, words) in [
        ("name = 'empty'", "expects nothing"),
        ("share = {}", "expects nothing"),
        ("share = 0.4", "share.NAME"),
        ("shares.work = [0, 0.5]", "`share`?"),
        ("inputs.thirst = [0, 5]", "`input`?"),
        ("share.wrok = [0, 0.5]", "`work`?"),
        ("share.work = [35, 45]", "35% is 0.35"),
        ("share.work = 0.4", "a range such as"),
        ("share.work = '40%'", "must be a range"),
        ("share.work = [0.5, 0.4]", "[0.4, 0.5]"),
        ("share.work = [0,3, 0,4]", "not 0,5"),
        ("share.work = [nan, 1]", "finite"),
        (
            "share = { work = [0.7, 1], rest = [0.4, 1] }",
            "at least 1.1",
        ),
        (
            "agents = 'cat'\nshare.work = [0, 0.5]",
            "these agents have no action",
        ),
        ("agents = 'cats'\nshare.work = [0, 0.5]", "`cat`?"),
        ("input.thirst = [200, 300]", "within 0 to 100"),
        ("input.mood = ['calm', 'wild']", "next to one another"),
        ("input.mood = 'clam'", "`calm`?"),
        ("starts_per_minute = 6", "[0, 6]"),
        ("counter.shift = [1, 2]", "`shifts`?"),
        ("counter.shifts = [-inf, inf]", "one end"),
        ("agents = 'ox'\ncounter.shifts = [1, 2]", "summed over all"),
        ("counter.shifts = 1\npasses = 18", "nine in ten"),
        ("given.thirst = 1\nchoose = 'work'", "the brain's file"),
    ] {
        let error = farm(slip).expect_err(slip);
        assert_eq!(error.mistakes().len(), 1, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}
