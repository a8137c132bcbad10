//! A world that runs in the studio. It is stepped on another thread, so a slow world never slows the window.

use crate::history::Spool;
use crate::scene::{Decision, Scene, Selection, TargetNames};
use crate::task::{Task, Workers};
use appetite::{AgentId, Brain, Error, Sense};
use appetite_sandbox::{Sample, Shape, Simulation, TimeSeries};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// How long the world is stepped before its state is shown.
const TIME_SLICE: Duration = Duration::from_millis(25);
const MOST_SHAPES: usize = 5000;

pub struct Live {
    pub tick: Duration,
    pub has_movable_hazards: bool,
    pub state: LiveState,
    /// The scene one tick earlier, to interpolate from.
    pub before: Option<Scene>,
    /// What the map looked like, which a recording does not hold.
    pub scenery: TimeSeries<Scenery>,
    /// Why the world has stopped for good.
    pub problem: Option<String>,
    driver: Option<Box<Driver>>,
    task: Task<(Box<Driver>, Result<LiveState, Error>)>,
    commands: Vec<Command>,
    seen: Option<Selection>,
}

pub enum Command {
    Reload(Brain),
    Set(AgentId, String, f32),
    Release(AgentId, String),
    MoveHazard(usize, [f32; 2]),
}

#[derive(Default)]
pub struct LiveState {
    pub scene: Scene,
    pub decision: Option<Decision>,
    pub target_names: TargetNames,
    /// The selected agent's pinned inputs.
    pub pinned: Vec<String>,
    /// Why the world refuses an edited brain, by the brain's name.
    pub mismatches: BTreeMap<String, String>,
    /// Why the timeline has stopped growing.
    pub recording_error: Option<String>,
}

pub struct Scenery(pub Vec<Shape>);

struct Driver {
    simulation: Simulation,
    mismatches: BTreeMap<String, String>,
    /// With the number of shapes on the map when they were listed, which a new place changes.
    target_names: Option<(usize, TargetNames)>,
}

impl Live {
    pub fn new(mut simulation: Simulation, spool: Spool) -> Self {
        simulation.crowd_mut().start_recording(spool);
        Self {
            tick: simulation.world().tick_length(),
            has_movable_hazards: simulation.world().has_movable_hazards(),
            state: LiveState::default(),
            before: None,
            scenery: TimeSeries::new(1 << 16, 32 << 20),
            problem: None,
            driver: Some(Box::new(Driver {
                simulation,
                mismatches: BTreeMap::new(),
                target_names: None,
            })),
            task: Task::default(),
            commands: Vec::new(),
            seen: None,
        }
    }

    pub fn send(&mut self, command: Command) {
        // A drag makes a brain on each frame, and a slow world needs only the last.
        if let Command::Reload(new) = &command {
            self.commands
                .retain(|it| !matches!(it, Command::Reload(old) if old.name() == new.name()));
        }
        self.commands
            .extend(self.problem.is_none().then_some(command));
    }

    /// Takes the result of the last time slice, if it is done.
    pub fn catch_up(&mut self) {
        let Some(result) = self.task.finish() else {
            return;
        };
        match result.and_then(|(driver, state)| Ok((driver, state.map_err(|it| it.to_string())?))) {
            Ok((driver, state)) => {
                let Scene { time, shapes, .. } = &state.scene;
                let time = *time;
                let old_time = self.state.scene.time;
                if time > old_time && self.scenery.wants(time) {
                    self.scenery.push(time, Scenery(shapes.clone()));
                }
                let old = std::mem::replace(&mut self.state, state).scene;
                if time > old_time {
                    self.before = (time == old_time + self.tick).then_some(old);
                }
                self.driver = Some(driver);
            }
            Err(cause) => self.problem = Some(cause),
        }
    }

    /// Starts a time slice toward `until`, unless a slice is under way or there is nothing to do.
    pub fn drive(&mut self, workers: &Workers, until: Duration, selection: &Selection) {
        let is_due = self.state.scene.time + self.tick <= until;
        let has_work = is_due || !self.commands.is_empty() || self.seen.as_ref() != Some(selection);
        let Some(mut driver) = self.driver.take_if(|_| has_work) else {
            return;
        };
        let commands = std::mem::take(&mut self.commands);
        let selection = self.seen.insert(selection.clone()).clone();
        self.task.start(workers, move || {
            let state = driver
                .run(commands, until)
                .map(|()| driver.state(&selection));
            (driver, state)
        });
    }
}

impl Driver {
    fn run(&mut self, commands: Vec<Command>, until: Duration) -> Result<(), Error> {
        let started = Instant::now();
        let simulation = &mut self.simulation;
        for command in commands {
            match command {
                Command::Reload(brain) => {
                    let name = brain.name().to_owned();
                    self.mismatches.remove(&name);
                    self.target_names = None;
                    if simulation.crowd().brain(&*name)? != &brain
                        && let Err(mismatch) = simulation.reload(brain)
                    {
                        self.mismatches.insert(name, mismatch.to_string());
                    }
                }
                // The agent may have gone since its slider was drawn.
                Command::Set(agent, input, value) => {
                    drop(simulation.set_input(agent, &input, value))
                }
                Command::Release(agent, input) => simulation.release(agent, &input),
                Command::MoveHazard(hazard, to) => simulation.move_hazard(hazard, to)?,
            }
        }
        while simulation.elapsed() + simulation.world().tick_length() <= until {
            simulation.step()?;
            if started.elapsed() > TIME_SLICE {
                break;
            }
        }
        Ok(())
    }

    fn state(&mut self, selection: &Selection) -> LiveState {
        let simulation = &self.simulation;
        let crowd = simulation.crowd();
        let world = simulation.world();
        let sensor = |sense: Sense| Some(simulation.sense(sense));
        let mut scene = Scene::of(crowd, simulation.elapsed(), selection, &sensor, &|agent| {
            world.team(agent)
        });
        scene.shapes = world.shapes();
        let shapes = scene.shapes.len();
        self.target_names.take_if(|(known, _)| *known != shapes);
        let list = || (shapes, TargetNames::of(simulation));
        let target_names = self.target_names.get_or_insert_with(list).1.clone();
        scene.shapes.truncate(MOST_SHAPES);
        let decision = selection
            .agent
            .and_then(|agent| Decision::of(crowd, agent, &sensor));
        let pinned = decision.iter().flat_map(|decision| {
            let inputs = decision.case.inputs.iter().map(|(name, _)| name.clone());
            inputs.filter(|name| simulation.is_pinned(decision.agent, name))
        });
        LiveState {
            pinned: pinned.collect(),
            mismatches: self.mismatches.clone(),
            recording_error: crowd.recording_error().map(|error| error.to_string()),
            scene,
            decision,
            target_names,
        }
    }
}

impl Sample for Scenery {
    fn bytes(&self) -> usize {
        size_of::<(Duration, Self)>() + self.0.iter().map(Shape::bytes).sum::<usize>()
    }
}
