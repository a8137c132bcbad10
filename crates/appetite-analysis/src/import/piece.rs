//! The stretch of a brain's curve from one key to the next.

/// How near fitting tries to come. A curve may be fitted twice, and is checked only at samples.
pub const TOLERANCE: f64 = super::ACCURACY / 5.0;

/// A cubic Hermite segment. Each pair is for its start and its end, whose x differ.
#[derive(Clone, Copy)]
pub struct Piece {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub slopes: [f64; 2],
}

impl Piece {
    pub fn straight(x: [f64; 2], y: [f64; 2]) -> Self {
        let slopes = [(y[1] - y[0]) / (x[1] - x[0]); 2];
        Self { x, y, slopes }
    }

    /// The piece that meets `original` at each third. The original's own slopes would serve less
    /// well: they may be vertical, or ragged.
    pub fn through(x: [f64; 2], y: [f64; 2], original: impl Fn(f64) -> f64) -> Self {
        let width = x[1] - x[0];
        let inner = [1.0, 2.0].map(|thirds| original(x[0] + width * thirds / 3.0));
        let first = inner[0] - y[0];
        let middle = inner[1] - inner[0];
        let last = y[1] - inner[1];
        let slope = |near, far| (11.0 * near - 7.0 * middle + 2.0 * far) / (2.0 * width);
        let slopes = [slope(first, last), slope(last, first)];
        Self { x, y, slopes }
    }

    pub fn width(&self) -> f64 {
        self.x[1] - self.x[0]
    }

    pub fn at(&self, x: f64) -> f64 {
        let [from, to] = self.y;
        let third = self.width() / 3.0;
        let handles = [from + self.slopes[0] * third, to - self.slopes[1] * third];
        let share = (x - self.x[0]) / self.width();
        bezier([from, handles[0], handles[1], to], share)
    }

    /// Whether the piece is a straight line, but for rounding.
    pub fn is_straight(&self) -> bool {
        let rise = self.y[1] - self.y[0];
        (self.slopes.iter()).all(|slope| (slope * self.width() - rise).abs() < 1e-6)
    }

    /// How far the piece is from some neighbouring points of the original, and the x of the farthest.
    pub fn error(&self, points: &[[f64; 2]]) -> (f64, f64) {
        // Clamping hides errors only where the original does not cross 0..1 between two points.
        let is_clamped =
            points.iter().all(|[_, y]| *y <= 0.0) || points.iter().all(|[_, y]| *y >= 1.0);
        let seen = |y: f64| if is_clamped { y.clamp(0.0, 1.0) } else { y };
        let errors = (points.iter()).map(|&[x, y]| ((seen(self.at(x)) - seen(y)).abs(), x));
        errors.fold((0.0, self.x[0]), worse)
    }
}

/// Of two errors with their places, the larger.
pub fn worse(one: (f64, f64), other: (f64, f64)) -> (f64, f64) {
    if other.0 > one.0 { other } else { one }
}

/// `N` points of a curve from one x to another, ends included.
pub fn samples<const N: usize>(x: [f64; 2], curve: impl Fn(f64) -> f64) -> [[f64; 2]; N] {
    std::array::from_fn(|index| {
        let x = x[0] + (x[1] - x[0]) * index as f64 / (N - 1) as f64;
        [x, curve(x)]
    })
}

/// One coordinate of a cubic Bézier curve, a share of the way along.
pub fn bezier([a, b, c, d]: [f64; 4], share: f64) -> f64 {
    let rest = 1.0 - share;
    rest * rest * (rest * a + 3.0 * share * b) + share * share * (3.0 * rest * c + share * d)
}
