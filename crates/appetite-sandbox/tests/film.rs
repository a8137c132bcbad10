//! Filming a simulation.

use appetite::{AgentId, Crowd, Error, Event, Moment, Reason, Sense, Target, TargetId};
use appetite_sandbox::{Dither, Film, Shape, Simulation, TimedEvent, Title, World};
use std::time::Duration;

const BRAIN: &str = r#"
    decide.interval = 0
    inputs.clock = [0, 6]
    inputs.light = { lazy = true }
    targets.bed = {}
    actions.work = { require = "clock < 3", consider.light = "rising" }
    actions.sleep = { target = "bed", weight = 0.1, consider.distance = { invert = true, range = [0, 99] } }
"#;

/// Everybody works for three seconds and sleeps for three. Agents from 150 on are a team of their own.
struct Shifts {
    seconds: u32,
    sign: String,
}

impl World for Shifts {
    fn title(&self) -> Title {
        Title::new("Shifts", "worker", "workers")
    }

    fn tick_length(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        crowd.set_all("clock", |_| (self.seconds % 6) as f32)
    }

    fn sense(&self, _: Sense) -> f32 {
        0.75
    }

    fn react(&mut self, _: Event, _: &mut Crowd) -> Result<(), Error> {
        Ok(())
    }

    fn advance(&mut self, _: &mut Crowd) -> Result<(), Error> {
        self.seconds += 1;
        Ok(())
    }

    fn shapes(&self) -> Vec<Shape> {
        let name = self.sign.clone();
        let at = [self.seconds as f32, 0.0];
        vec![Shape::Place { name, at }]
    }

    fn target_name(&self, _: &str, id: TargetId) -> Option<String> {
        (id.get() == 2).then(|| "hammock".into())
    }

    fn team(&self, agent: AgentId) -> Option<usize> {
        Some(usize::from(agent.get() >= 150))
    }
}

fn shifts(agents: u64) -> Simulation {
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(BRAIN.parse().unwrap()).unwrap();
    for agent in 0..agents {
        crowd.spawn(agent, brain).unwrap();
    }
    for (id, x) in [(1, 9.0), (2, 4.0), (3, 7.0)] {
        let bed = Target::new("bed", id).at([x, 0.0]);
        crowd.set_target(bed).unwrap();
    }
    let seconds = 0;
    let sign = String::new();
    Simulation::new(crowd, Shifts { seconds, sign }).unwrap()
}

fn film(simulation: &mut Simulation, seconds: u64) -> Film {
    fill(Film::default(), simulation, seconds)
}

fn fill(mut film: Film, simulation: &mut Simulation, seconds: u64) -> Film {
    for _ in 0..seconds {
        simulation.step_filmed(&mut film).unwrap();
    }
    film
}

#[test]
fn a_decision_has_the_sensed_values_and_the_best_option_of_each_action() {
    let mut simulation = shifts(1);
    let film = film(&mut simulation, 1);
    let (_, decision) = film.tracks()[0].decisions().iter().next().unwrap();
    let light = simulation.crowd().input("light").unwrap();
    assert_eq!(decision.inputs[1], (light, 0.75));
    let options = &decision.explanation.options;
    assert!(
        options
            .iter()
            .map(|it| it.title())
            .eq(["work", "sleep (bed 2)"])
    );
    assert_eq!(options[0].score, Some(0.75));
}

#[test]
fn changes_and_frames_are_of_the_tick_that_made_them() {
    let mut simulation = shifts(1);
    let film = film(&mut simulation, 8);
    let changes = Vec::from_iter(film.tracks()[0].changes());
    assert!(changes.iter().map(|(time, _)| time.as_secs()).eq([0, 3, 6]));
    let work = simulation.crowd().action("work").unwrap();
    assert_eq!(changes[1].1.last_end, Some((work, Reason::Lapsed)));
    let poses = film
        .frames()
        .iter()
        .map(|(_, frame)| frame.poses[0].unwrap());
    let targets = Vec::from_iter(poses.map(|pose| pose.target));
    assert_eq!(targets[2..4], [None, Some([4.0, 0.0])]);
}

#[test]
fn a_long_film_covers_the_whole_run_evenly() {
    let film = film(&mut shifts(1), 20_000);
    let frames = film.frames();
    let track = &film.tracks()[0];
    assert_eq!(frames.interval().as_secs(), 8);
    assert!(
        frames
            .iter()
            .map(|(time, _)| time.as_secs())
            .eq((0..20_000).step_by(8))
    );
    assert_eq!(track.decisions().iter().len(), 20_000 / 32);
    let kept = track.changes().len() as u64;
    assert_eq!(track.first_missed(), Some(Duration::from_secs(3 * kept)));
}

#[test]
fn heavy_frames_are_fewer() {
    let mut simulation = shifts(1);
    let world: &mut dyn std::any::Any = simulation.world_mut();
    world.downcast_mut::<Shifts>().unwrap().sign = "a".repeat(Film::BYTES / 100);
    let frames = film(&mut simulation, 200).frames().iter().len();
    assert!((5..20).contains(&frames), "{frames}");
}

#[test]
fn thinning_ends_at_the_first_moment() {
    let mut film = film(&mut shifts(1), 100);
    while film.thin() {}
    let track = &film.tracks()[0];
    assert_eq!(film.frames().iter().len(), 1);
    assert_eq!(
        (track.decisions().iter().len(), track.changes().len()),
        (1, 0)
    );
}

#[test]
fn a_small_team_in_a_large_crowd_is_followed_too() {
    let film = film(&mut shifts(152), 1);
    assert_eq!(
        (film.agents().len(), film.tracks().len()),
        (Film::AGENTS, Film::TRACKS)
    );
    let followed = film.agents()[..Film::TRACKS]
        .iter()
        .map(|agent| agent.get());
    assert!(followed.eq((0..14).chain([150, 151])));
}

#[test]
fn an_agent_may_leave() {
    let mut simulation = shifts(2);
    let mut film = film(&mut simulation, 1);
    simulation.crowd_mut().despawn(0);
    simulation.step_filmed(&mut film).unwrap();
    let (_, frame) = film.frames().iter().last().unwrap();
    assert!(frame.poses.iter().map(Option::is_some).eq([false, true]));
}

#[test]
fn a_decision_calls_a_target_what_its_world_does() {
    let film = film(&mut shifts(1), 4);
    let (_, decision) = film.tracks()[0].decisions().iter().last().unwrap();
    assert_eq!(decision.target_names, [None, Some("hammock".into())]);
    let summary = &decision.explanation.summary;
    assert!(summary.starts_with("sleep (hammock) "), "{summary}");
    assert!(summary.ends_with("for sleep (bed 3)."), "{summary}");
}

/// A dither of an agent, as it goes to work at this time and to sleep three seconds later.
fn dither(agent: u64, seconds: u64) -> Dither {
    let event = |seconds| TimedEvent {
        time: Duration::from_secs(seconds),
        moment: Moment::Start,
        action: "sleep".into(),
        target: None,
        score: None,
    };
    Dither {
        agent: agent.into(),
        events: vec![event(seconds), event(seconds + 3)],
    }
}

#[test]
fn agents_that_dither_are_followed_beside_each_team() {
    for (dithering, expected) in [
        (120..122, [0..12, 120..122, 150..152]),
        (100..140, [0..6, 100..124, 150..152]),
    ] {
        let dithers = Vec::from_iter(dithering.map(|agent| dither(agent, 0)));
        let film = fill(Film::following(&dithers), &mut shifts(152), 1);
        let followed = film.agents()[..film.tracks().len()].iter();
        let followed = followed.map(|agent| agent.get());
        assert!(followed.eq(expected.into_iter().flatten()));
        assert_eq!(film.agents().len(), Film::AGENTS);
    }
}

#[test]
fn a_dither_is_kept_when_the_changes_around_it_are_not() {
    let following = Film::following(&[dither(0, 15_000)]);
    let mut film = fill(following, &mut shifts(1), 15_010);
    film.thin();
    let track = &film.tracks()[0];
    assert!(track.first_missed().unwrap().as_secs() < 15_000);
    let times = track.dither_decisions().map(|(time, _)| time.as_secs());
    assert!(times.eq([15_000, 15_003]));
    while film.thin() {}
    assert_eq!(film.tracks()[0].dither_decisions().count(), 0);
}
