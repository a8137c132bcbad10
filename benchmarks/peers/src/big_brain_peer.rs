//! `big-brain` on Bevy 0.15. One round is one `App::update`.

use crate::Sim;
use crate::workload::{self, AnyCurve, Axis, INPUTS, Inputs, MAX_WEIGHT, NONE};
use bevy::ecs::schedule::ExecutorKind;
use bevy::ecs::system::{LocalBuilder, ParamBuilder, RunSystemOnce};
use bevy::prelude::*;
use big_brain::prelude::*;
use big_brain::thinker::{ThinkerIterations, thinker_component_attach_system, thinker_system};
use std::time::Duration;

#[derive(Component)]
struct Senses(Inputs);

/// The curves live in one resource, so a scorer component is a single byte.
#[derive(Resource)]
struct Table {
    axes: [[Axis<AnyCurve>; 4]; workload::ACTIONS],
    weights: [f32; workload::ACTIONS],
}

/// Consideration `j`. The weight is folded into an action's first one, to save a fifth scorer.
#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Leaf(u8);

/// The whole product of action `a`.
#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Fused(u8);

#[derive(Clone, Component, Debug, ActionBuilder)]
struct Act(u8);

fn score_leaves(
    table: Res<Table>,
    senses: Query<&Senses>,
    mut scorers: Query<(&Actor, &Leaf, &mut Score)>,
) {
    for (Actor(actor), &Leaf(j), mut score) in &mut scorers {
        if let Ok(Senses(x)) = senses.get(*actor) {
            let (a, c) = (j as usize / 4, j as usize % 4);
            let weight = if c == 0 { table.weights[a] } else { 1.0 };
            score.set_unchecked(weight * table.axes[a][c].eval(x));
        }
    }
}

fn score_fused(
    table: Res<Table>,
    senses: Query<&Senses>,
    mut scorers: Query<(&Actor, &Fused, &mut Score)>,
) {
    for (Actor(actor), &Fused(a), mut score) in &mut scorers {
        if let Ok(Senses(x)) = senses.get(*actor) {
            let a = a as usize;
            score.set_unchecked(
                table.axes[a]
                    .iter()
                    .fold(table.weights[a], |s, axis| s * axis.eval(x)),
            );
        }
    }
}

fn act(mut actions: Query<&mut ActionState, With<Act>>) {
    for mut state in &mut actions {
        match *state {
            ActionState::Requested => *state = ActionState::Executing,
            ActionState::Cancelled => *state = ActionState::Failure,
            _ => {}
        }
    }
}

pub struct BigBrain {
    app: App,
    agents: Vec<Entity>,
}

impl BigBrain {
    pub fn new(n: usize, fused: bool) -> Self {
        let mut app = App::new();
        app.add_plugins(BigBrainPlugin::new(PreUpdate));
        app.insert_resource(Table {
            axes: workload::axes(),
            weights: std::array::from_fn(|a| workload::weight(a) / MAX_WEIGHT),
        });
        // Before the set, so that ProductOfScorers sees this frame's values.
        if fused {
            app.add_systems(PreUpdate, score_fused.before(BigBrainSet::Scorers));
        } else {
            app.add_systems(PreUpdate, score_leaves.before(BigBrainSet::Scorers));
        }
        app.add_systems(PreUpdate, act.in_set(BigBrainSet::Actions));

        // The stock thinker system stops after 10 ms and resumes next frame, while every scorer
        // runs every frame. Run the same system with no time limit: one frame, one decision each.
        let unlimited = LocalBuilder(ThinkerIterations::new(Duration::MAX));
        let think = (
            ParamBuilder,
            unlimited,
            ParamBuilder,
            ParamBuilder,
            ParamBuilder,
            ParamBuilder,
            ParamBuilder,
        )
            .build_state(app.world_mut())
            .build_any_system(thinker_system);
        app.configure_sets(PreUpdate, BigBrainSet::Thinkers.run_if(|| false));
        app.add_systems(
            PreUpdate,
            think
                .after(BigBrainSet::Scorers)
                .before(BigBrainSet::Actions),
        );
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor_kind(ExecutorKind::SingleThreaded);
        }

        let mut thinker = Thinker::build().picker(Highest);
        for a in 0..workload::ACTIONS as u8 {
            thinker = if fused {
                thinker.when(Fused(a), Act(a))
            } else {
                thinker.when(
                    (0..4).fold(ProductOfScorers::build(0.0), |p, c| p.push(Leaf(4 * a + c))),
                    Act(a),
                )
            };
        }

        // Attach in batches, so that no huge command buffer stays behind to be counted as heap.
        let mut agents = Vec::with_capacity(n);
        for i in 0..n {
            agents.push(
                app.world_mut()
                    .spawn((Senses([0.0; INPUTS]), thinker.clone()))
                    .id(),
            );
            if i % 100 == 99 || i == n - 1 {
                app.world_mut()
                    .run_system_once(thinker_component_attach_system)
                    .unwrap();
            }
        }
        app.update(); // Thinkers go from Requested to Executing; they pick from the next frame on.
        Self { app, agents }
    }
}

impl Sim for BigBrain {
    fn set(&mut self, agent: usize, x: &Inputs) {
        self.app
            .world_mut()
            .get_mut::<Senses>(self.agents[agent])
            .unwrap()
            .0 = *x;
    }

    fn decide(&mut self) {
        self.app.update();
    }

    fn chosen(&mut self) -> Vec<u8> {
        let world = self.app.world_mut();
        let running: std::collections::HashMap<Entity, u8> = world
            .query::<(&Actor, &Act)>()
            .iter(world)
            .map(|(actor, act)| (actor.0, act.0))
            .collect();
        self.agents
            .iter()
            .map(|e| running.get(e).copied().unwrap_or(NONE))
            .collect()
    }
}
