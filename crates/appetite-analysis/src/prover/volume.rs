//! Bounds the share of a region in which an option wins, by adding up the cells in which it surely does or does not.

use super::Effort;
use super::cut::{Cut, Cutter};
use super::judge::{Cell, Finding, Judge, Question};
use super::model::Model;
use super::search::OVERHEAD;
use crate::bounds::Bounds;
use std::collections::BTreeMap;

/// The least and the most that the share can be. It stops once `is_enough` says so of them.
///
/// The models cover one region between them. `None` if that region is empty.
pub(crate) fn share_bounds(
    models: &[Model],
    question: &Question,
    is_enough: impl Fn([f64; 2]) -> bool,
    effort: &mut Effort,
) -> Option<[f64; 2]> {
    let mut tools = Vec::from_iter(models.iter().map(|model| Tools::new(model, question)));
    let mut survey = Survey::default();
    for (place, model) in models.iter().enumerate() {
        survey.add(
            &mut tools[place],
            place,
            Cell::whole(&model.graph),
            1.0,
            effort,
        );
    }
    while effort.spend(1)
        && !is_enough(survey.bounds())
        && let Some((_, open)) = survey.open.pop_last()
    {
        survey.may_win -= open.may_win;
        survey.may_lose -= open.may_lose;
        let lower = open.lower_share(&models[open.model]);
        for (upper, share) in [(false, lower), (true, 1.0 - lower)] {
            let mut cell = open.cell.clone();
            cell.keep(open.cut, upper);
            survey.add(
                &mut tools[open.model],
                open.model,
                cell,
                open.volume * share,
                effort,
            );
        }
    }
    (survey.won + survey.lost > 0.0 || !survey.open.is_empty()).then(|| survey.bounds())
}

struct Tools<'a> {
    judge: Judge<'a>,
    sampler: Judge<'a>,
    cutter: Cutter,
}

impl<'a> Tools<'a> {
    fn new(model: &'a Model<'a>, question: &'a Question) -> Self {
        let mut cutter = Cutter::new(&model.graph);
        cutter.may_assume = false;
        Self {
            judge: Judge::new(model, question),
            sampler: Judge::new(model, question),
            cutter,
        }
    }
}

/// Volumes, as fractions of the box that holds the region.
#[derive(Default)]
struct Survey {
    won: f64,
    lost: f64,
    /// How much the open cells could add to `won`, and to `lost`.
    may_win: f64,
    may_lose: f64,
    /// By the bits of their worth, and then by their number. The last is cut first.
    open: BTreeMap<(u64, u64), Open>,
    count: u64,
}

/// A cell that is in doubt, and where it is to be cut.
struct Open {
    model: usize,
    cell: Cell,
    cut: Cut,
    volume: f64,
    may_win: f64,
    may_lose: f64,
}

/// A proof needs the cells that win, so one whose middle loses counts for this much of its volume.
const WORTH_OF_A_LOSER: f64 = 0.2;

impl Survey {
    fn bounds(&self) -> [f64; 2] {
        let share = |part: f64, rest: f64| {
            if part > 0.0 {
                part / (part + rest.max(0.0))
            } else {
                0.0
            }
        };
        [
            share(self.won, self.lost + self.may_lose),
            1.0 - share(self.lost, self.won + self.may_win),
        ]
    }

    fn add(
        &mut self,
        tools: &mut Tools,
        model: usize,
        cell: Cell,
        volume: f64,
        effort: &mut Effort,
    ) {
        let Tools {
            judge,
            sampler,
            cutter,
        } = tools;
        effort.spend(2 * OVERHEAD + 3 * cell.sides.len());
        let suspect = match judge.judge(&cell, effort) {
            Finding::Outside => return,
            Finding::Clear => None,
            Finding::Doubt(suspect) => suspect,
        };
        let threats = suspect.map(|suspect| judge.threats(suspect, effort));
        let may_win = suspect.is_some();
        let may_lose = threats != Some(None);
        if may_win != may_lose && judge.values[judge.model.inside].surely_holds() {
            return self.settle(may_win, volume);
        }
        let middle_wins = sampler.happens_at(&cell.middle(&judge.model.graph), effort);
        let threats = threats.flatten().unwrap_or_default();
        let is_threat = |option| threats.contains(&option);
        let suspect = suspect.filter(|_| may_lose);
        let Some(cut) = cutter.cut(&cell, suspect, is_threat, judge, &sampler.values, effort)
        else {
            // The cell is one situation.
            return self.settle(middle_wins, volume);
        };
        let open = Open {
            model,
            cell,
            cut,
            volume,
            may_win: volume * f64::from(may_win),
            may_lose: volume * f64::from(may_lose),
        };
        self.may_win += open.may_win;
        self.may_lose += open.may_lose;
        self.count += 1;
        let worth = volume * if middle_wins { 1.0 } else { WORTH_OF_A_LOSER };
        self.open.insert((worth.to_bits(), self.count), open);
    }

    fn settle(&mut self, wins: bool, volume: f64) {
        *(if wins { &mut self.won } else { &mut self.lost }) += volume;
    }
}

impl Open {
    /// The share of the cell that lies below its cut.
    fn lower_share(&self, model: &Model) -> f64 {
        let Cut::At(axis, [below, above]) = self.cut else {
            unreachable!("the cutter may not assume");
        };
        let side @ Bounds { low, .. } = self.cell.sides[axis];
        let edge = f64::from(below).midpoint(above.into()) - f64::from(low);
        match model.graph.axes[axis].is_whole {
            true => (edge + 0.5) / (side.width() + 1.0),
            false if side.width() > 0.0 => edge / side.width(),
            false => 0.5,
        }
    }
}
