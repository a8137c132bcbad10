//! Where a step takes a body, and which way the body faces meanwhile.

use super::job::Object;
use super::task::Task;
use super::world::ScenarioWorld;
use crate::scenario::plan::{Movement, Step};
use crate::senses::flat;
use crate::walls::Progress;
use appetite::Crowd;
use glam::Vec2;

impl ScenarioWorld {
    /// One tick of a step's movement. Only a walk ever arrives, or finds no way.
    pub fn stride(
        &mut self,
        step: &Step,
        agent: usize,
        task: &mut Task,
        crowd: &Crowd,
    ) -> Progress {
        let seconds = self.plan.tick.as_secs_f64() as f32;
        let destination = self.destination(agent, task, crowd);
        let walls = &self.plan.walls;
        let walker = &mut self.bodies[agent].walker;
        match (step.movement, destination) {
            (Some((Movement::Walk, speed)), Some(to)) => {
                if task.at == Some(Object::Point) && !walls.is_free(to) {
                    return Progress::NoWay;
                }
                // Without the slack, rounding would make a walk of ten strides take eleven.
                let longest = speed * seconds * 1.001;
                let is_last = walker.position().distance(to) <= longest;
                return walker.walk(to, if is_last { longest } else { speed * seconds }, walls);
            }
            (Some((Movement::Walk, _)), None) => return Progress::Arrived,
            (Some((Movement::Flee, speed)), _) => {
                let away = self.hazards.escape(walker.position());
                walker.push(away * (speed * seconds), walls);
            }
            (Some((Movement::Wander, speed)), _) => {
                if walker.walk(task.waypoint, speed * seconds, walls) != Progress::UnderWay {
                    task.waypoint = self.plan.map.unwrap_or_default().draw(&mut self.random);
                }
            }
            (Some((Movement::Turn, speed)), _) => walker.turn(speed * seconds),
            (None, Some(at)) => walker.look_at(at),
            (None, None) => {}
        }
        Progress::UnderWay
    }

    /// Where a step takes place, for all that its agent knows.
    fn destination(&self, agent: usize, task: &mut Task, crowd: &Crowd) -> Option<Vec2> {
        if task.goes_by_belief {
            let view = crowd.agent(agent as u64).ok();
            let believed = view.and_then(|it| it.destination_position()).map(flat);
            // A locked or detached step goes on when its target is forgotten.
            task.believed = believed.or(task.believed);
            return task.believed;
        }
        match task.at? {
            Object::Agent(other) => Some(self.bodies[other].position()),
            Object::Site(site) => Some(self.sites.get(site)?.position),
            Object::Point | Object::Sound => None,
        }
    }
}
