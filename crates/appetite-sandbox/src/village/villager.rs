//! A villager's body: it moves, gets hungry and tired, and does as it is told.

use crate::random::Random;
use appetite::Ticket;
use glam::Vec2;

// Speeds are in metres a second, and the other rates in points or coins a second.
const WALKING_SPEED: f32 = 3.0;
const FLEEING_SPEED: f32 = 4.0;
const HUNGERING: f32 = 0.8;
const TIRING: f32 = 0.4;
const EATING: f32 = 10.0;
const SLEEPING: f32 = 5.0;
const TOIL: f32 = 0.8;
const WAGE: f32 = 0.5;

const PRICE_OF_A_MEAL: f32 = 5.0;
const FULL_PURSE: f32 = 50.0;
const WORST_NEED: f32 = 100.0;

#[derive(Debug)]
pub(super) struct Villager {
    pub position: Vec2,
    pub hunger: f32,
    pub fatigue: f32,
    pub money: f32,
    task: Task,
}

/// Only a walk finishes. The brain ends the others, by `until` or by a better score.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Stand,
    Walk(Vec2, Ticket),
    Eat,
    Sleep,
    Work,
    Flee,
}

impl Villager {
    pub fn new(random: &mut Random) -> Self {
        Self {
            position: random.point(-4.0..=4.0).into(),
            hunger: random.within(0.0..=60.0),
            fatigue: random.within(0.0..=60.0),
            money: random.within(0.0..=15.0),
            task: Task::Stand,
        }
    }

    pub fn begin(&mut self, task: Task) {
        if let Task::Eat = task {
            self.money = (self.money - PRICE_OF_A_MEAL).max(0.0);
        }
        self.task = task;
    }

    /// Lets time pass. Gives the ticket of its walk if it has arrived.
    pub fn live(&mut self, seconds: f32, threat: Vec2) -> Option<Ticket> {
        let (mut hunger, mut fatigue, mut arrived) = (HUNGERING, TIRING, None);
        match self.task {
            Task::Stand => {}
            Task::Walk(place, ticket) => {
                self.position = self.position.move_towards(place, WALKING_SPEED * seconds);
                arrived = (self.position == place).then_some(ticket);
            }
            Task::Eat => hunger -= EATING,
            Task::Sleep => fatigue -= SLEEPING,
            Task::Work => {
                self.money = (self.money + WAGE * seconds).min(FULL_PURSE);
                fatigue += TOIL;
            }
            Task::Flee => {
                let away = (self.position - threat).normalize_or(Vec2::X);
                self.position += away * (FLEEING_SPEED * seconds);
            }
        }
        self.hunger = (self.hunger + hunger * seconds).clamp(0.0, WORST_NEED);
        self.fatigue = (self.fatigue + fatigue * seconds).clamp(0.0, WORST_NEED);
        arrived
    }
}
