use super::*;
use crate::Report;
use crate::tests::world_of;
use appetite::{Brain, Reason, Situation};

const SEEDS: std::ops::Range<u64> = 0..3;
const LENGTH: Duration = Duration::from_secs(900);

fn game(seed: u64, brains: &[Brain]) -> Simulation {
    let setup = Setup {
        brains: brains.into(),
        ..Setup::seeded(seed)
    };
    start(&setup).unwrap()
}

fn play(seed: u64, brains: &[Brain]) -> Report {
    let mut game = game(seed, brains);
    game.run_until(LENGTH).unwrap();
    game.report()
}

fn layered(file: &str, layer: &str) -> Brain {
    let brain = DEMO.brain(file);
    let layered = brain.with_layer(layer).unwrap();
    layered.with_name(brain.name()).unwrap()
}

fn check(file: &str, situation: Situation, action: &str, target: Option<u64>) {
    let choice = DEMO.brain(file).decide(situation).unwrap().unwrap();
    let chosen = (&*choice.action, choice.target.map(|id| id.get()));
    assert_eq!(chosen, (action, target));
}

#[test]
fn every_action_is_used_and_few_starts_are_dithers() {
    for seed in SEEDS {
        let report = play(seed, &[]);
        assert!(report.actions.iter().all(|action| action.starts > 0));
        assert!(report.dithers * 50 < report.starts(), "seed {seed}");
        let tags = report.fact("hiders tagged").unwrap();
        let chases = report.action("chase").unwrap();
        assert_eq!(tags, chases.ends[&Reason::Done] as f64);
        assert!(
            (0.25..0.8).contains(&(tags / chases.starts as f64)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_seed_repeats() {
    assert_eq!(play(1, &[]), play(1, &[]));
    assert_ne!(play(1, &[]), play(2, &[]));
}

#[test]
fn a_chase_starts_only_in_sight_and_with_breath() {
    for seed in SEEDS {
        let mut game = game(seed, &[]);
        let mut chases = 0;
        while game.elapsed() < LENGTH {
            let before = world_of::<HideAndSeek>(&game);
            let quarry = before.quarry(Step::Run);
            let (stamina, facing) = (before.seeker().stamina, before.seeker().walker.facing());
            let positions = Vec::from_iter(before.players.iter().map(Player::position));
            let crouching = Vec::from_iter(before.players.iter().map(Player::is_crouching));
            game.step().unwrap();
            let now = world_of::<HideAndSeek>(&game).quarry(Step::Run);
            if let Some(hider) = now.filter(|_| now != quarry) {
                chases += 1;
                let (way, distance) = (positions[hider] - positions[SEEKER]).normalize_and_length();
                assert!(WALLS.in_sight(positions[SEEKER], positions[hider]));
                assert!(distance <= if crouching[hider] { 4.0 } else { 14.0 });
                assert!(distance <= 2.0 || way.dot(facing) > 0.34);
                assert!(stamina >= 0.3);
            }
        }
        assert!(chases > 20, "seed {seed}");
    }
}

#[test]
fn the_seeker_chooses_by_sight_distance_and_stamina() {
    let both = |first, second| {
        Situation::new()
            .target("hider", 1, 6.0, &[("seen", first)])
            .target("hider", 2, 8.0, &[("seen", second)])
    };
    let check = |situation, action, target| check("seeker.toml", situation, action, target);
    check(both(1.0, 1.0), "chase", Some(1));
    check(both(0.0, 1.0), "chase", Some(2));
    check(both(0.0, 0.0), "investigate", Some(1));
    check(both(1.0, 1.0).set("stamina", 0.3), "chase", Some(1));
    check(both(1.0, 1.0).set("stamina", 0.0), "rest", None);
}

#[test]
fn a_hider_chooses_by_sight_distance_prediction_and_stamina() {
    let good = [
        ("hidden", 1.0),
        ("stays_hidden", 1.0),
        ("by_wall", 1.0),
        ("clearance", 20.0),
    ];
    // Two good spots, but for one flaw in the nearer.
    let spots = |flaw: &[(&'static str, f32)]| {
        let nearer = [&good, flaw].concat();
        Situation::new()
            .target("spot", 1, 9.0, &nearer)
            .target("spot", 2, 11.0, &good)
    };
    let check = |situation, action, spot| check("hider.toml", situation, action, Some(spot));
    check(spots(&[]), "hide", 1);
    for (field, _) in good {
        check(spots(&[(field, 0.0)]), "hide", 2);
    }
    let cornered = || spots(&[]).set("exposed", 1.0).set("seeker_distance", 3.0);
    check(cornered(), "bolt", 1);
    check(cornered().set("seeker_distance", 7.0), "hide", 1);
    check(cornered().set("exposed", 0.0), "hide", 1);
    check(cornered().set("stamina", 0.1), "hide", 1);
}

#[test]
fn the_seeker_follows_a_lost_hider_to_where_it_was_heading() {
    for seed in SEEDS {
        let mut game = game(seed, &[]);
        let mut follow_ups = 0;
        while game.elapsed() < LENGTH {
            let was_jogging = world_of::<HideAndSeek>(&game).quarry(Step::Jog).is_some();
            game.step().unwrap();
            let world = world_of::<HideAndSeek>(&game);
            let seeker = game.crowd().agent(SEEKER as u64).unwrap();
            let step = seeker.doing().and_then(|run| run.step());
            let has_arrived = was_jogging && step.is_some_and(|it| game.crowd().name(it) == "look");
            if let Some(hider) = seeker
                .doing()
                .and_then(|run| run.target())
                .filter(|_| has_arrived)
                && let Some(belief) = Belief::of(seeker, "hider", hider.get() as usize)
            {
                assert_eq!(world.seeker().position(), belief.predicted);
                follow_ups += u32::from(belief.predicted.distance(belief.at) > 2.0);
            }
        }
        assert!(follow_ups > 0, "seed {seed}");
    }
}

#[test]
fn few_of_the_rays_that_could_be_cast_are() {
    // Three hiders take four turns a second, among about 75 points that have three rays each.
    let possible = 3.0 * 4.0 * LENGTH.as_secs_f64() * 75.0 * 3.0;
    let cast = play(0, &[]).fact("rays cast").unwrap();
    assert!(cast > 0.0 && cast < possible / 10.0, "{cast} of {possible}");
}

#[test]
fn it_takes_from_one_player_to_fifty() {
    for (agents, fits) in [(0, false), (1, true), (50, true), (51, false)] {
        let setup = Setup {
            agents: Some(agents),
            ..Setup::default()
        };
        match start(&setup) {
            Ok(mut game) if fits => game.run_until(LENGTH / 30).unwrap(),
            Err(SetupError::Unsuitable(_)) if !fits => {}
            _ => panic!("{agents} players"),
        }
    }
}

#[test]
fn a_step_with_nowhere_to_go_fails() {
    let lost = layered(
        "seeker.toml",
        "actions.roam = { weight = 2, steps = ['walk'] }",
    );
    let report = play(0, &[lost]);
    assert!(
        report
            .action("roam")
            .unwrap()
            .ends
            .keys()
            .eq([&Reason::Failed])
    );
}
