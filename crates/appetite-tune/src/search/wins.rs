//! Finds where each action wins before the edits, so that the search can tell what it loses.
//!
//! Even samples would hardly ever show a rare action. So a random walk goes through each action's own wins.

use super::Solver;
use super::board::{MOST_LOST, Purpose};
use appetite::Situation;
use appetite::internals::{Expectation, mix};
use appetite_analysis::Case;
use appetite_analysis::internals::Situations;

/// How many situations are tried for the actions' shares, and as many again for the rare actions.
const SURVEY: u64 = 2_000;
const SAMPLES_EACH: usize = 80;
/// The most steps of one action's walk.
const LONGEST_WALK: u64 = 1_500;
/// Fewer samples than this tell too little of a loss.
const FEWEST: usize = 8;

impl Solver<'_> {
    /// Adds a constraint for each action that wins somewhere with no expectation against it.
    pub(super) fn protect_wins(&mut self) {
        let situations = Situations::new(self.board.editable.brain);
        let nothing = self.board.scorings.len();
        let mut counts = vec![0; nothing + 1];
        let mut starts = vec![Vec::new(); nothing + 1];
        for index in 0..2 * SURVEY {
            if !self.may_go_on() {
                return;
            }
            let point = match index < SURVEY {
                true => situations.even(index),
                false => situations.unusual(index),
            };
            let Some(winner) = self.rightful_winner(&situations.case(&point), index) else {
                continue;
            };
            counts[winner] += usize::from(index < SURVEY);
            if starts[winner].len() < SAMPLES_EACH {
                starts[winner].push(point);
            }
        }
        for (winner, mut points) in starts.into_iter().enumerate() {
            if !self.may_go_on() {
                return;
            } else if counts[winner] < SAMPLES_EACH && !points.is_empty() {
                points = self.walk(&situations, winner, points);
            }
            if points.len() < FEWEST {
                continue;
            }
            let action = (winner != nothing).then_some(winner);
            let purpose = Purpose::Wins(action, counts[winner] as f32 / SURVEY as f32);
            let tolerance = action.map_or(1.0, |_| MOST_LOST);
            let cases = Vec::from_iter(points.iter().map(|point| situations.case(point)));
            self.add_constraint(purpose, tolerance, &cases, |it, _| Some(it) == action);
        }
    }

    /// Each step draws a few values anew, and is taken if the action still wins. That spreads the points evenly over its wins.
    fn walk(
        &self,
        situations: &Situations,
        winner: usize,
        mut points: Vec<Vec<f32>>,
    ) -> Vec<Vec<f32>> {
        let mut found = Vec::new();
        let mut taken = 0;
        let count = points.len();
        for step in 0..LONGEST_WALK {
            let random = mix(step ^ mix(winner as u64));
            let other = situations.even(random % (1 << 20));
            let point = &mut points[step as usize % count];
            let values = point.iter().zip(other).zip(0..);
            let pick = |((&old, new), at): ((&f32, f32), u64)| match mix(random ^ at) % 4 {
                0 => new,
                _ => old,
            };
            let next = Vec::from_iter(values.map(pick));
            if self.rightful_winner(&situations.case(&next), random) == Some(winner) {
                *point = next;
                taken += 1;
                found.extend((taken % 3 == 0).then(|| point.clone()));
            }
            if found.len() == SAMPLES_EACH {
                break;
            }
        }
        found
    }

    /// The place of the action that is chosen, or one past the last for nothing. `None` if an expectation is against that.
    fn rightful_winner(&self, case: &Case, seed: u64) -> Option<usize> {
        let brain = self.board.editable.brain;
        self.board.spend(self.steps_for_a_choice);
        let choice = brain.decide(Situation::from(case).seed(seed)).ok()?;
        let choice = choice.map(|it| (self.reader.place(&it.action), it.target));
        let allows = |expectation: &Expectation| match choice {
            Some((action, target)) => expectation.allows(action, target),
            None => super::allows_nothing(expectation),
        };
        let mut failing = self.expectations.iter().filter(|it| !it.was_proved);
        let is_wrong = failing.any(|it| {
            !it.checked.is_none_or(allows) && it.region.as_ref().is_some_and(|it| it.contains(case))
        });
        (!is_wrong).then(|| choice.map_or(self.board.scorings.len(), |(action, _)| action))
    }
}
