//! The stretch of time that the timeline shows, and its scale. Times are in nanoseconds.

use super::theme::{LINE, WEAK};
use super::{widgets, words};
use egui::{Align2, Painter, Rangef, Rect, pos2};
use std::time::Duration;

const SECOND: f64 = 1e9;

#[derive(Clone, Copy)]
pub struct Span {
    pub start: f64,
    pub length: f64,
}

impl Span {
    /// The span of a growing run has room to spare, so that the scale need not change on every tick.
    pub fn whole(end: f64, is_growing: bool) -> Self {
        let roomy = 15.0 * SECOND * 1.5_f64.powf((end / (15.0 * SECOND)).log(1.5).ceil().max(0.0));
        let length = if is_growing {
            roomy
        } else {
            end.max(1.0) * 1.01
        };
        Self { start: 0.0, length }
    }

    /// The time `around` stays where it is on the screen.
    pub fn zoomed(self, factor: f64, around: f64) -> Self {
        let length = (self.length / factor).max(10.0);
        let start = around - (around - self.start) * length / self.length;
        Self { start, length }
    }

    pub fn x(self, across: Rangef, time: u64) -> f32 {
        let along = ((time as f64 - self.start) / self.length).clamp(-1.0, 2.0);
        across.min + along as f32 * across.span()
    }

    pub fn time(self, across: Rangef, x: f32) -> u64 {
        (self.start + f64::from((x - across.min) / across.span()) * self.length) as u64
    }

    pub fn paint(self, painter: &Painter, rect: Rect) {
        let least = (self.length * 70.0 / f64::from(rect.width().max(70.0)) / SECOND).max(0.001);
        let steps = [
            0.001, 0.01, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0,
            1800.0,
        ];
        let step = steps.into_iter().find(|&step| step >= least);
        let step = step.unwrap_or((least / 3600.0).ceil() * 3600.0);
        let decimals = -step.log10().floor().min(0.0) as usize;
        let step = (step * SECOND).round() as u64;
        let times = ((self.start as u64).div_ceil(step)..).map(|count| count.saturating_mul(step));
        for time in times
            .take(100)
            .take_while(|&time| (time as f64) < self.start + self.length)
        {
            let x = self.x(rect.x_range(), time);
            painter.vline(x, rect.y_range(), (1.0, LINE));
            if x + 45.0 > rect.right() {
                break;
            }
            let text = words::clock(Duration::from_nanos(time), decimals);
            widgets::paint_text(
                painter,
                pos2(x + 4.0, rect.center().y),
                Align2::LEFT_CENTER,
                &text,
                WEAK,
                70.0,
            );
        }
    }
}
