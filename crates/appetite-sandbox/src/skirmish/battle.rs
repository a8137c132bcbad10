//! The rules of the battle: shots and pickups. It knows nothing of brains.

use super::soldier::{Activity, Soldier, team};
use crate::Random;
use crate::arena::WALLS;
use appetite::AgentId;
use glam::Vec2;
use std::ops::{Index, IndexMut};
use std::time::Duration;

pub(super) const TICK: Duration = Duration::from_millis(100);

const BETWEEN_SHOTS: Duration = Duration::from_millis(500);

/// The pickups of the left half. The right half has the same, after a half turn.
const PICKUPS: [(Item, Vec2); 4] = [
    (Item::Ammo, Vec2::new(-14.0, 8.0)),
    (Item::Ammo, Vec2::new(-13.0, -7.0)),
    (Item::Ammo, Vec2::new(-5.0, 0.0)),
    (Item::Gun(0.8), Vec2::new(-1.0, 10.0)),
];

#[derive(Debug)]
pub(super) struct Battle {
    pub now: Duration,
    pub random: Random,
    soldiers: Vec<Soldier>,
    /// A pickup's index is its id as a target.
    pub pickups: Vec<Pickup>,
    /// Who fired each shot of this tick, and where it came from and went.
    pub shots: Vec<(AgentId, [Vec2; 2])>,
    pub counts: Counts,
}

#[derive(Debug)]
pub(super) struct Pickup {
    pub item: Item,
    pub at: Vec2,
    pub back_at: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    Ammo,
    /// With its quality, from 0 to 1.
    Gun(f32),
}

#[derive(Debug, Default)]
pub(super) struct Counts {
    pub shots: u32,
    pub hits: u32,
    pub flanking_hits: u32,
    pub losses: [u32; 2],
    pub spells: u32,
}

impl Battle {
    pub fn new(seed: u64, soldiers: u64) -> Self {
        let mut random = Random::new(seed);
        let soldiers = (0..soldiers).map(|id| Soldier::new(id.into(), &mut random));
        let pickups = PICKUPS.iter().flat_map(|&(item, at)| {
            let back_at = Duration::ZERO;
            [at, -at].map(|at| Pickup { item, at, back_at })
        });
        Self {
            now: Duration::ZERO,
            soldiers: soldiers.collect(),
            random,
            pickups: pickups.collect(),
            shots: Vec::new(),
            counts: Counts::default(),
        }
    }

    pub fn agents(&self) -> impl Iterator<Item = AgentId> + use<> {
        (0..self.soldiers.len() as u64).map(AgentId::from)
    }

    /// One soldier, drawn evenly.
    pub fn anybody(&mut self) -> Option<AgentId> {
        let drawn = self.random.within(0.0..=self.soldiers.len() as f32);
        self.agents().take(drawn as usize + 1).last()
    }

    /// Aims where the target is believed to be, and shoots if the gun is ready and the way is clear.
    pub fn fire(&mut self, shooter: AgentId, target: AgentId, believed: Vec2) {
        let now = self.now;
        let from = self[shooter].position();
        let to = self[target].position();
        let is_clear = WALLS.in_sight(from, to);
        let soldier = &mut self[shooter];
        soldier.walker.look_at(believed);
        soldier.activity = Some(Activity::ShootingAt(target));
        if !is_clear || soldier.clip == 0 || now < soldier.next_shot {
            return;
        }
        soldier.clip -= 1;
        soldier.next_shot = now + BETWEEN_SHOTS;
        let damage = 6.0 + 12.0 * soldier.weapon;
        self.shots.push((shooter, [from, to]));
        self.counts.shots += 1;

        let is_flanked = self[target].is_flanked_from(from);
        let chance = if is_flanked { 0.95 } else { 0.75 } - from.distance(to) / 40.0;
        if self.random.within(0.0..=1.0) < chance {
            self[target].health -= damage;
            self.counts.hits += 1;
            self.counts.flanking_hits += u32::from(is_flanked);
        }
    }

    /// Takes a pickup. False if the pickup was not there.
    pub fn take(&mut self, agent: AgentId, pickup: usize) -> bool {
        if !self.pickups[pickup].is_there(self.now) {
            return false;
        }
        let seconds_away = match self.pickups[pickup].item {
            Item::Ammo => {
                self[agent].add_ammo();
                15
            }
            Item::Gun(quality) => {
                self[agent].weapon = quality;
                40
            }
        };
        self.pickups[pickup].back_at = self.now + Duration::from_secs(seconds_away);
        true
    }

    /// Replaces a dead soldier with a new soldier.
    pub fn replace(&mut self, agent: AgentId) {
        self.counts.losses[team(agent)] += 1;
        self[agent] = Soldier::new(agent, &mut self.random);
    }
}

impl Index<AgentId> for Battle {
    type Output = Soldier;

    fn index(&self, agent: AgentId) -> &Soldier {
        &self.soldiers[agent.get() as usize]
    }
}

impl IndexMut<AgentId> for Battle {
    fn index_mut(&mut self, agent: AgentId) -> &mut Soldier {
        &mut self.soldiers[agent.get() as usize]
    }
}

impl Pickup {
    pub fn is_there(&self, now: Duration) -> bool {
        now >= self.back_at
    }
}

impl Item {
    /// The item's kind as a target.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ammo => "ammo",
            Self::Gun(_) => "gun",
        }
    }
}
