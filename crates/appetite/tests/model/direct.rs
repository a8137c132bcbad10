//! Plays a script through the Rust API, for what its JSON does not show: each question to the sensor,
//! recordings, snapshots and threads.

use std::collections::BTreeMap;
use std::time::Duration;

use appetite::{
    Brain, Crowd, Error, Event, Order, Outcome, Save, Sense, Stimulus, Target, TickOptions, Ticket,
    Unbar,
};

use crate::brain::Name;
use crate::expr::Term;
use crate::generate::spelling;
use crate::model::{Point, Reading};
use crate::script::{At, Command, Given, Id, Sensed, Values};

pub struct Direct {
    pub crowd: Crowd,
    /// What the sensor has been asked.
    pub questions: Vec<Question>,
    /// With these, a tick has no sensor.
    #[cfg(feature = "threads")]
    pub threads: Option<appetite::Threads>,
    saves: BTreeMap<Name, Save>,
}

pub struct Question {
    agent: Id,
    name: Name,
    target: Option<(appetite::Kind, Id)>,
    pub position: Option<Point>,
}

impl Question {
    pub fn reading(&self, crowd: &Crowd) -> Reading {
        match self.target {
            Some((kind, id)) => {
                let key = (spelling(crowd.name(kind)), id);
                (self.agent, Term::Field(self.name), Some(key))
            }
            None => (self.agent, Term::Input(self.name), None),
        }
    }
}

impl Direct {
    pub fn new() -> Direct {
        Direct {
            crowd: Crowd::new(0),
            questions: Vec::new(),
            #[cfg(feature = "threads")]
            threads: None,
            saves: BTreeMap::new(),
        }
    }

    /// The command must be one that a script accepts: some take several calls, and none is undone.
    pub fn play(&mut self, command: &Command) -> Result<Vec<Event>, String> {
        (self.call(command)).map_err(|error| format!("{} is refused: {error}", command.line()))?;
        Ok(self.crowd.drain_events().collect())
    }

    #[rustfmt::skip] // One line for each command, as in the enum.
    fn call(&mut self, command: &Command) -> Result<(), Error> {
        let crowd = &mut self.crowd;
        let parse = |text: String| Brain::parse(&text).expect("a generated brain loads");
        match *command {
            Command::Seed { value } => crowd.set_seed(value),
            Command::Brain { ref text } => _ = crowd.add_brain(parse(text.to_string()))?,
            Command::Reload { ref text } => _ = crowd.reload(parse(text.to_string()))?,
            Command::RemoveBrain { brain } => crowd.remove_brain(brain)?,
            Command::Spawn { agent, brain, ref inputs, at, facing } => {
                let only = String::from_iter(crowd.brains().map(Brain::name));
                crowd.spawn(agent, brain.unwrap_or(&only))?;
                set(crowd, agent, inputs, at, facing)?;
            }
            Command::Set { agent: Some(agent), ref inputs, at, facing } => set(crowd, agent, inputs, at, facing)?,
            Command::Set { ref inputs, .. } => inputs.iter().try_for_each(|(name, it)| crowd.set_shared(*name, it.number()))?,
            Command::Target { kind, id, agent, at, ref fields, capacity } => {
                let mut target = Target::new(kind, id);
                target = agent.into_iter().fold(target, Target::goal_of);
                target = at.map(point).into_iter().fold(target, Target::at);
                target = capacity.map(|it| it as u32).into_iter().fold(target, Target::capacity);
                crowd.set_target(target.fields(&numbers(crowd, kind, fields)?))?;
            }
            Command::RemoveTarget { kind, id: Some(id), agent: Some(agent) } => crowd.remove_goal(agent, kind, id)?,
            Command::RemoveTarget { kind, id: Some(id), agent: None } => crowd.remove_target(kind, id)?,
            Command::RemoveTarget { kind, id: None, agent: Some(agent) } => crowd.remove_goals(agent, kind)?,
            Command::RemoveTarget { kind, id: None, agent: None } => crowd.remove_targets(kind)?,
            Command::Emit { kind, id, at, radius, awareness, ref fields } => {
                let stimulus = Stimulus::new(kind, id, point(at), radius).awareness(awareness.unwrap_or(1.0));
                crowd.emit(stimulus.fields(&numbers(crowd, kind, fields)?))?;
            }
            Command::Tell { agent, kind, id, radius } => crowd.tell(agent, kind, id, radius)?,
            Command::Tick { dt, budget, ref sensed } => self.tick(Duration::from_secs_f64(dt), budget, sensed)?,
            Command::Finish { agent, outcome, ticket } => {
                let current = || Some(crowd.agent(agent).ok()?.doing()?.ticket());
                if let Some(ticket) = ticket.map(|count| Ticket::new(agent, count)).or_else(current) {
                    crowd.finish(ticket, if outcome == "done" { Outcome::Done } else { Outcome::Failed });
                }
            }
            Command::Order { agent, action, target, priority, queue } => {
                let order = target.into_iter().fold(Order::new(action), Order::on);
                let order = priority.into_iter().fold(order, Order::priority);
                crowd.give_order(agent, if queue == Some(true) { order.queued() } else { order })?;
            }
            Command::Claim { agent, kind, id, ticket: None } => crowd.claim(agent, kind, id)?,
            Command::Claim { agent, kind, id, ticket: Some(count) } => _ = crowd.claim_with(Ticket::new(agent, count), kind, id)?,
            Command::Release { agent, kind, id, ticket: None } => crowd.release(agent, kind, id)?,
            Command::Release { agent, kind, id, ticket: Some(count) } => _ = crowd.release_with(Ticket::new(agent, count), kind, id)?,
            Command::Lock { agent, on } => crowd.lock(agent, on)?,
            Command::Pause { agent, on } => crowd.pause(agent, on)?,
            Command::Enable { agent, name, on } => crowd.enable(agent, name, on)?,
            Command::Bar { agent, action, target, seconds } => crowd.bar(agent, action, target.map(Into::into), Duration::from_secs_f64(seconds))?,
            Command::Unbar { agent, kind: None, .. } => crowd.unbar(agent.into_iter().fold(Unbar::all(), Unbar::of))?,
            Command::Unbar { agent, kind: Some(kind), id } => {
                let unbar = id.map_or(Unbar::kind(kind), |id| Unbar::target(kind, id));
                crowd.unbar(agent.into_iter().fold(unbar, Unbar::of))?;
            }
            Command::ResetCooldown { agent, action } => crowd.reset_cooldown(agent, action)?,
            Command::Swap { agent, brain } => crowd.swap(agent, brain)?,
            Command::Cancel { agent, orders: Some(true) } => crowd.cancel_all(agent)?,
            Command::Cancel { agent, .. } => crowd.cancel(agent)?,
            Command::Wake { agent } => crowd.wake(agent)?,
            Command::Despawn { agent } => crowd.despawn(agent),
            Command::Save { file } => _ = self.saves.insert(file, crowd.save()),
            Command::Load { file } => crowd.load(&self.saves[file]).expect("the script loads it"),
            Command::Explain { .. } | Command::Malformed(_) => {}
        }
        Ok(())
    }

    fn tick(
        &mut self,
        dt: Duration,
        budget: Option<usize>,
        sensed: &[Sensed],
    ) -> Result<(), Error> {
        let Direct {
            crowd, questions, ..
        } = self;
        let options = budget
            .into_iter()
            .fold(TickOptions::new(), TickOptions::budget);
        #[cfg(feature = "threads")]
        if let Some(threads) = &self.threads {
            return crowd.tick_with(dt, options.threads(threads)).map(drop);
        }
        let mut answers = Vec::new();
        for answer in sensed {
            answers.push(match *answer {
                Sensed::Input {
                    agent,
                    input,
                    value,
                } => ((agent, input, None), value),
                Sensed::Field {
                    agent,
                    kind,
                    id,
                    field,
                    value,
                } => ((agent, field, Some((crowd.handle(kind)?, id))), value),
            });
        }
        let mut sensor = |sense: Sense| {
            let (agent, name) = (sense.agent().get(), spelling(sense.name()));
            let target = sense.kind().zip(sense.target().map(|id| id.get()));
            questions.push(Question {
                agent,
                name,
                target,
                position: sense.position(),
            });
            let answer = answers.iter().find(|(it, _)| *it == (agent, name, target));
            answer.map_or(sense.last_set(), |(_, value)| value.number())
        };
        crowd.tick_with(dt, options.sensor(&mut sensor)).map(drop)
    }
}

fn point(at: At) -> Point {
    at.map(|coordinate| coordinate as f32)
}

fn set(
    crowd: &mut Crowd,
    agent: Id,
    inputs: &Values,
    at: Option<At>,
    facing: Option<At>,
) -> Result<(), Error> {
    (inputs.iter()).try_for_each(|(name, it)| crowd.set(agent, *name, it.number()))?;
    (at.into_iter()).try_for_each(|at| crowd.set_position(agent, point(at)))?;
    (facing.into_iter()).try_for_each(|facing| crowd.set_facing(agent, point(facing)))
}

fn numbers(crowd: &Crowd, kind: Name, fields: &Values) -> Result<Vec<(Name, f32)>, Error> {
    let number = |(&field, &given): (&Name, &Given)| match given {
        Given::Number(number) => Ok((field, number)),
        Given::Named(name) => Ok((field, crowd.field_value(kind, field, name)?)),
    };
    fields.iter().map(number).collect()
}
