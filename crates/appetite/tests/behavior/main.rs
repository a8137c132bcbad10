//! Behaviours as code: what is called, when, and with what.

mod considerations;
mod endings;
mod generators;
mod jobs;
mod mistakes;
mod scripts;
mod steps;

use appetite::behavior::{Act, Behavior, Director, DirectorError, Goals};
use appetite::{Crowd, Reason};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(100);
const SECOND: Duration = Duration::from_secs(1);

const GUARD: &str = "
    name = 'guard'
    decide.interval = 0
    inputs.alarm = [0, 1]
    targets.noise.fields.loudness = { default = 1 }
    actions.investigate = { target = 'noise', consider.loud.input = 'target.loudness', steps = ['walk', 'look'] }
    actions.flee = { when = 'alarm > 0', priority = 1 }
";

/// A noise's id, and what it sounded like.
type Noise = (u64, &'static str);

#[derive(Default)]
struct Castle {
    noises: Vec<Noise>,
    calls: Vec<String>,
}

fn listen(castle: &Castle, goals: &mut Goals<&'static str>) {
    for &(id, sound) in &castle.noises {
        goals.add(id, sound);
    }
}

/// Notes each call in the castle, with its agent, step and payload.
#[derive(Clone)]
struct Noted;

impl Noted {
    fn note(castle: &mut Castle, act: &Act<&str>, call: &str) {
        let (agent, step, sound) = (act.agent(), act.step(), act.payload());
        castle.calls.push(format!("{agent} {call} {step} {sound}"));
    }
}

impl Behavior<Castle, &'static str> for Noted {
    fn start(&mut self, castle: &mut Castle, act: &mut Act<&str>) {
        Self::note(castle, act, "start");
    }

    fn update(&mut self, castle: &mut Castle, act: &mut Act<&str>) {
        Self::note(castle, act, "update");
    }

    fn end(&mut self, castle: &mut Castle, act: &mut Act<&str>, reason: Reason) {
        Self::note(castle, act, reason.name());
    }
}

fn stand(_: &mut Castle, _: &mut Act) {}

struct Game {
    crowd: Crowd,
    director: Director<Castle>,
    castle: Castle,
}

impl Game {
    /// Guards who will all hear a creak.
    fn new(guards: &[u64]) -> Self {
        let mut game = Self {
            crowd: Crowd::new(0),
            director: Director::new(),
            castle: Castle::default(),
        };
        game.crowd.add_brain(GUARD.parse().unwrap()).unwrap();
        game.castle.noises.push((7, "creak"));
        for &guard in guards {
            game.crowd.spawn(guard, "guard").unwrap();
            game.equip(guard).unwrap();
        }
        game
    }

    /// Guard 1, a frame into its walk to the creak.
    fn under_way() -> Self {
        let mut game = Self::new(&[1]);
        game.expect(&["1 start walk creak", "1 update walk creak"]);
        game
    }

    fn equip(&mut self, guard: u64) -> Result<(), DirectorError> {
        let (director, crowd) = (&mut self.director, &mut self.crowd);
        director.add_generator(crowd, guard, "noise", Duration::ZERO, listen)?;
        director.add_behavior(crowd, guard, "investigate", Noted)?;
        director.add_behavior(crowd, guard, "flee", stand)
    }

    fn investigate_with<P: Clone + Send + 'static>(
        &mut self,
        behavior: impl Behavior<Castle, P> + Clone + Send + 'static,
    ) {
        let (director, crowd) = (&mut self.director, &mut self.crowd);
        let added = director.add_behavior(crowd, 1, "investigate", behavior);
        added.unwrap();
    }

    fn frame(&mut self) -> Result<(), DirectorError> {
        let (director, crowd) = (&mut self.director, &mut self.crowd);
        director.frame(crowd, &mut self.castle, FRAME).map(drop)
    }

    /// Plays a frame, which must make just these calls.
    #[track_caller]
    fn expect(&mut self, calls: &[&str]) {
        self.frame().unwrap();
        assert_eq!(std::mem::take(&mut self.castle.calls), calls);
    }

    fn doing(&self, agent: u64) -> Option<&str> {
        let run = self.crowd.agent(agent).unwrap().doing()?;
        Some(self.crowd.name(run.action()))
    }
}

#[test]
fn agents_are_updated_in_the_order_of_their_ids() {
    let mut game = Game::new(&[9, 2, 5]);
    game.frame().unwrap();
    game.castle.calls.clear();
    game.expect(&[
        "2 update walk creak",
        "5 update walk creak",
        "9 update walk creak",
    ]);
}

#[test]
fn a_director_can_move_to_another_thread_though_its_world_cannot() {
    let director = Director::<std::rc::Rc<Castle>>::new();
    std::thread::spawn(|| drop(director)).join().unwrap();
}
