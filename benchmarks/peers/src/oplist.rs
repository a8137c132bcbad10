//! About the least that this work can cost. It has no tickets or commitment, and its folded curves are not exact.
//!
//! The brain is a run-time list of ops, and each op runs over a
//! block of agents. Only exactly rounded operations are used, so every CPU gives the same bits.
#![forbid(unsafe_code)]

use crate::Sim;
use crate::lanes::{self, Lanes};
use crate::workload::{self, ACTIONS, INPUTS, Inputs, NONE, Shape};

/// 2^f on [-0.5, 0.5]; relative error 1e-7 before rounding.
pub const EXP2: [f32; 6] = [
    1.000_000_1,
    std::f32::consts::LN_2,
    0.240_221_07,
    0.055_503_57,
    0.009_676_032,
    0.001_339_086_3,
];

#[derive(Clone, Copy)]
enum Kind {
    Linear,
    Square,
    Cube,
    Sqrt,
    SqrtCubed,
    /// `1 / (1 + 2^(a x + b))`
    Logistic(f32, f32),
    /// `gain x + bias + sum(slope max(x, knot))`, as `(knot, slope)`: the knots may be anywhere.
    Hinges([(f32, f32); 3]),
}

/// Where a curve's value goes.
#[derive(Clone, Copy)]
enum Sink {
    Set,
    Multiply,
    /// Multiply, then compete for the best score as this action.
    Pick(f32),
}

#[derive(Clone, Copy)]
struct Op {
    input: u8,
    /// `gain * kind(input) + bias`: inversion, rescaling and the weight are all folded in.
    kind: Kind,
    gain: f32,
    bias: f32,
    sink: Sink,
}

fn compile() -> Vec<Op> {
    let mut ops = Vec::new();
    for a in 0..ACTIONS {
        for c in 0..4 {
            let s = std::hint::black_box(workload::spec(a, c));
            let w = if c == 0 {
                workload::weight(a) as f64
            } else {
                1.0
            };
            let (mut gain, mut bias) = if s.invert { (-w, w) } else { (w, 0.0) };
            let kind = match s.shape {
                Shape::Linear => Kind::Linear,

                Shape::Power(2.0) => Kind::Square,
                Shape::Power(3.0) => Kind::Cube,
                Shape::Power(0.5) => Kind::Sqrt,
                Shape::Power(1.5) => Kind::SqrtCubed,
                Shape::Power(p) => unreachable!("the workload has no power of {p}"),
                Shape::Logistic { k, m } => {
                    let (s0, scale) = workload::logistic_ends(k, m);
                    gain *= scale;
                    bias -= gain * s0;
                    let k = k as f64 * std::f64::consts::LOG2_E;
                    assert!(
                        k < 120.0,
                        "inputs are clamped, so the exponent needs no clamp of its own"
                    );
                    Kind::Logistic(-k as f32, (k * m as f64) as f32)
                }
                Shape::Piecewise(y) => {
                    let slope = |i: usize| gain * (y[i + 1] as f64 - y[i] as f64) * 4.0;
                    bias += gain * y[0] as f64;
                    let hinges = [1, 2, 3].map(|i| {
                        let knot = i as f64 / 4.0;
                        let bend = slope(i) - slope(i - 1);
                        bias -= knot * bend;
                        (knot as f32, bend as f32)
                    });
                    gain = slope(0);
                    Kind::Hinges(hinges)
                }
            };
            let sink = match c {
                0 => Sink::Set,
                3 => Sink::Pick(a as f32),
                _ => Sink::Multiply,
            };
            ops.push(Op {
                input: s.input as u8,
                kind,
                gain: gain as f32,
                bias: bias as f32,
                sink,
            });
        }
    }
    ops
}

#[inline(always)]
fn line<L: Lanes>(l: L, x: L::F, gain: f32, bias: f32) -> L::F {
    x * l.splat(gain) + l.splat(bias)
}

/// For |t| < 126. Adding 1.5 * 2^23 rounds to an integer and leaves it in the low bits.
#[inline(always)]
fn exp2<L: Lanes>(l: L, t: L::F) -> L::F {
    let magic = l.splat(12_582_912.0);
    let rounded = t + magic;
    let f = t - (rounded - magic);
    let f2 = f * f;
    let poly = (line(l, f, EXP2[5], EXP2[4]) * f2 + line(l, f, EXP2[3], EXP2[2])) * f2
        + line(l, f, EXP2[1], EXP2[0]);
    l.add_to_exponent(poly, rounded)
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const B: usize>([f32; B]);

struct Registers<const B: usize> {
    product: Row<B>,
    best: Row<B>,
    which: Row<B>,
}

struct Scratch<const B: usize> {
    inputs: [Row<B>; INPUTS],

    registers: Registers<B>,
}

/// One tight loop for each pair of curve and sink.
#[inline(always)]
fn sweep<L: Lanes, const B: usize>(
    l: L,
    x: &Row<B>,
    r: &mut Registers<B>,
    sink: Sink,
    f: impl Fn(L::F) -> L::F,
) {
    macro_rules! each {
        ($i:ident, $y:ident => $body:expr) => {
            for v in 0..B / L::N {
                let $i = v * L::N;
                let $y = f(l.load(&x.0[$i..]));
                $body
            }
        };
    }
    match sink {
        Sink::Set => each!(i, y => l.store(y, &mut r.product.0[i..])),
        Sink::Multiply => {
            each!(i, y => l.store(l.load(&r.product.0[i..]) * y, &mut r.product.0[i..]))
        }
        Sink::Pick(action) => each!(i, y => {
                    let score = l.load(&r.product.0[i..]) * y;
        let best = l.load(&r.best.0[i..]);
                    // Actions come in rising order, so a maximum does the work of a select.
                    let winner = l.if_greater(score, best, l.splat(action), l.splat(0.0));
                    l.store(l.raise(l.load(&r.which.0[i..]), winner), &mut r.which.0[i..]);
                    l.store(l.raise(best, score), &mut r.best.0[i..]);
                }),
    }
}

#[inline(always)]
fn run_block<L: Lanes, const B: usize>(l: L, ops: &[Op], s: &mut Scratch<B>) {
    s.registers.best.0.fill(0.0);
    s.registers.which.0.fill(0.0);
    for &Op {
        input,
        kind,
        gain,
        bias,
        sink,
    } in ops
    {
        macro_rules! curve {
            ($x:ident => $y:expr) => {
                sweep(
                    l,
                    &s.inputs[input as usize],
                    &mut s.registers,
                    sink,
                    #[inline(always)]
                    |$x| $y,
                )
            };
        }
        match kind {
            Kind::Linear => curve!(x => line(l, x, gain, bias)),
            Kind::Square => curve!(x => line(l, x * x, gain, bias)),
            Kind::Cube => curve!(x => line(l, x * x * x, gain, bias)),
            Kind::Sqrt => curve!(x => line(l, l.sqrt(x), gain, bias)),
            Kind::SqrtCubed => curve!(x => line(l, l.sqrt(x) * x, gain, bias)),
            Kind::Logistic(a, b) => curve!(x => {
                l.splat(gain) / (exp2(l, line(l, x, a, b)) + l.splat(1.0)) + l.splat(bias)
            }),
            Kind::Hinges([(k0, s0), (k1, s1), (k2, s2)]) => curve!(x => {
                (line(l, x, gain, bias) + l.max(x, l.splat(k0)) * l.splat(s0))
                    + (l.max(x, l.splat(k1)) * l.splat(s1) + l.max(x, l.splat(k2)) * l.splat(s2))
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Switch {
    agent: u32,
    old: u8,
    new: u8,
}

pub struct Oplist<const B: usize = 128> {
    ops: Vec<Op>,
    n: usize,
    /// One column for each input, padded to whole blocks.
    columns: [Vec<f32>; INPUTS],
    current: Vec<u8>,
    switches: Vec<Switch>,
    scratch: Scratch<B>,
}

#[inline(always)]
fn tick<L: Lanes, const B: usize>(l: L, w: &mut Oplist<B>) {
    let s = &mut w.scratch;
    w.switches.clear();
    for (block, current) in w.current.as_chunks_mut::<B>().0.iter_mut().enumerate() {
        let base = block * B;
        // Clamp to [0, 1], NaN and -0 to +0, once for each input rather than for each curve.
        for (row, column) in s.inputs.iter_mut().zip(&w.columns) {
            let column = &column.as_chunks::<B>().0[block];
            for v in 0..B / L::N {
                let x = l.load(&column[v * L::N..]);
                let zero = l.splat(0.0);
                l.store(
                    l.min(l.if_greater(x, zero, x, zero), l.splat(1.0)),
                    &mut row.0[v * L::N..],
                );
            }
        }
        run_block(l, &w.ops, s);
        // `as u8` saturates, which is slow; adding 2^23 leaves the integer in the low bits.
        let mut new = [0u8; B];
        for (new, which) in new.iter_mut().zip(&s.registers.which.0) {
            *new = (which + 8_388_608.0).to_bits() as u8;
        }
        let live = (w.n - base).min(B);
        new[live..].fill(NONE);
        let switch = |i: usize| Switch {
            agent: (base + i) as u32,
            old: current[i],
            new: new[i],
        };
        for (group, (old, new)) in current.chunks(64).zip(new.chunks(64)).enumerate() {
            let mut changed = 0u64;
            for (word, (old, new)) in old.as_chunks().0.iter().zip(new.as_chunks().0).enumerate() {
                const LOW: u64 = 0x7F7F_7F7F_7F7F_7F7F;
                let x = u64::from_le_bytes(*old) ^ u64::from_le_bytes(*new);
                let nonzero = (((x & LOW) + LOW) | x) & !LOW;
                changed |= (nonzero.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * word);
            }
            w.switches.extend((0..changed.count_ones()).map(|_| {
                let i = 64 * group + changed.trailing_zeros() as usize;
                changed &= changed - 1;
                switch(i % B)
            }));
        }
        *current = new;
    }
}

impl Oplist {
    pub fn new(n: usize) -> Self {
        let padded = n.next_multiple_of(128);
        let row = Row([0.0; 128]);
        Self {
            ops: compile(),
            n,
            columns: std::array::from_fn(|_| vec![0.0; padded]),
            current: vec![NONE; padded],
            switches: Vec::with_capacity(n),
            scratch: Scratch {
                inputs: [row; INPUTS],

                registers: Registers {
                    product: row,
                    best: row,
                    which: row,
                },
            },
        }
    }
}

impl<const B: usize> Sim for Oplist<B> {
    fn set(&mut self, agent: usize, x: &Inputs) {
        for (column, &x) in self.columns.iter_mut().zip(x) {
            column[agent] = x;
        }
    }

    fn decide(&mut self) {
        use fearless_simd::{Level, dispatch};
        dispatch!(Level::new(), simd => tick(lanes::Sixteen(simd), self));
        std::hint::black_box(&self.switches);
    }

    fn chosen(&mut self) -> Vec<u8> {
        self.current[..self.n].to_vec()
    }
}
