//! Bounds the share of a region in which an option wins, by adding up the cells in which it surely does or does not.

use super::Effort;
use super::cut::{Cut, Cutter};
use super::factor::Factoring;
use super::judge::{Cell, Finding, Judge, Question};
use super::model::Model;
use super::search::OVERHEAD;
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
    // Small regions are settled by cutting alone, and it gives the upper bound.
    effort.lend(effort.0 / 10, |effort| {
        survey.refine(&mut tools, &is_enough, effort)
    });
    effort.lend(effort.0 / 4 * 3, |effort| {
        survey.factor(&mut tools, &is_enough, effort)
    });
    survey.refine(&mut tools, &is_enough, effort);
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
    /// What is proved to be won by factoring, and the volume of all the open cells.
    factored: f64,
    in_doubt: f64,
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

/// Factoring halves a value no more often than this.
const MOST_DEPTH: u32 = 10;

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
            share(self.won, self.lost + self.may_lose).max(share(
                self.factored,
                self.won + self.lost + self.in_doubt - self.factored,
            )),
            1.0 - share(self.lost, self.won + self.may_win),
        ]
    }

    fn refine(
        &mut self,
        tools: &mut [Tools],
        is_enough: &impl Fn([f64; 2]) -> bool,
        effort: &mut Effort,
    ) {
        while effort.spend(1)
            && !is_enough(self.bounds())
            && let Some((_, open)) = self.open.pop_last()
        {
            self.may_win -= open.may_win;
            self.may_lose -= open.may_lose;
            self.in_doubt -= open.volume;
            let tools = &mut tools[open.model];
            let lower = open.lower_share(tools.judge.model);
            for (upper, share) in [(false, lower), (true, 1.0 - lower)] {
                let mut cell = open.cell.clone();
                cell.keep(open.cut, upper);
                self.add(tools, open.model, cell, open.volume * share, effort);
            }
        }
    }

    /// Only one option ranks first in any situation, so the volumes of those that are sought add up.
    fn factor(
        &mut self,
        tools: &mut [Tools],
        is_enough: &impl Fn([f64; 2]) -> bool,
        effort: &mut Effort,
    ) {
        if self.open.is_empty() || is_enough(self.bounds()) {
            return;
        }
        let factorings = tools.iter_mut().filter_map(|Tools { judge, cutter, .. }| {
            let sought =
                Vec::from_iter((0..judge.model.options.len()).filter(|&it| judge.is_sought(it)));
            Some((Factoring::new(judge, cutter, effort)?, sought))
        });
        let mut factorings = Vec::from_iter(factorings);
        for depth in 1..=MOST_DEPTH {
            let mut volume = 0.0;
            for (factoring, sought) in &mut factorings {
                volume += sought
                    .iter()
                    .map(|&it| factoring.least_volume(it, depth, effort))
                    .sum::<f64>();
            }
            self.factored = self.factored.max(volume);
            if !effort.spend(1) || is_enough(self.bounds()) {
                break;
            }
        }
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
        self.in_doubt += volume;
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
        let Cut::At(axis, cut) = self.cut else {
            unreachable!("the cutter may not assume");
        };
        self.cell.sides[axis].share_below(cut, model.graph.axes[axis].is_whole)
    }
}
