//! What one consideration does to its action, read off samples of its curve.

use super::trends::trends;
use super::words::{Words, list, number, percent};
use appetite::internals::{Action, Consideration, Range, Term};
use appetite::{Brain, Combine};

/// Enough to show a bell of the least width.
const SAMPLES: usize = 2000;
/// A curve turns where it goes back by more than this.
const RIPPLE: f32 = 0.002;
/// The most turns that are listed.
const MOST_TURNS: usize = 8;

struct Curve<'a> {
    brain: &'a Brain,
    consideration: &'a Consideration,
    /// Values and their scores, from the lowest value up.
    samples: Vec<[f32; 2]>,
    /// The values that the input can have, which may go beyond the curve's range.
    possible: Range,
}

pub(super) fn sentence(
    brain: &Brain,
    words: Words,
    action: &Action,
    consideration: &Consideration,
) -> String {
    let input = &consideration.input;
    let phrase = words.phrase(input);
    let curve = Curve::new(brain, words, action, consideration);
    let subject = format!("{} is wanted", action.name);
    let can_veto =
        action.considerations.len() == 1 || !matches!(action.combine, Combine::Mean | Combine::Max);
    let by_cases = |[(worse, low), (better, high)]: [(String, f32); 2]| match low == 0.0 && can_veto
    {
        true if high == 1.0 => format!("{subject} only when {better}."),
        true => format!("{subject} only when {better}, and then {}.", percent(high)),
        false => format!(
            "{subject} {} when {better}, and {} when {worse}.",
            percent(high),
            percent(low)
        ),
    };
    let constant = |score| format!("{subject} {} whatever {} is.", percent(score), phrase.noun);
    if let Some(value) = input.as_number() {
        return format!("{subject} {} always.", percent(curve.at(value)));
    }
    if phrase.is_a_test {
        let mut cases = [
            (phrase.fails.clone(), curve.at(0.0)),
            (phrase.holds.clone(), curve.at(1.0)),
        ];
        cases.sort_by(|a, b| a.1.total_cmp(&b.1));
        return if cases[0].1 == cases[1].1 {
            constant(cases[0].1)
        } else {
            by_cases(cases)
        };
    }

    let noun = &phrase.noun;
    let turns = curve.turns();
    let score = |place: usize| curve.samples[place][1];
    let points = |places: &[usize]| list(places.iter().map(|&it| curve.point(it)), "and");
    match turns[..] {
        [only] => constant(score(only)),
        [first, last] => {
            let rises = score(first) < score(last);
            let [start, end] = [curve.flat_around(first)[1], curve.flat_around(last)[0]];
            if end <= start + 1 {
                let [below, above] = curve
                    .sides_of_step(start)
                    .map(|side| format!("{noun} is {side}"));
                let [below, above] = [(below, score(first)), (above, score(last))];
                return by_cases(if rises {
                    [below, above]
                } else {
                    [above, below]
                });
            }
            let mut places = Vec::from_iter(
                [Some(start), curve.halfway(start, end), Some(end)]
                    .into_iter()
                    .flatten(),
            );
            if !rises {
                places.reverse();
            }
            let verb = if rises { "rises" } else { "falls" };
            // An expression that had no words of its own may hide which way its parts count.
            let parts = noun
                .starts_with('`')
                .then(|| trends(words, input, rises))
                .flatten();
            let parts = parts.map_or(String::new(), |parts| format!(" So it is {parts}."));
            format!(
                "{subject} more as {noun} {verb}: {}.{parts}",
                points(&places)
            )
        }
        [first, turn, last] => {
            let most = if score(turn) > score(first) {
                "most"
            } else {
                "least"
            };
            let [from, to] = curve.flat_around(turn);
            let place = match to - from > SAMPLES / 100 {
                true => format!("from {} to {}", curve.value(from), curve.value(to)),
                false => format!("about {}", curve.value(from.midpoint(to))),
            };
            let ends = points(&[curve.flat_around(first)[1], curve.flat_around(last)[0]]);
            format!(
                "{subject} {most} when {noun} is {place}: {} there, {ends}.",
                percent(score(turn))
            )
        }
        _ => {
            let shown = &turns[..turns.len().min(MOST_TURNS)];
            let more = if shown.len() < turns.len() {
                ", and so on"
            } else {
                ""
            };
            format!(
                "{subject} more and less by turns as {noun} rises: {}{more}.",
                points(shown)
            )
        }
    }
}

impl<'a> Curve<'a> {
    fn new(
        brain: &'a Brain,
        words: Words,
        action: &Action,
        consideration: &'a Consideration,
    ) -> Self {
        let Range { low, high } = consideration.range;
        let sample = |place: usize| {
            let x = place as f32 / SAMPLES as f32;
            let value = f64::from(low) + f64::from(high - low) * place as f64 / SAMPLES as f64;
            [value as f32, response(brain, consideration, x)]
        };
        let mut samples = Vec::from_iter((0..=SAMPLES).map(sample));
        if high < low {
            samples.reverse();
        }
        let term = consideration.input.as_term();
        let possible = term.and_then(|term| match term {
            Term::Percept(percept) => words.brain.kinds[words.kind?].range_of(percept),
            Term::Input(_) | Term::Field(_) => Some(words.brain.variable(words.kind, term)?.range),
            Term::Distance => Some(Range {
                low: 0.0,
                high: action.within.unwrap_or(f32::INFINITY),
            }),
            _ => Some(Range {
                low: 0.0,
                high: f32::INFINITY,
            }),
        });
        let possible = possible.unwrap_or(Range {
            low: samples[0][0],
            high: samples[SAMPLES][0],
        });
        Self {
            brain,
            consideration,
            samples,
            possible,
        }
    }

    fn at(&self, value: f32) -> f32 {
        let x = self.consideration.range.normalize(value);
        response(self.brain, self.consideration, x)
    }

    /// The places of the first sample, of each peak and trough, and of the last extreme. Just the first if it is flat.
    fn turns(&self) -> Vec<usize> {
        let mut turns = vec![0];
        let mut direction = 0.0;
        for (place, &[_, score]) in self.samples.iter().enumerate() {
            let last = turns.len() - 1;
            let change = score - self.samples[turns[last]][1];
            if change * direction > 0.0 {
                turns[last] = place;
            } else if change.abs() > RIPPLE {
                direction = change.signum();
                turns.push(place);
            }
        }
        turns
    }

    /// The first and last places of the level stretch that a sample is in.
    fn flat_around(&self, place: usize) -> [usize; 2] {
        let is_level = |other: &usize| self.samples[*other][1] == self.samples[place][1];
        let first = (0..=place)
            .rev()
            .take_while(is_level)
            .last()
            .unwrap_or(place);
        let last = (place..=SAMPLES)
            .take_while(is_level)
            .last()
            .unwrap_or(place);
        [first, last]
    }

    /// Where the curve is halfway between two samples, unless a straight line would be there too.
    fn halfway(&self, start: usize, end: usize) -> Option<usize> {
        let score = |place: usize| self.samples[place][1];
        let half = score(start).midpoint(score(end));
        let gap = |place: &usize| (score(*place) - half).abs();
        let place = (start + 1..end).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let quarter = score(start + (end - start) / 4) - score(start).midpoint(half);
        let is_bent = place.abs_diff(start.midpoint(end)) * 20 > end - start;
        (is_bent || quarter.abs() * 10.0 > (score(end) - score(start)).abs()).then_some(place)
    }

    /// In words, the values below and above a jump that comes just after a sample.
    fn sides_of_step(&self, place: usize) -> [String; 2] {
        let [[mut below, score], [mut above, _]] = [self.samples[place], self.samples[place + 1]];
        for _ in 0..24 {
            let between = below.midpoint(above);
            *(if self.at(between) == score {
                &mut below
            } else {
                &mut above
            }) = between;
        }
        let edge = number(above);
        match self.at(edge.parse().unwrap_or(above)) == score {
            true => [format!("at most {edge}"), format!("above {edge}")],
            false => [format!("below {edge}"), format!("at least {edge}")],
        }
    }

    /// The roundest number that is within about a sample of this one.
    fn value(&self, place: usize) -> String {
        let value = self.samples[place][0];
        let is_an_end = place == 0 || place == SAMPLES;
        let room = if is_an_end {
            0.0
        } else {
            (self.samples[SAMPLES][0] - self.samples[0][0]) / 200.0
        };
        let mut rounder = crate::prover::rounder_values(value);
        let rounder = rounder.find(|it| (it - value).abs() <= room);
        number(if value.abs() < room / 10.0 {
            0.0
        } else {
            rounder.unwrap_or(value)
        })
    }

    /// `30% at 12 or more`
    fn point(&self, place: usize) -> String {
        // A high power is level for a moment at its end, only because of rounding.
        let place = match self.flat_around(place) {
            [0, last] if last < SAMPLES / 50 => 0,
            [first, SAMPLES] if SAMPLES - first < SAMPLES / 50 => SAMPLES,
            _ => place,
        };
        let [value, score] = self.samples[place];
        let beyond = match self.flat_around(place) {
            [0, _] if self.possible.low < value => " or less",
            [_, SAMPLES] if value < self.possible.high => " or more",
            _ => "",
        };
        format!("{} at {}{beyond}", percent(score), self.value(place))
    }
}

/// NaN counts as 0, since an option with a NaN is never chosen.
fn response(brain: &Brain, consideration: &Consideration, x: f32) -> f32 {
    let score = consideration.response(brain, x);
    if score.is_nan() { 0.0 } else { score }
}
