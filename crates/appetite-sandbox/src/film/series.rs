//! Samples that cover any length of time in bounded room.

use std::time::Duration;

/// Samples at even intervals. A full series drops every other sample, and doubles its interval.
#[derive(Debug)]
pub struct TimeSeries<T> {
    samples: Vec<(Duration, T)>,
    interval: Duration,
    bytes: usize,
    most_samples: usize,
    most_bytes: usize,
}

/// What a [`TimeSeries`] can hold.
pub trait Sample {
    /// The sample's size in memory, with all that it owns.
    fn bytes(&self) -> usize;
}

impl<T: Sample> TimeSeries<T> {
    /// Each sample with its time, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Duration, &T)> {
        self.samples.iter().map(|(time, sample)| (*time, sample))
    }

    /// The time between samples, or zero while every tick is kept.
    pub fn interval(&self) -> Duration {
        self.interval
    }

    /// The last sample at this time or before it.
    pub fn at(&self, time: Duration) -> Option<(Duration, &T)> {
        let count = self.samples.partition_point(|&(taken, _)| taken <= time);
        let (taken, sample) = self.samples[..count].last()?;
        Some((*taken, sample))
    }

    /// An empty series with these limits.
    pub fn new(most_samples: usize, most_bytes: usize) -> Self {
        Self {
            samples: Vec::new(),
            interval: Duration::ZERO,
            bytes: 0,
            most_samples,
            most_bytes,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    /// Whether the next sample is due.
    pub fn wants(&self, now: Duration) -> bool {
        let last = self.samples.last();
        last.is_none_or(|&(time, _)| now >= time + self.interval)
    }

    /// Adds a sample, which must be later than the others.
    pub fn push(&mut self, now: Duration, sample: T) {
        self.bytes += sample.bytes();
        self.samples.push((now, sample));
        while self.is_overfull() && self.thin() {}
    }

    /// Drops every other sample. False if only the first is left.
    pub(super) fn thin(&mut self) -> bool {
        let [(first, _), (second, _), ..] = self.samples[..] else {
            return false;
        };
        self.interval = (second - first) * 2;
        self.samples = self.samples.drain(..).step_by(2).collect();
        self.bytes = self.iter().map(|(_, sample)| sample.bytes()).sum();
        true
    }

    fn is_overfull(&self) -> bool {
        self.samples.len() > self.most_samples || self.bytes > self.most_bytes
    }
}
