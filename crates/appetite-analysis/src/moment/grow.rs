//! Widens the region of a sketch, for as long as the mended brain is proved to meet it.

use super::mend::Mend;
use super::sketch::Sketch;
use crate::landmarks::horizons;
use crate::prover::{Answer, Effort, Quantity, Question, Region};
use appetite::internals::{Expectation, Expr};

/// The most steps for one widening, and for all of them. One that cannot be proved in time is not made.
const EFFORT_EACH: u64 = 1_000_000;
const EFFORT_IN_ALL: u64 = 150_000_000;

/// An end that cannot go to the end of its range tries the first of these divisions of it that works.
const DIVISIONS: [f32; 5] = [10.0, 20.0, 100.0, 1000.0, 10_000.0];

/// The region stays clear of the `opposed` expectations, unless the moment itself is in one.
pub(super) fn grow(sketch: &mut Sketch, mend: &Mend, mut opposed: Vec<&Expectation>) {
    let brain = sketch.moment.brain;
    let start = sketch.expectation();
    opposed.retain(|other| {
        Region::expected(brain, &start).is_apart_from(&Region::expected(brain, other))
    });
    let quantities = Vec::from_iter(sketch.values.keys().copied());
    let mut grower = Grower {
        opposed: opposed
            .into_iter()
            .map(|it| Region::expected(brain, it))
            .collect(),
        horizons: horizons(brain),
        sketch,
        mend,
        effort: Effort(EFFORT_IN_ALL),
    };
    // Round numbers come first, so that no value uses up the leeway that another needs for them.
    for &quantity in &quantities {
        grower.step_out(quantity, false);
    }
    for kind in 0..brain.kinds.len() {
        grower.leave_out_kind(kind);
    }
    for &quantity in &quantities {
        if is_open_unless_given(quantity) && !mend.pinned.contains(&quantity) {
            grower.attempt(|sketch| _ = sketch.values.remove(&quantity));
        }
    }
    for action in Vec::from_iter(grower.sketch.needs_met.keys().copied()) {
        // Without that word, a rival might lack its needs all over the region, and the moment would be lost.
        if !mend.rivals.contains(&action)
            && grower.sketch.choose.iter().all(|it| it.action != action)
        {
            grower.attempt(|sketch| _ = sketch.needs_met.remove(&action));
        }
    }
    for &quantity in quantities.iter().filter(|it| !mend.pinned.contains(it)) {
        grower.reach_the_ends(quantity);
    }
    // What the choice's own score does not read can go on until it stops the choice, or a rival wins.
    let chosen = grower
        .sketch
        .choose
        .iter()
        .map(|it| (it.action, &brain.actions[it.action]));
    let moment = &grower.sketch.moment;
    let mut near = mend.pinned.clone();
    for (place, action) in chosen {
        let targets = action
            .kind
            .map(|kind| moment.targets_of(kind))
            .unwrap_or_default();
        for target in targets.map(Some).chain([None]) {
            let terms = action.factors().flat_map(Expr::terms);
            near.extend(terms.filter_map(|term| Region::quantity(term, place, target)));
        }
    }
    for &quantity in quantities.iter().filter(|it| !near.contains(it)) {
        grower.keep_stepping(quantity);
    }
    // A value that was round already is still a single number.
    for &quantity in &quantities {
        if grower
            .sketch
            .values
            .get(&quantity)
            .is_some_and(|[low, high]| low == high)
        {
            grower.step_out(quantity, true);
        }
    }
}

/// The others are 0 or infinite unless they are given.
fn is_open_unless_given(quantity: Quantity) -> bool {
    !matches!(
        quantity,
        Quantity::Elapsed | Quantity::Since(_) | Quantity::Claimants(_)
    )
}

struct Grower<'a, 'b> {
    sketch: &'b mut Sketch<'a>,
    mend: &'b Mend,
    opposed: Vec<Region<'b>>,
    horizons: Vec<f32>,
    effort: Effort,
}

impl<'a> Grower<'a, '_> {
    /// Makes a change if it can be made, and says whether it was.
    fn attempt(&mut self, change: impl FnOnce(&mut Sketch<'a>)) -> bool {
        let mut wider = self.sketch.clone();
        change(&mut wider);
        let mut expectation = wider.expectation();
        // No bending of an action makes it prefer one of its targets. Their values are pinned instead.
        expectation
            .choose
            .iter_mut()
            .flatten()
            .for_each(|it| it.target = None);
        let region = Region::expected(&self.mend.brain, &expectation);
        let question = Question::breaks(&self.mend.brain, &expectation);
        let is_sound = self.keeps_targets_apart(&wider)
            && self.opposed.iter().all(|other| region.is_apart_from(other))
            && matches!(
                self.effort
                    .lend(EFFORT_EACH, |effort| region.search(&question, effort)),
                Answer::Nowhere
            );
        if is_sound {
            *self.sketch = wider;
        }
        is_sound
    }

    /// Whether the pinned values that told two targets apart still do.
    fn keeps_targets_apart(&self, wider: &Sketch) -> bool {
        let moment = &wider.moment;
        let pinned = || {
            wider
                .values
                .iter()
                .filter(|it| self.mend.pinned.contains(it.0))
        };
        pinned().all(|(&a, &[_, high])| {
            pinned().all(|(&b, &[low, _])| {
                let are_alike = a.target().is_some() && moment.name(a) == moment.name(b);
                !(are_alike && moment.bounds(a).low < moment.bounds(b).low) || high < low
            })
        })
    }

    fn leave_out_kind(&mut self, kind: usize) {
        let targets = self.sketch.moment.targets_of(kind);
        let is_of_it =
            |quantity: &Quantity| quantity.target().is_some_and(|it| targets.contains(&it));
        // Several targets are there because they were needed to tell the story.
        let closed = self
            .sketch
            .values
            .keys()
            .filter(|it| !is_open_unless_given(**it));
        if targets.len() <= 1 && !closed.chain(&self.mend.pinned).any(is_of_it) {
            self.attempt(|sketch| {
                sketch.kinds.remove(&kind);
                sketch.values.retain(|quantity, _| !is_of_it(quantity));
            });
        }
    }

    fn reach_the_ends(&mut self, quantity: Quantity) {
        let Some((ends, range)) = self
            .sketch
            .values
            .get(&quantity)
            .copied()
            .zip(self.range(quantity))
        else {
            return;
        };
        if range[0] < ends[0] {
            self.move_end(quantity, 0, range[0]);
        }
        if ends[1] < range[1] {
            self.move_end(quantity, 1, range[1]);
        }
    }

    /// Moves each end out to a round number. With `must_move`, an end that is round goes on to the next.
    fn step_out(&mut self, quantity: Quantity, must_move: bool) {
        let Some(range) = self.range(quantity) else {
            return;
        };
        let value = self.sketch.values[&quantity][0];
        for (end, direction) in [(0, -1.0), (1, 1.0)] {
            for division in DIVISIONS {
                let step = self.step(quantity, range, division);
                let round = next_multiple(value, step, direction, must_move);
                // Only a value that is beyond its range already goes further.
                let is_past = |number: f32| f64::from(number - range[end]) * direction > 0.0;
                let round = if is_past(round) && !is_past(value) {
                    range[end]
                } else {
                    round
                };
                if round == value || self.move_end(quantity, end, round) {
                    break;
                }
            }
        }
    }

    fn keep_stepping(&mut self, quantity: Quantity) {
        let Some(range) = self.range(quantity) else {
            return;
        };
        let step = self.step(quantity, range, DIVISIONS[0]);
        for (end, direction) in [(0, -1.0), (1, 1.0)] {
            while let Some(ends) = self.sketch.values.get(&quantity) {
                let next = next_multiple(ends[end], step, direction, true);
                let is_inside = range[0] < next && next < range[1] && next != ends[end];
                if !is_inside || !self.move_end(quantity, end, next) {
                    break;
                }
            }
        }
    }

    /// What looks like a count moves by whole numbers.
    fn step(&self, quantity: Quantity, [least, most]: [f32; 2], division: f32) -> f64 {
        let moment = &self.sketch.moment;
        let numbers = [least, most, moment.bounds(quantity).low];
        let is_count = moment.is_whole(quantity)
            || most - least >= 4.0 && numbers.iter().all(|it| it.fract() == 0.0);
        round_step((most - least) / division).max(f64::from(is_count))
    }

    fn move_end(&mut self, quantity: Quantity, end: usize, value: f32) -> bool {
        self.attempt(|sketch| {
            _ = sketch
                .values
                .entry(quantity)
                .and_modify(|ends| ends[end] = value)
        })
    }

    /// `None` for a flag or a named value, which is either given as it is or left out.
    fn range(&self, quantity: Quantity) -> Option<[f32; 2]> {
        let moment = &self.sketch.moment;
        if moment.is_flag(quantity)
            || moment
                .variable(quantity)
                .is_some_and(|it| !it.values.is_empty())
        {
            return None;
        }
        let well_past = |least: f32| {
            round_step(4.0 * moment.bounds(quantity).low)
                .max(least.into())
                .min(1e6) as f32
        };
        Some(match (moment.range(quantity), quantity) {
            (Some(range), _) => [range.low, range.high],
            (_, Quantity::Distance(target)) => {
                [0.0, self.horizons[moment.targets[target].0].max(1.0)]
            }
            (_, Quantity::Claimants(_)) => [0.0, well_past(2.0)],
            _ => [0.0, well_past(10.0)],
        })
    }
}

/// The largest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no more than this.
fn round_step(most: f32) -> f64 {
    let text = format!("{most:.3e}");
    let (digits, exponent) = text.split_once('e').unwrap_or(("1", "0"));
    let digit = match digits.as_bytes()[0] {
        b'5'.. => 5,
        b'2'.. => 2,
        _ => 1,
    };
    format!("{digit}e{exponent}").parse().unwrap_or(1.0)
}

/// The nearest multiple of a step in one direction. That is the value itself if it is one, unless it `must_move`.
fn next_multiple(value: f32, step: f64, direction: f64, must_move: bool) -> f32 {
    let count = (f64::from(value) / step).round();
    let nearest = (count * step) as f32;
    let is_out = f64::from(nearest - value) * direction > 0.0 || nearest == value && !must_move;
    (if is_out {
        nearest
    } else {
        ((count + direction) * step) as f32
    }) + 0.0
}
