//! Time, as whole nanoseconds, so that it adds up the same way everywhere.

use std::time::Duration;

pub(crate) type Nanos = i64;

/// The longest time that a brain or a tick may name, in seconds.
pub(crate) const MOST_SECONDS: f64 = 1e6;

/// No clock goes past this, which leaves room to add any wait to it.
pub(crate) const END_OF_TIME: Nanos = 1 << 62;

/// The longest wait that any clock has room for.
pub(crate) const LONGEST_WAIT: Nanos = END_OF_TIME - 1;

/// No count of ticks or tickets goes past this.
pub(crate) const LAST_COUNT: u64 = END_OF_TIME.unsigned_abs();

/// Thirty ticks of 1/30 s fall a few nanoseconds short of a second, yet must end a one-second wait.
pub(crate) const ALLOWANCE: Nanos = 1_000;

pub(crate) fn from_seconds(seconds: f64) -> Nanos {
    (seconds * 1e9).round() as Nanos
}

/// `None` if it is longer than a command may name.
pub(crate) fn from_duration(time: Duration) -> Option<Nanos> {
    let nanos = Nanos::try_from(time.as_nanos()).ok()?;
    (nanos <= from_seconds(MOST_SECONDS)).then_some(nanos)
}

pub(crate) fn to_duration(time: Nanos) -> Duration {
    Duration::from_nanos(time.unsigned_abs())
}

/// No game counts so far, but a damaged save can start there, and the next save must still load.
#[inline]
pub(crate) fn next_count(count: u64) -> u64 {
    (count + 1).min(LAST_COUNT)
}

/// Whether a wait of this length is over, once this much time has passed.
pub(crate) fn is_over(wait: Nanos, passed: Nanos) -> bool {
    wait - passed <= ALLOWANCE
}

/// A time as expressions read it: in seconds, to the nearest microsecond.
pub(crate) fn reading(time: Nanos) -> f32 {
    (((time + 500) / 1_000) as f64 / 1e6) as f32
}

/// The time that a situation gives. `None` for NaN, and for longer than any clock can run.
pub(crate) fn given(seconds: f32) -> Option<Nanos> {
    let time = from_seconds(seconds.into()).max(0);
    (time <= LONGEST_WAIT && !seconds.is_nan()).then_some(time)
}

/// The time that an expression gives. `None` for NaN.
pub(crate) fn computed(seconds: f32) -> Option<Nanos> {
    (!seconds.is_nan()).then(|| from_seconds(f64::from(seconds).clamp(0.0, MOST_SECONDS)))
}
