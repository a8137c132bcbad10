//! Whatever the library computes from values within some bounds lies within the bounds that we give.

use super::operators::{IMPRECISE, SLACK};
use super::*;
use appetite::internals::{Binary, Kernel, Shape, Unary, compensate, mix};

const SPECIAL: [f32; 15] = [
    0.0,
    1e-45,
    1e-38,
    TINY.next_down(),
    1e-20,
    0.25,
    0.5,
    1.0,
    2.0,
    3.0,
    33.0,
    88.5,
    1e20,
    f32::MAX,
    f32::INFINITY,
];

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: u64) -> u64 {
        self.0 += 1;
        mix(self.0) % count
    }

    fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    fn number(&mut self) -> f32 {
        let size = match self.below(3) {
            0 => self.fraction() * 4.0,
            _ => SPECIAL[self.below(SPECIAL.len() as u64) as usize],
        };
        if self.below(3) == 0 { -size } else { size }
    }

    /// Wide, a few steps narrow, or a single value.
    fn around(&mut self, one: f32, other: f32) -> Bounds {
        let other = match self.below(3) {
            0 => (0..self.below(6)).fold(one, |value, _| after(value)),
            _ => other,
        };
        Bounds::exactly(one).or(Bounds::exactly(other))
    }

    fn bounds(&mut self) -> Bounds {
        let (one, other) = (self.number(), self.number());
        match self.below(20) {
            0 => Bounds::NAN,
            chance => self.around(one, other).or_nan(chance < 3),
        }
    }

    fn members(&mut self, bounds: Bounds) -> Vec<f32> {
        let Bounds { low, high, .. } = bounds;
        let between = low + (high - low) * self.fraction();
        let tries = [
            low,
            high,
            after(low),
            high.next_down(),
            halfway(low, high),
            between,
            f32::NAN,
        ];
        let tries = tries
            .into_iter()
            .chain([0.0, -0.0, 1.0, -1.0, 2.0, -3.0, 0.5]);
        tries.filter(|&value| has(bounds, value)).collect()
    }
}

fn has(bounds: Bounds, value: f32) -> bool {
    match value.is_nan() {
        true => bounds.nan,
        false => (rank(bounds.low)..=rank(bounds.high)).contains(&rank(value)),
    }
}

#[test]
fn operators_stay_within_their_bounds() {
    use {Binary::*, Unary::*};
    let mut dice = Dice(0);
    for _ in 0..20_000 {
        let (a, b) = (dice.bounds(), dice.bounds());
        let (xs, ys) = (dice.members(a), dice.members(b));
        for &x in &xs {
            for operator in [Negate, Not, Abs, Sqrt, Exp, Ln, Floor, Sin, Cos] {
                assert!(
                    has(a.unary(operator), operator.apply(x)),
                    "{operator:?} of {x} in {a:?}"
                );
            }
            assert!(has(a.holds(), (x.abs() >= TINY).into()), "{x} in {a:?}");
            assert!(has(a.is_finite(), x.is_finite().into()), "{x} in {a:?}");
        }
        for operator in [
            Or, And, Less, Add, Subtract, Multiply, Divide, Power, Modulo, Min, Max,
        ] {
            let bounds = a.binary(operator, b);
            for (&x, &y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
                assert!(
                    has(bounds, operator.apply(x, y)),
                    "{operator:?} of {x:e} in {a:?} and {y:e} in {b:?}: {bounds:?}"
                );
            }
        }
    }
}

#[test]
fn waves_and_remainders_are_bounded_closely() {
    let mut dice = Dice(0);
    for round in 0..20_000 {
        let from = (dice.fraction() - 0.5) * [20.0, 2e5][round % 2];
        let to = from + dice.fraction() * 7.0;
        let angles = dice.around(from, to);
        for operator in [Unary::Sin, Unary::Cos] {
            let bounds = angles.unary(operator);
            assert!(bounds.width() < angles.width() + 1e-5, "{angles:?}");
            for x in dice.members(angles) {
                assert!(
                    has(bounds, operator.apply(x)),
                    "{operator:?} of {x} in {angles:?}"
                );
            }
        }
    }
    let hours = |low, high| Bounds::new(low, high).binary(Binary::Modulo, Bounds::exactly(24.0));
    assert_eq!(hours(50.0, 60.0), Bounds::new(2.0, 12.0));
    assert_eq!(hours(40.0, 60.0), Bounds::new(0.0, 24_f32.next_down()));
}

#[test]
fn curves_stay_within_their_bounds() {
    let mut dice = Dice(0);
    for round in 0..6_000 {
        let mut xs = [0; 4].map(|_| dice.fraction());
        xs.sort_by(f32::total_cmp);
        let points = xs.map(|x| [x, dice.fraction() * 1.4 - 0.2]).to_vec();
        let shape = match round % 6 {
            0 => Shape::Power([0.01, 0.5, 2.0, 2.3, 7.5, 100.0][dice.below(6) as usize]),
            1 => Shape::Logistic {
                steepness: [0.5, 10.0, 90.0, 200.0][dice.below(4) as usize],
                midpoint: [0.0, xs[1], 1.0][dice.below(3) as usize],
            },
            2 => Shape::Bell {
                center: xs[1],
                width: [0.001, 0.15, 40.0][dice.below(3) as usize],
            },
            3 => Shape::Points(points),
            4 => Shape::Smooth(points),
            _ => Shape::Keys(
                points
                    .iter()
                    .map(|&[x, y]| [x, y, dice.fraction() * 90.0 - 45.0, 1.0])
                    .collect(),
            ),
        };
        let (response, kernel) = (Response::new(&shape), Kernel::new(&shape));
        for _ in 0..20 {
            let mut end = || {
                [
                    0.0,
                    1.0,
                    xs[1].next_down(),
                    xs[2],
                    dice.fraction(),
                    dice.fraction(),
                ][dice.below(6) as usize]
            };
            let (one, other) = (end(), end());
            let stretch = dice.around(one, other).within(0.0, 1.0);
            let lift = |score| compensate(score, 2 + round % 7);
            for x in dice.members(stretch) {
                assert!(
                    has(response.over(stretch), kernel.sample(x)),
                    "{shape:?} at {x} in {stretch:?}"
                );
                assert!(
                    has(Response::compensated(stretch, lift), lift(x)),
                    "{x} in {stretch:?}"
                );
            }
        }
    }
}

/// What the slack of `exp` and `ln` rests on: neither ever turns back by more.
#[test]
#[ignore = "tries every f32, which takes minutes: `cargo xtask test math` runs it"]
fn exp_and_ln_hardly_turn_back() {
    for (operator, from, least) in [
        (Unary::Exp, f32::NEG_INFINITY, IMPRECISE),
        (Unary::Ln, 0.0, 0.0),
    ] {
        let mut x = from;
        let mut highest = f32::NEG_INFINITY;
        while x < f32::INFINITY {
            let y = operator.apply(x);
            assert!(
                y >= highest || f64::from(highest - y) <= f64::from(y.abs()) * SLACK / 2.0 + least,
                "{operator:?} at {x}"
            );
            assert!(
                operator == Unary::Ln || y == 1.0 || (y < 1.0) == (x < 0.0),
                "exp at {x}"
            );
            (x, highest) = (after(x), highest.max(y));
        }
    }
}
