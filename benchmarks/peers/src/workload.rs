//! The "flat" workload: 12 inputs, 16 actions, 4 considerations each.

pub const INPUTS: usize = 12;
pub const ACTIONS: usize = 16;
/// The largest weight. Peers whose scores must stay in [0, 1] divide every weight by it.
#[allow(dead_code)]
pub const MAX_WEIGHT: f32 = 1.25;
/// "No action yet".
pub const NONE: u8 = u8::MAX;

pub type Inputs = [f32; INPUTS];

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Linear,
    Power(f32),
    Logistic { k: f32, m: f32 },
    Piecewise([f32; 5]),
}

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub input: usize,
    pub shape: Shape,
    pub invert: bool,
}

pub const fn spec(a: usize, c: usize) -> Spec {
    let j = 4 * a + c;
    let t = (j * 37 % 64) as f32 / 64.0;
    let shape = match (a + c) % 4 {
        0 => Shape::Linear,
        1 => Shape::Power([2.0, 3.0, 0.5, 1.5][(a / 4) % 4]),
        2 => Shape::Logistic {
            k: 6.0 + 8.0 * t,
            m: 0.3 + 0.4 * t,
        },
        _ => Shape::Piecewise([0.0, 0.1 + 0.3 * t, 0.5, 0.9 - 0.3 * t, 1.0]),
    };
    Spec {
        input: (5 * a + 3 * c + a / 4) % INPUTS,
        shape,
        invert: j.is_multiple_of(3),
    }
}

pub const fn weight(a: usize) -> f32 {
    0.75 + (a % 5) as f32 / 8.0
}

pub fn inputs(agent: usize, round: u64) -> Inputs {
    std::array::from_fn(|k| {
        let seed = (round << 40) ^ ((agent as u64) << 8) ^ k as u64;
        let mut z = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((z ^ (z >> 31)) >> 40) as f32 / (1 << 24) as f32
    })
}

/// `exp` that also runs at compile time; used only to prepare constants.
const fn const_exp(x: f64) -> f64 {
    let mut sum = 1.0;
    let mut term = 1.0;
    let mut n = 1;
    while n < 80 {
        term *= x.abs() / n as f64;
        sum += term;
        n += 1;
    }
    if x < 0.0 { 1.0 / sum } else { sum }
}

/// `(s(0), 1 / (s(1) - s(0)))` of a logistic curve.
pub const fn logistic_ends(k: f32, m: f32) -> (f64, f64) {
    let (k, m) = (k as f64, m as f64);
    let s0 = 1.0 / (1.0 + const_exp(k * m));
    let s1 = 1.0 / (1.0 + const_exp(-k * (1.0 - m)));
    (s0, 1.0 / (s1 - s0))
}

/// The definition, in f64: the best action and its score.
pub fn reference(x: &Inputs) -> (u8, f64) {
    let mut best = (0, -1.0);
    for a in 0..ACTIONS {
        let mut score = weight(a) as f64;
        for c in 0..4 {
            let s = spec(a, c);
            let x = x[s.input] as f64;
            let y = match s.shape {
                Shape::Linear => x,
                Shape::Power(p) => x.powf(p as f64),
                Shape::Logistic { k, m } => {
                    let s = |x: f64| 1.0 / (1.0 + (-(k as f64) * (x - m as f64)).exp());
                    (s(x) - s(0.0)) / (s(1.0) - s(0.0))
                }
                Shape::Piecewise(y) => {
                    let i = ((x * 4.0) as usize).min(3);
                    y[i] as f64 + (y[i + 1] as f64 - y[i] as f64) * (x * 4.0 - i as f64)
                }
            };
            score *= if s.invert { 1.0 - y } else { y };
        }
        if score > best.1 {
            best = (a as u8, score);
        }
    }
    best
}

/// One scalar curve. `dyn` and every peer use these, so only the machinery around them differs.
pub trait Curve: Copy + Send + Sync + 'static {
    fn at(&self, x: f32) -> f32;
}

#[derive(Clone, Copy, Debug)]
pub struct Linear;
#[derive(Clone, Copy, Debug)]
pub struct Power(f32);
#[derive(Clone, Copy, Debug)]
pub struct Logistic {
    k: f32,
    m: f32,
    s0: f32,
    scale: f32,
}
#[derive(Clone, Copy, Debug)]
pub struct Piecewise([f32; 5]);

impl Curve for Linear {
    fn at(&self, x: f32) -> f32 {
        x
    }
}
impl Curve for Power {
    fn at(&self, x: f32) -> f32 {
        x.powf(self.0)
    }
}
impl Curve for Logistic {
    fn at(&self, x: f32) -> f32 {
        (1.0 / (1.0 + (-self.k * (x - self.m)).exp()) - self.s0) * self.scale
    }
}
impl Curve for Piecewise {
    fn at(&self, x: f32) -> f32 {
        let i = ((x * 4.0) as u32).min(3) as usize;
        self.0[i] + (self.0[i + 1] - self.0[i]) * (x * 4.0 - i as f32)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum AnyCurve {
    Linear(Linear),
    Power(Power),
    Logistic(Logistic),
    Piecewise(Piecewise),
}

impl Curve for AnyCurve {
    #[inline]
    fn at(&self, x: f32) -> f32 {
        match self {
            Self::Linear(c) => c.at(x),
            Self::Power(c) => c.at(x),
            Self::Logistic(c) => c.at(x),
            Self::Piecewise(c) => c.at(x),
        }
    }
}

/// An input read through a curve, perhaps inverted.
#[derive(Clone, Copy, Debug)]
pub struct Axis<C> {
    pub input: u8,
    pub invert: bool,
    pub curve: C,
}

impl<C: Curve> Axis<C> {
    #[inline]
    pub fn eval(&self, x: &Inputs) -> f32 {
        let y = self.curve.at(x[self.input as usize]);
        if self.invert { 1.0 - y } else { y }
    }

    pub fn with<D>(self, curve: D) -> Axis<D> {
        Axis {
            input: self.input,
            invert: self.invert,
            curve,
        }
    }
}

pub fn axis(a: usize, c: usize) -> Axis<AnyCurve> {
    let s = std::hint::black_box(spec(a, c));
    let curve = match s.shape {
        Shape::Linear => AnyCurve::Linear(Linear),
        Shape::Power(p) => AnyCurve::Power(Power(p)),
        Shape::Logistic { k, m } => {
            let (s0, scale) = logistic_ends(k, m);
            AnyCurve::Logistic(Logistic {
                k,
                m,
                s0: s0 as f32,
                scale: scale as f32,
            })
        }
        Shape::Piecewise(y) => AnyCurve::Piecewise(Piecewise(y)),
    };
    Axis {
        input: s.input as u8,
        invert: s.invert,
        curve,
    }
}

pub fn axes() -> [[Axis<AnyCurve>; 4]; ACTIONS] {
    std::array::from_fn(|a| std::array::from_fn(|c| axis(a, c)))
}

/// Boxes an `Axis<AnyCurve>` as a trait object of its concrete curve type.
macro_rules! boxed_axis {
    ($axis:expr, $object:ty) => {{
        use $crate::workload::AnyCurve;
        let axis = $axis;
        match axis.curve {
            AnyCurve::Linear(c) => Box::new(axis.with(c)) as Box<$object>,
            AnyCurve::Power(c) => Box::new(axis.with(c)),
            AnyCurve::Logistic(c) => Box::new(axis.with(c)),
            AnyCurve::Piecewise(c) => Box::new(axis.with(c)),
        }
    }};
}
pub(crate) use boxed_axis;
