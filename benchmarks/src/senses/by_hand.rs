//! The guards of the sight benchmark, as a game would write them with no library: a list for each cell, and a map of memories.

use super::{Body, FORGET, NOTICE, RANGE};
use std::collections::HashMap;

pub struct Guards {
    cells: Vec<Vec<u32>>,
    /// How many cells there are along a side.
    across: usize,
    memories: Vec<HashMap<u32, Memory>>,
    least_ahead: f32,
    /// `None` before the first turn.
    pub are_fleeing: Vec<Option<bool>>,
}

#[derive(Default)]
struct Memory {
    position: [f32; 2],
    strength: f32,
    awareness: f32,
    age: f32,
    seen: bool,
}

impl Guards {
    pub fn new(count: usize, side: f32, angle: f32) -> Self {
        let across = (side / RANGE) as usize + 1;
        Self {
            cells: vec![Vec::new(); across * across],
            across,
            memories: (0..count).map(|_| HashMap::new()).collect(),
            least_ahead: (angle.to_radians() / 2.0).cos(),
            are_fleeing: vec![None; count],
        }
    }

    pub fn index(&mut self, bodies: &[Body]) {
        self.cells.iter_mut().for_each(Vec::clear);
        for (body, id) in bodies.iter().zip(0..) {
            let [x, y] = body.position.map(|it| (it / RANGE) as usize);
            self.cells[y * self.across + x].push(id);
        }
    }

    pub fn tick(&mut self, bodies: &[Body], dt: f32) {
        for (id, body) in bodies.iter().enumerate() {
            let memories = &mut self.memories[id];
            memories.values_mut().for_each(|memory| memory.seen = false);
            let [columns, rows] = body.position.map(|it| {
                let cell = (it / RANGE) as usize;
                cell.saturating_sub(1)..(cell + 2).min(self.across)
            });
            for row in rows {
                for &other in self.cells[row * self.across..][columns.clone()]
                    .iter()
                    .flatten()
                {
                    let target = &bodies[other as usize];
                    let [x, y] = way(body.position, target.position);
                    let square = x * x + y * y;
                    if square > RANGE * RANGE || other as usize == id {
                        continue;
                    }
                    if x * body.facing[0] + y * body.facing[1] >= self.least_ahead * square.sqrt() {
                        let memory = memories.entry(other).or_default();
                        memory.position = target.position;
                        memory.strength = target.strength;
                        memory.awareness = (memory.awareness + dt / NOTICE).min(1.0);
                        memory.age = 0.0;
                        memory.seen = true;
                    }
                }
            }
            let mut threat = 0.0;
            memories.retain(|_, memory| {
                if !memory.seen {
                    memory.age += dt;
                    memory.awareness = (memory.awareness - dt / FORGET).max(0.0);
                }
                let [x, y] = way(body.position, memory.position);
                let nearness = (1.0 - (x * x + y * y).sqrt() / RANGE).max(0.0);
                threat += if memory.age < FORGET {
                    memory.strength * nearness
                } else {
                    0.0
                };
                memory.age < FORGET
            });
            let commitment =
                self.are_fleeing[id].map_or(1.0, |flees| if flees { 1.25 } else { 0.8 });
            self.are_fleeing[id] = Some((threat / 8.0).min(1.0) * commitment > 0.3);
        }
    }
}

fn way(from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
    [to[0] - from[0], to[1] - from[1]]
}
