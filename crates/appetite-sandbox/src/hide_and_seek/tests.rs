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
            let quarry = before.seeker_aim(Step::Run);
            let stamina = before.seeker().stamina;
            let positions = Vec::from_iter(before.players.iter().map(Player::position));
            let crouching = Vec::from_iter(before.players.iter().map(Player::is_crouching));
            game.step().unwrap();
            let aim = world_of::<HideAndSeek>(&game).seeker_aim(Step::Run);
            if let Some(Aim::Hider(hider)) = aim.filter(|_| aim != quarry) {
                chases += 1;
                let range = if crouching[hider] { 4.0 } else { 14.0 };
                assert!(arena::in_sight(positions[SEEKER], positions[hider]));
                assert!(positions[SEEKER].distance(positions[hider]) <= range);
                assert!(stamina >= 0.3);
            }
        }
        assert!(chases > 20, "seed {seed}");
    }
}

#[test]
fn the_seeker_chooses_by_sight_distance_prediction_and_stamina() {
    let hider = |visible, predicted| [("visible", visible), ("predicted_distance", predicted)];
    let both = |first: [_; 2], second: [_; 2]| {
        Situation::new()
            .target("hider", 1, 6.0, &first)
            .target("hider", 2, 8.0, &second)
    };
    let check = |situation, action, target| check("seeker.toml", situation, action, target);
    let still = || both(hider(1.0, 6.0), hider(1.0, 8.0));
    check(still(), "chase", Some(1));
    check(both(hider(0.0, 6.0), hider(1.0, 8.0)), "chase", Some(2));
    check(both(hider(1.0, 12.0), hider(1.0, 2.0)), "chase", Some(2));
    check(still().set("stamina", 0.3), "chase", Some(1));
    check(still().set("stamina", 0.0), "rest", None);
}

#[test]
fn a_hider_chooses_by_sight_distance_prediction_and_stamina() {
    let good = [
        ("hidden", 1.0),
        ("stays_hidden", 1.0),
        ("predicted_distance", 25.0),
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
    check(spots(&[("hidden", 0.0)]), "hide", 2);
    check(spots(&[("stays_hidden", 0.0)]), "hide", 2);
    check(spots(&[("predicted_distance", 8.0)]), "hide", 2);
    let near = || spots(&[]).set("exposed", 1.0).set("seeker_distance", 7.0);
    let charged = || near().set("predicted_distance", 2.0);
    check(near().set("predicted_distance", 12.0), "hide", 1);
    check(charged(), "bolt", 1);
    check(charged().set("exposed", 0.0), "hide", 1);
    check(charged().set("stamina", 0.1), "hide", 1);
}

#[test]
fn a_prediction_is_a_better_guess_than_the_last_position() {
    for seed in SEEDS {
        let mut game = game(seed, &[]);
        let mut track = Vec::new();
        while game.elapsed() < LENGTH / 3 {
            game.step().unwrap();
            let seeker = world_of::<HideAndSeek>(&game).seeker();
            track.push((seeker.position(), seeker.predicted()));
        }
        let mut unpredicted = 0.0;
        let mut predicted = 0.0;
        for ((position, guess), (later, _)) in track.iter().zip(&track[10..]) {
            unpredicted += position.distance(*later);
            predicted += guess.distance(*later);
        }
        assert!(predicted < unpredicted * 0.9, "{predicted} {unpredicted}");
    }
}

#[test]
fn the_seeker_follows_a_lost_hider_to_where_it_was_heading() {
    for seed in SEEDS {
        let mut game = game(seed, &[]);
        let mut follow_ups = 0;
        let mut last_seen = Vec2::ZERO;
        let mut heading = Vec2::ZERO;
        while game.elapsed() < LENGTH {
            let players = world_of::<HideAndSeek>(&game).players.iter();
            let before = Vec::from_iter(players.map(|it| (it.position(), it.predicted())));
            game.step().unwrap();
            let world = world_of::<HideAndSeek>(&game);
            if let Some(Aim::Hider(hider)) = world.seeker_aim(Step::Run) {
                (last_seen, heading) = before[hider];
            } else if world.seeker_aim(Step::Look) == Some(Aim::Trail) {
                assert_eq!(world.seeker().position(), heading);
                follow_ups += u32::from(heading.distance(last_seen) > 2.0);
            }
        }
        assert!(follow_ups > 0, "seed {seed}");
    }
}

#[test]
fn lazy_sight_saves_rays_and_changes_nothing_else() {
    let hider = "inputs.exposed = [0, 1]
                 targets.spot.fields = { hidden = [0, 1], stays_hidden = [0, 1] }";
    let eager_brains = [
        layered("hider.toml", hider),
        layered("seeker.toml", "targets.hider.fields.visible = [0, 1]"),
    ];
    // A ticket counts starts and steps, so no event can differ without showing here.
    let runs = |game: &Simulation| Vec::from_iter(game.crowd().agents().map(|agent| agent.doing()));
    let rays = |report: &Report| {
        ["rays cast", "rays saved by lazy sight"].map(|name| report.fact(name).unwrap())
    };
    for seed in SEEDS {
        let mut lazy = game(seed, &[]);
        let mut eager = game(seed, &eager_brains);
        while lazy.elapsed() < LENGTH / 3 {
            lazy.step().unwrap();
            eager.step().unwrap();
            assert_eq!(runs(&lazy), runs(&eager));
        }
        let (lazy, eager) = (lazy.report(), eager.report());
        assert_eq!(lazy.actions, eager.actions);
        let [cast, saved] = rays(&lazy);
        assert_eq!(rays(&eager), [cast + saved, 0.0]);
        assert!(saved > cast * 3.0, "{saved} saved, {cast} cast");
    }
}

#[test]
fn it_takes_from_one_player_to_one_for_each_spot_and_a_seeker() {
    for (agents, fits) in [(0, false), (1, true), (15, true), (16, false)] {
        let setup = Setup {
            agents: Some(agents),
            ..Setup::default()
        };
        match start(&setup) {
            Ok(mut game) if fits => game.run_until(LENGTH / 10).unwrap(),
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
