//! Situations that are spread evenly over a region.

use super::Effort;
use super::judge::{Finding, Judge, Question};
use super::model::Model;
use super::region::Quantity;
use crate::bounds::Bounds;
use appetite::internals::mix;
use std::collections::BTreeMap;

/// Draws the same points on every run.
pub(crate) struct Sampler<'a> {
    judges: Vec<Judge<'a>>,
    /// The axes of all the models, each with whether it is whole.
    axes: BTreeMap<Quantity, (Bounds, bool)>,
    random: u64,
    /// How many of the values are at an end of their range instead.
    pub share_at_ends: f64,
}

impl<'a> Sampler<'a> {
    /// The models cover one region between them.
    pub fn new(models: &'a [Model<'a>], question: &'a Question) -> Self {
        let axes = models.iter().flat_map(|model| &model.graph.axes);
        Self {
            judges: models.iter().map(|it| Judge::new(it, question)).collect(),
            axes: axes
                .map(|it| (it.quantity, (it.bounds, it.is_whole)))
                .collect(),
            random: 0,
            share_at_ends: 0.0,
        }
    }

    /// A point, and whether what is sought happens there. `None` if the point falls outside the region, as by its `where`.
    pub fn draw(&mut self, effort: &mut Effort) -> Option<(BTreeMap<Quantity, f32>, bool)> {
        effort.spend(20 + 10 * self.axes.len());
        let point =
            BTreeMap::from_iter(self.axes.iter().map(|(&quantity, &(bounds, is_whole))| {
                let [is_at_end, fraction] = [(); 2].map(|()| {
                    self.random += 1;
                    (mix(self.random) >> 11) as f64 / (1_u64 << 53) as f64
                });
                let value = match is_at_end < self.share_at_ends {
                    true if fraction < 0.5 => bounds.low,
                    true => bounds.high,
                    false => bounds.along(fraction, is_whole),
                };
                (quantity, value)
            }));
        let happens = self.judges.iter_mut().find_map(|judge| {
            let axes = &judge.model.graph.axes;
            let side = |axis: usize| Bounds::exactly(point[&axes[axis].quantity]);
            match judge.judge_with(side, &[], effort) {
                Finding::Outside => None,
                finding => Some(finding != Finding::Clear),
            }
        })?;
        Some((point, happens))
    }
}
