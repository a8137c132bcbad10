//! Mends what it can where the expectations cannot all be mended, and finds what stands in the way of the rest.

use super::Solver;
use super::board::Purpose;
use super::draft::Draft;
use super::moves::Bias;
use crate::Obstacle;

impl Solver<'_> {
    /// Takes on one failing expectation after another, in file order, and keeps those that can be added.
    pub(super) fn mend_one_by_one(&mut self) {
        let is_failing = |&it: &usize| self.is_active(it) && !self.expectations[it].was_proved;
        let mut left = Vec::from_iter((0..self.expectations.len()).filter(is_failing));
        left.iter().for_each(|&place| self.set_active(place, false));
        self.restart();
        self.is_patient = true;
        // A second try, from another draft and with other luck, often gets through.
        for seed in 0..3 {
            left.retain(|&place| !self.take_on(place, seed));
        }
        self.is_patient = false;
        self.improve(self.effort.saturating_sub(self.board.steps.get()) / 3);
        for place in left {
            if self.expectations[place].is_elusive {
                self.obstacles.push(Obstacle::undecided(place, &self.names));
                continue;
            }
            let rivals = self.rivals(place);
            if self.may_go_on() {
                let obstacle = self.obstacle(place, &rivals);
                self.obstacles.push(obstacle);
            }
        }
    }

    /// Returns whether there is no more to do for it.
    fn take_on(&mut self, place: usize, seed: u64) -> bool {
        let draft = self.board.draft.clone();
        let obstacles = self.obstacles.len();
        self.set_active(place, true);
        let bias = Bias {
            seed,
            ..Bias::default()
        };
        let is_settled = self.settle(&bias, f32::INFINITY);
        if !is_settled {
            self.set_active(place, false);
            self.board.set_draft(draft);
        }
        is_settled
            || self.obstacles[obstacles..]
                .iter()
                .any(|it| it.left == place)
    }

    /// The constraints with which no draft was found for an expectation. One is found without any of them.
    fn rivals(&mut self, place: usize) -> Vec<Purpose> {
        let constraints = self.board.constraints.iter();
        let were_active = Vec::from_iter(constraints.map(|it| it.is_active));
        let others = Vec::from_iter((0..were_active.len()).filter(|&it| were_active[it]));
        self.set_active(place, true);
        // Dropping many at once is quick, as few of them matter.
        let mut size = others.len();
        while size > 0 {
            for chunk in others.chunks(size) {
                let chunk = chunk
                    .iter()
                    .filter(|&&it| self.board.constraints[it].is_active);
                let chunk = Vec::from_iter(chunk.copied());
                self.switch(&chunk, false);
                self.board.set_draft(Draft::default());
                if !chunk.is_empty() && self.repair(&Bias::default(), f32::INFINITY) {
                    self.switch(&chunk, true);
                }
            }
            size /= 2;
        }
        let needed = others.iter().map(|&it| &self.board.constraints[it]);
        let needed = Vec::from_iter(needed.filter(|it| it.is_active).map(|it| it.purpose));
        self.switch(&others, true);
        self.set_active(place, false);
        needed
    }

    fn switch(&mut self, constraints: &[usize], is_active: bool) {
        for &constraint in constraints {
            self.board.constraints[constraint].is_active = is_active;
        }
    }

    fn obstacle(&self, place: usize, rivals: &[Purpose]) -> Obstacle {
        let mut others = Vec::from_iter(rivals.iter().filter_map(|it| it.expectation()));
        others.dedup();
        let vanishing = rivals.iter().filter_map(|purpose| match purpose {
            Purpose::Wins(action, _) => {
                Some(&*self.board.editable.definition.actions[(*action)?].name)
            }
            _ => None,
        });
        let brain = self.board.editable.brain;
        Obstacle::conflict(
            brain,
            place,
            &self.names,
            others,
            &Vec::from_iter(vanishing),
        )
    }
}
