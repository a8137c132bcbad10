//! Searches outward along a single axis.

use super::Effort;
use super::judge::{Cell, Finding, Judge, Question};
use super::model::Model;
use crate::bounds::{Bounds, halfway};

impl Model<'_> {
    /// The lowest or the highest value of the model's only axis, within `side`, at which the question's outcome happens.
    ///
    /// `Err` if the effort ran out.
    pub fn first(
        &self,
        question: &Question,
        side: Bounds,
        lowest: bool,
        effort: &mut Effort,
    ) -> Result<Option<f32>, ()> {
        let mut judge = Judge::new(self, question);
        let is_whole = self.graph.axes.iter().any(|axis| axis.is_whole);
        let mut waiting = vec![side];
        while let Some(side) = waiting.pop() {
            if !effort.spend(1) {
                return Err(());
            }
            let cell = Cell {
                sides: vec![side],
                assumed: Vec::new(),
            };
            if !matches!(judge.judge(&cell, effort), Finding::Doubt(_)) {
                continue;
            }
            if let Some(value) = side.single() {
                return Ok(Some(value));
            }
            let [below, above] = side.cut_after(halfway(side.low, side.high), is_whole);
            let lower = Bounds::new(side.low, below);
            let upper = Bounds::new(above, side.high);
            waiting.extend(if lowest {
                [upper, lower]
            } else {
                [lower, upper]
            });
        }
        Ok(None)
    }
}
