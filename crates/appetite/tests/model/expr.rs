//! Expressions as trees: what they come to, and how a brain file spells them.

use std::fmt;

use crate::brain::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f32),
    Term(Term),
    Not(Box<Expr>),
    /// An operator, or `min` or `max`.
    Binary(&'static str, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// Text with a `#` for its argument, whose rounding the design leaves open. The model passes the
    /// argument through, which is good enough to steer the generator, and is never compared.
    Inexact(&'static str, Box<Expr>),
}

/// A value that an expression reads from the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Input(Name),
    Field(Name),
    /// Whether a field has a named value.
    Is(Name, Name),
    Distance,
    Ahead,
    Awareness,
    Age,
    Seen,
    Running,
    Elapsed,
    Since,
    SinceTarget,
    Claimants,
    /// The label of a need, and a field of the target that it might pick.
    Pick(Name, Name),
}

/// Whether a value counts as true: NaN does not.
pub fn holds(value: f32) -> bool {
    value.abs() >= 1e-30
}

pub fn unless_tiny(value: f32) -> f32 {
    if value.abs() < 1e-30 {
        value * 0.0
    } else {
        value
    }
}

impl Expr {
    pub fn binary(operator: &'static str, left: Expr, right: Expr) -> Expr {
        Expr::Binary(operator, Box::new([left, right]))
    }

    pub fn value(&self, read: &impl Fn(Term) -> f32) -> f32 {
        match self {
            Expr::Number(number) => *number,
            Expr::Term(term) => read(*term),
            Expr::Not(inner) => apply("==", inner.value(read), 0.0),
            Expr::Binary(operator, sides) => {
                apply(operator, sides[0].value(read), sides[1].value(read))
            }
            Expr::If(parts) => match parts[0].value(read) {
                condition if condition.is_nan() => f32::NAN,
                condition if holds(condition) => parts[1].value(read),
                _ => parts[2].value(read),
            },
            Expr::Inexact(_, inner) => inner.value(read),
        }
    }

    pub fn terms(&self) -> Vec<Term> {
        match self {
            Expr::Number(_) => Vec::new(),
            Expr::Term(term) => vec![*term],
            Expr::Not(inner) | Expr::Inexact(_, inner) => inner.terms(),
            Expr::Binary(_, sides) => sides.iter().flat_map(Expr::terms).collect(),
            Expr::If(parts) => parts.iter().flat_map(Expr::terms).collect(),
        }
    }
}

fn apply(operator: &str, left: f32, right: f32) -> f32 {
    let [left, right] = [left, right].map(unless_tiny);
    match operator {
        "and" if left == 0.0 || right == 0.0 => 0.0,
        "or" if holds(left) || holds(right) => 1.0,
        _ if left.is_nan() || right.is_nan() => f32::NAN,
        "and" => 1.0,
        "or" => 0.0,
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        "min" => left.min(right),
        "max" => left.max(right),
        "<" => f32::from(left < right),
        "<=" => f32::from(left <= right),
        ">" => f32::from(left > right),
        ">=" => f32::from(left >= right),
        "==" => f32::from(left == right),
        "!=" => f32::from(left != right),
        _ => unreachable!("no operator is spelled {operator}"),
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Expr::Number(number) => write!(out, "{number:?}"),
            Expr::Term(Term::Input(name)) => write!(out, "{name}"),
            Expr::Term(Term::Field(name)) => write!(out, "target.{name}"),
            Expr::Term(Term::Is(name, value)) => write!(out, "target.{name}.{value}"),
            Expr::Term(Term::Pick(label, name)) => write!(out, "{label}.{name}"),
            Expr::Term(Term::SinceTarget) => write!(out, "since_target"),
            Expr::Term(built_in) => write!(out, "{}", format!("{built_in:?}").to_lowercase()),
            Expr::Not(inner) => write!(out, "(not {inner})"),
            Expr::Binary(function @ ("min" | "max"), sides) => {
                write!(out, "{function}({}, {})", sides[0], sides[1])
            }
            Expr::Binary(operator, sides) => write!(out, "({} {operator} {})", sides[0], sides[1]),
            Expr::If(parts) => write!(out, "if({}, {}, {})", parts[0], parts[1], parts[2]),
            Expr::Inexact(text, inner) => write!(out, "{}", text.replace('#', &inner.to_string())),
        }
    }
}
