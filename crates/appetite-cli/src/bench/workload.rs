//! The agents, inputs and targets that a brain is timed on. They are the same on every run.

use crate::text;
use appetite::{Brain, Crowd, Error, Input, Target};
use appetite_sandbox::Random;
use std::f32::consts::PI;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Variant {
    /// One agent in 50 gets new inputs before each round
    Steady,
    /// Every agent does
    Churn,
}

impl Variant {
    pub fn name(self) -> &'static str {
        match self {
            Self::Steady => "steady",
            Self::Churn => "churn",
        }
    }
}

/// How much ground there is for each target of a kind.
const AREA_EACH: f32 = 100.0;

pub struct Workload {
    agents: u64,
    inputs: Vec<Drawn>,
    /// The side of the square that agents and targets lie on. `None` if there are no targets, and no grid.
    side: Option<RangeInclusive<f32>>,
    /// Whether that square is the plane `xz`, as the brain's first grid is.
    is_y_up: bool,
    uses_facing: bool,
    /// For positions, facings and fields.
    random: Random,
}

struct Drawn {
    input: Input,
    range: RangeInclusive<f32>,
    is_whole: bool,
    is_shared: bool,
}

impl Workload {
    /// Fills an empty crowd, ready for round 0.
    pub fn new(crowd: &mut Crowd, brain: &Brain, agents: u64, targets: u64) -> Result<Self, Error> {
        let brain_id = crowd.add_brain(brain.clone())?;
        let grid = brain.kinds().find_map(|kind| kind.grid());
        // On one spot, all agents would contend for the same few points of a grid.
        let scattered = match targets {
            0 => grid.map(|_| agents),
            _ => Some(targets),
        };
        let inputs = brain.inputs().filter(|it| !it.is_measured()).map(|input| {
            Ok(Drawn {
                input: crowd.input(input.name())?,
                range: input.range(),
                is_whole: input.is_whole(),
                is_shared: input.is_shared(),
            })
        });
        let mut workload = Self {
            agents,
            inputs: inputs.collect::<Result<_, Error>>()?,
            side: scattered.map(|count| 0.0..=AREA_EACH.sqrt() * (count as f32).sqrt()),
            is_y_up: grid.is_some_and(|grid| grid.plane() == "xz"),
            uses_facing: brain.uses_facing(),
            random: Random::new(u64::MAX),
        };
        workload.add_targets(crowd, brain, targets)?;
        let progress = text::progress("Adding agents", agents);
        for agent in progress.wrap_iter(0..agents) {
            crowd.spawn(agent, brain_id)?;
            workload.renew(crowd, agent, 0)?;
        }
        Ok(workload)
    }

    /// Gives new inputs to the agents that are due for them in this round.
    pub fn change_inputs(
        &mut self,
        crowd: &mut Crowd,
        variant: Variant,
        round: u64,
    ) -> Result<(), Error> {
        let stride = match variant {
            Variant::Steady => 50,
            Variant::Churn => 1,
        };
        let mut agents = (round % stride..self.agents).step_by(stride as usize);
        agents.try_for_each(|agent| self.renew(crowd, agent, round))
    }

    fn renew(&mut self, crowd: &mut Crowd, agent: u64, round: u64) -> Result<(), Error> {
        for (place, drawn) in (0..).zip(&self.inputs) {
            // Other libraries are timed on exactly these values, so that choices can be compared.
            let mut random = Random::new((round << 40) ^ (agent << 8) ^ place);
            let value = draw(&mut random, drawn.range.clone(), drawn.is_whole);
            if !drawn.is_shared {
                crowd.set(agent, drawn.input, value)?;
            } else if agent == 0 {
                crowd.set_shared(drawn.input, value)?;
            }
        }
        if self.uses_facing {
            crowd.set_facing(agent, self.direction())?;
        }
        match self.position() {
            Some(position) => crowd.set_position(agent, position),
            None => Ok(()),
        }
    }

    fn add_targets(&mut self, crowd: &mut Crowd, brain: &Brain, count: u64) -> Result<(), Error> {
        let progress = text::progress("Adding targets", count * brain.kinds().len() as u64);
        for kind in brain.kinds() {
            for id in 0..count {
                let fields: Vec<_> = kind
                    .fields()
                    .filter(|field| !field.is_measured())
                    .map(|field| {
                        (
                            field.name(),
                            draw(&mut self.random, field.range(), field.is_whole()),
                        )
                    })
                    .collect();
                let position = self.position().unwrap_or_default();
                let target = match kind.grid() {
                    Some(grid) => grid.point(position).map(|id| Target::new(kind.name(), id)),
                    None => Some(Target::new(kind.name(), id).at(position)),
                };
                if let Some(target) = target {
                    crowd.set_target(target.fields(&fields))?;
                }
                progress.inc(1);
            }
        }
        Ok(())
    }

    fn position(&mut self) -> Option<[f32; 3]> {
        let point = self.random.point(self.side.clone()?);
        Some(self.on_the_ground(point))
    }

    fn direction(&mut self) -> [f32; 3] {
        loop {
            let [x, y] = self.random.point(-1.0..=1.0);
            if (0.01..=1.0).contains(&(x * x + y * y)) {
                return self.on_the_ground([x, y]);
            }
        }
    }

    fn on_the_ground(&self, [x, y]: [f32; 2]) -> [f32; 3] {
        if self.is_y_up {
            [x, 0.0, y]
        } else {
            [x, y, 0.0]
        }
    }
}

/// About how many targets the agents of a filled crowd have in their cones, and so may come to remember.
pub fn in_sight(crowd: &Crowd, brain: &Brain, targets: u64) -> Result<u64, Error> {
    let mut count = 0.0;
    for (kind, sight) in brain
        .kinds()
        .filter_map(|it| Some((it.name(), it.sight()?)))
    {
        let share = sight.angle() / 360.0;
        for agent in crowd.agents() {
            let range = agent.sight_range(kind)?.unwrap_or(0.0).max(0.0);
            count += f64::from(share * (PI * range * range / AREA_EACH).min(targets as f32));
        }
    }
    Ok(count as u64)
}

fn draw(random: &mut Random, range: RangeInclusive<f32>, is_whole: bool) -> f32 {
    let (low, high) = range.into_inner();
    match is_whole {
        true => random.within(low..=high + 1.0).floor().min(high),
        false => random.within(low..=high),
    }
}
