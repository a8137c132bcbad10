//! `bevy_observed_utility` on Bevy 0.15. One round: score, pick, then request where the pick changed.

use crate::Sim;
use crate::workload::{self, ACTIONS, AnyCurve, Axis, INPUTS, Inputs, MAX_WEIGHT, NONE};
use bevy::ecs::component::ComponentId;
use bevy::prelude::*;
use bevy_observed_utility::event::RequestAction;
use bevy_observed_utility::prelude::*;

#[derive(Component)]
struct Senses(Inputs);

#[derive(Resource)]
struct Table {
    axes: [[Axis<AnyCurve>; 4]; ACTIONS],
    weights: [f32; ACTIONS],
}

/// The actor is stored, which is cheaper than the crate's `AncestorQuery`.
#[derive(Component)]
struct Leaf(Entity, u8);
#[derive(Component)]
struct Fused(Entity, u8);

/// Only an identity: it is never inserted on the actor, which spares two archetype moves a switch.
#[derive(Component)]
struct Act<const A: usize>;

fn score_leaf(
    on: Trigger<OnScore>,
    table: Res<Table>,
    senses: Query<&Senses>,
    mut scorers: Query<(&Leaf, &mut Score)>,
) {
    if let Ok((&Leaf(actor, j), mut score)) = scorers.get_mut(on.entity()) {
        let (a, c) = (j as usize / 4, j as usize % 4);
        let weight = if c == 0 { table.weights[a] } else { 1.0 };
        score.set(weight * table.axes[a][c].eval(&senses.get(actor).unwrap().0));
    }
}

fn score_fused(
    on: Trigger<OnScore>,
    table: Res<Table>,
    senses: Query<&Senses>,
    mut scorers: Query<(&Fused, &mut Score)>,
) {
    if let Ok((&Fused(actor, a), mut score)) = scorers.get_mut(on.entity()) {
        let a = a as usize;
        let x = &senses.get(actor).unwrap().0;
        score.set(
            table.axes[a]
                .iter()
                .fold(table.weights[a], |s, axis| s * axis.eval(x)),
        );
    }
}

fn score_and_pick(mut commands: Commands) {
    commands.trigger(RunScoring);
    commands.trigger(RunPicking);
}

/// The crate's real-time plugin never interrupts a running action; this workload must.
fn request(mut commands: Commands, actors: Query<(Entity, &Picker, &CurrentAction)>) {
    for (actor, picker, current) in &actors {
        if picker.picked != current.0 {
            commands.trigger_targets(RequestAction { action: None }, actor);
        }
    }
}

pub struct Observed {
    app: App,
    agents: Vec<Entity>,
    actions: [ComponentId; ACTIONS + 1],
}

impl Observed {
    pub fn new(n: usize, fused: bool) -> Self {
        let mut app = App::new();
        app.add_plugins(ObservedUtilityPlugins::TurnBased);
        app.insert_resource(Table {
            axes: workload::axes(),
            weights: std::array::from_fn(|a| workload::weight(a) / MAX_WEIGHT),
        });
        app.add_systems(Update, (score_and_pick, request).chain());
        if fused {
            app.add_observer(score_fused);
        } else {
            app.add_observer(score_leaf);
        }

        let world = app.world_mut();
        macro_rules! ids {
            ($($a:literal)*) => { [$(world.register_component::<Act<$a>>()),*] };
        }
        let actions = ids!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
        let idle = actions[ACTIONS];
        let mut agents = Vec::with_capacity(n);
        for _ in 0..n {
            let actor = world
                .spawn((Senses([0.0; INPUTS]), Highest, CurrentAction(idle)))
                .id();
            let scorers: [Entity; ACTIONS] = std::array::from_fn(|a| {
                if fused {
                    return world.spawn((Fused(actor, a as u8), Score::default())).id();
                }
                let leaves = [0, 1, 2, 3].map(|c| {
                    world
                        .spawn((Leaf(actor, 4 * a as u8 + c), Score::default()))
                        .id()
                });
                world
                    .spawn((Product::new(0.0), Score::default()))
                    .add_children(&leaves)
                    .id()
            });
            let picker = scorers
                .iter()
                .zip(actions)
                .fold(Picker::new(idle), |p, (&scorer, action)| {
                    p.with(scorer, action)
                });
            world
                .entity_mut(actor)
                .insert(picker)
                .add_children(&scorers);
            agents.push(actor);
        }
        world.flush();
        Self {
            app,
            agents,
            actions,
        }
    }
}

impl Sim for Observed {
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
        let action = |&e: &Entity| self.app.world().get::<CurrentAction>(e).unwrap().0;
        let index = |id| {
            self.actions[..ACTIONS]
                .iter()
                .position(|&a| a == id)
                .map_or(NONE, |a| a as u8)
        };
        self.agents.iter().map(action).map(index).collect()
    }
}
