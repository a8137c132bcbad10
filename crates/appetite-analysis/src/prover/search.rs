//! Cuts a region up until every cell is clear, or a situation is found.

use super::cut::{Cut, Cutter};
use super::judge::{Cell, Finding, Judge, Question};
use super::model::Model;
use super::region::{Quantity, Region};
use super::{Effort, round::round};
use crate::case::Case;
use appetite::internals::mix;
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

/// Whether what a [`Question`] looks for happens.
#[derive(Debug)]
pub(crate) enum Answer<T> {
    /// The region holds no situation at all.
    Empty,
    Nowhere,
    At(T),
    /// The effort ran out. Holds the quantities that were cut the most.
    Unknown(Vec<Quantity>),
}

/// One side of a cut. A cell is stored as its last branch, which takes the same room for any number of axes.
struct Branch {
    before: Option<usize>,
    cut: Cut,
    upper: bool,
}

impl Region<'_> {
    /// Finds a situation that answers the question, in numbers as round as could be found.
    pub fn search(&self, question: &Question, effort: &mut Effort) -> Answer<Case> {
        let Some(models) = Model::covering(self, effort) else {
            return Answer::Unknown(Vec::new());
        };
        let mut answer = Answer::Empty;
        for (done, model) in models.iter().enumerate() {
            let share = effort.0 / (models.len() - done) as u64;
            match effort.lend(share, |effort| model.search(question, effort)) {
                Answer::At(point) => {
                    let point = round(point, &mut Judge::new(model, question), effort);
                    let quantities = model.graph.axes.iter().map(|axis| axis.quantity);
                    return Answer::At(self.case(&quantities.zip(point).collect()));
                }
                Answer::Unknown(hardest) => answer = Answer::Unknown(hardest),
                Answer::Nowhere if matches!(answer, Answer::Empty) => answer = Answer::Nowhere,
                Answer::Nowhere | Answer::Empty => {}
            }
        }
        answer
    }
}

impl Model<'_> {
    /// Dives from the largest cell that is left, down one side after another. So the search reaches the
    /// smallest cells soon, and yet is not lost for good along one edge.
    pub fn search(&self, question: &Question, effort: &mut Effort) -> Answer<Vec<f32>> {
        if !effort.spend(3 * self.graph.nodes.len()) {
            return Answer::Unknown(Vec::new());
        }
        let mut judge = Judge::new(self, question);
        let mut sampler = Judge::new(self, question);
        let mut cutter = Cutter::new(&self.graph);
        let mut branches = Vec::<Branch>::new();
        let mut waiting = VecDeque::from([None]);
        let mut answer = Answer::Empty;
        while let Some(mut last) = waiting.pop_front() {
            let mut cell = Cell::whole(&self.graph);
            for branch in std::iter::successors(last, |&branch: &usize| branches[branch].before) {
                cell.keep(branches[branch].cut, branches[branch].upper);
                effort.spend(1);
            }
            loop {
                if !effort.spend(OVERHEAD) {
                    return Answer::Unknown(self.most_cut(&branches));
                }
                let suspect = match judge.judge(&cell, effort) {
                    Finding::Outside => break,
                    Finding::Clear => {
                        answer = Answer::Nowhere;
                        break;
                    }
                    Finding::Doubt(suspect) => suspect,
                };
                // Ties and equalities hide in corners. The middle comes last, since the cutter reads its values.
                let random = mix(branches.len() as u64);
                let corner = random.is_multiple_of(3).then(|| cell.corner(random));
                let mut points = corner
                    .into_iter()
                    .filter(|_| branches.len() > MIDDLES_ONLY)
                    .chain([cell.middle(&self.graph)]);
                if let Some(point) = points.find(|point| sampler.happens_at(point, effort)) {
                    return Answer::At(point);
                }
                // A cell that cannot be cut is one situation, which was just tried.
                let Some(cut) = cutter.cut(
                    &cell,
                    suspect,
                    |_| true,
                    &mut judge,
                    &sampler.values,
                    effort,
                ) else {
                    break;
                };
                let upper = random & 1 == 1;
                branches.extend([!upper, upper].map(|upper| Branch {
                    before: last,
                    cut,
                    upper,
                }));
                waiting.push_back(Some(branches.len() - 2));
                last = Some(branches.len() - 1);
                cell.keep(cut, upper);
            }
        }
        answer
    }

    fn most_cut(&self, branches: &[Branch]) -> Vec<Quantity> {
        let mut counts = BTreeMap::<Quantity, usize>::new();
        for branch in branches {
            if let Cut::At(axis, _) = branch.cut {
                *counts.entry(self.graph.axes[axis].quantity).or_default() += 1;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let most = counts.first().map_or(0, |&(_, count)| count);
        let much = counts.into_iter().filter(|&(_, count)| count * 8 >= most);
        much.map(|(quantity, _)| quantity).collect()
    }
}

/// Until there are this many branches, only the middles of cells are tried, which make more typical examples.
const MIDDLES_ONLY: usize = 200;

/// What a cell costs besides its arithmetic, in steps. This also bounds the memory that branches take.
pub(super) const OVERHEAD: usize = 40;
