//! Builders for named curves and for considerations.

use super::Expression;
use super::draft::{Draft, expression, flag, number, setters, span, text};
use crate::file::tree::Value;

macro_rules! curve_setters {
    () => {
        setters! {
            /// The values that become x = 0 and x = 1. The first may be the larger.
            range(low: impl Into<f64>, high: impl Into<f64>) => span;
            /// Shapes it as x to this power, from 0.01 to 100.
            power(exponent: impl Into<f64>) => number;
            /// Shapes it as an S. A file's defaults are 10 and 0.5.
            logistic(steepness: impl Into<f64>, midpoint: impl Into<f64>) => logistic;
            /// Shapes it as a bell. A file's defaults are 0.5 and 0.15.
            bell(center: impl Into<f64>, width: impl Into<f64>) => bell;
            /// Shapes it as 0 below this x, and 1 from there on.
            step(x: impl Into<f64>) => number;
            /// Shapes it as straight lines between `[x, y]` points.
            points(points: impl IntoIterator<Item = [impl Into<f64>; 2]>) => rows;
            /// Shapes it as a smooth curve through `[x, y]` points, which never overshoots them.
            smooth(points: impl IntoIterator<Item = [impl Into<f64>; 2]>) => rows;
            /// Shapes it by `[x, y, slope in, slope out]` keys, as Unity and Godot do.
            keys(keys: impl IntoIterator<Item = [impl Into<f64>; 4]>) => rows;
            /// Shapes it by an expression in `x`.
            formula(formula: impl Into<Expression>) => expression;
            /// Whether y becomes 1 − y.
            invert(invert: bool) => flag;
            /// Lifts y to run from this value to 1, which turns a veto into a preference.
            floor(floor: impl Into<f64>) => number;
        }
    };
}

/// A named curve. It takes at most one shape; the default is y = x.
#[derive(Clone, Debug)]
#[must_use]
pub struct CurveBuilder(pub(super) Draft);

impl CurveBuilder {
    curve_setters!();
}

/// A consideration. It takes at most one shape or named curve; the default is y = x.
#[derive(Clone, Debug)]
#[must_use]
pub struct ConsiderationBuilder(pub(super) Draft);

impl ConsiderationBuilder {
    setters! {
        /// What it reads. The default is what its label names.
        input(input: impl Into<Expression>) => expression;
        /// Uses a named curve, such as the built-in `rising` or `falling`.
        curve(name: &str) => text;
    }
    curve_setters!();
}

fn logistic(steepness: impl Into<f64>, midpoint: impl Into<f64>) -> Value {
    let table = Draft::default().set("steepness", number(steepness));
    table.set("midpoint", number(midpoint)).into()
}

fn bell(center: impl Into<f64>, width: impl Into<f64>) -> Value {
    let table = Draft::default().set("center", number(center));
    table.set("width", number(width)).into()
}

fn rows<const N: usize>(rows: impl IntoIterator<Item = [impl Into<f64>; N]>) -> Value {
    Value::list(rows.into_iter().map(|row| Value::list(row.map(number))))
}
