//! Keeps agents from choosing the points of a grid at which nobody can stand.

use super::Walls;
use appetite::internals::Definition;
use appetite::{Crowd, Error, Grid, Kind, Target};
use glam::Vec2;
use std::collections::HashSet;

/// The side of a tile, in points.
const TILE: i32 = 8;

/// Gives such points a capacity of 0. A grid has no end, so that is done a tile at a time, as agents come within reach.
#[derive(Debug, Default)]
pub(crate) struct ClosedPoints(Vec<Survey>);

#[derive(Debug)]
struct Survey {
    kind: Kind,
    grid: Grid,
    /// The farthest that any action of any brain looks.
    reach: f32,
    tiles: HashSet<[i32; 2]>,
}

impl ClosedPoints {
    /// For the crowd's brains as they are now. What was closed for earlier ones is opened.
    pub fn new(crowd: &mut Crowd) -> Result<Self, Error> {
        let mut surveys = Vec::<Survey>::new();
        for brain in crowd.brains().map(Definition::of) {
            for action in &brain.actions {
                let needs = action.needs.iter().map(|it| (Some(it.kind), it.within));
                for (kind, within) in needs.chain([(action.kind, action.within)]) {
                    let kind = kind.map(|kind| &brain.kinds[kind]);
                    let Some((kind, grid)) = kind.and_then(|it| Some((it, it.grid?))) else {
                        continue;
                    };
                    let (kind, reach) = (crowd.handle(&kind.name)?, within.unwrap_or(0.0));
                    match surveys.iter_mut().find(|it| it.kind == kind) {
                        Some(survey) => survey.reach = survey.reach.max(reach),
                        None => surveys.push(Survey {
                            kind,
                            grid,
                            reach,
                            tiles: HashSet::new(),
                        }),
                    }
                }
            }
        }
        for survey in &surveys {
            for point in crowd.targets(survey.kind)? {
                crowd.remove_target(survey.kind, point)?;
            }
        }
        Ok(Self(surveys))
    }

    /// Closes all that an agent at this position could choose.
    pub fn close_around(
        &mut self,
        at: Vec2,
        walls: &Walls,
        crowd: &mut Crowd,
    ) -> Result<(), Error> {
        // Beyond the grid's last id there are no points to close.
        let has_points = |it: &&mut Survey| it.grid.point(at.to_array()).is_some();
        for survey in self.0.iter_mut().filter(has_points) {
            let side = survey.grid.spacing() * TILE as f32;
            let [low, high] = [-survey.reach, survey.reach].map(|it| ((at + it) / side).floor());
            for x in low.x as i32..=high.x as i32 {
                for y in low.y as i32..=high.y as i32 {
                    if survey.tiles.insert([x, y]) {
                        survey.close([x, y], walls, crowd)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Survey {
    fn close(&self, [x, y]: [i32; 2], walls: &Walls, crowd: &mut Crowd) -> Result<(), Error> {
        for index in 0..TILE * TILE {
            let indices = [x * TILE + index % TILE, y * TILE + index / TILE];
            let point = indices.map(|it| it as f32 * self.grid.spacing());
            if let Some(id) = self.grid.point(point)
                && !walls.is_free(point.into())
            {
                crowd.set_target(Target::new(self.kind, id).capacity(0))?;
            }
        }
        Ok(())
    }
}
