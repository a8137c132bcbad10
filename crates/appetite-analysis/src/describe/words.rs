//! Values, conditions and numbers, in words.

use crate::case::format_number;
use crate::landmarks::{is_comparison, is_flag, with_kind};
use appetite::internals::{Binary, Definition, Expr, Node, Percept, Range, Term, Time, Unary};

/// Words the expressions of one action, sense or measure.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub brain: &'a Definition,
    /// The kind of the target that they read.
    pub kind: Option<usize>,
}

/// One node of an expression.
#[derive(Clone, Default)]
pub(super) struct Phrase {
    /// As a value: `the distance to the food`.
    pub noun: String,
    /// As a condition, and as its opposite.
    pub holds: String,
    pub fails: String,
    /// Whether it is only ever true or false.
    pub is_a_test: bool,
    /// For an `and` or an `or`, whether `holds` is an `and`.
    is_all: Option<bool>,
}

impl Words<'_> {
    /// What its target is called.
    pub fn target(self) -> String {
        format!(
            "the {}",
            self.kind
                .map_or("place", |kind| &self.brain.kinds[kind].name)
        )
    }

    pub fn term(self, term: Term) -> String {
        let name = self
            .brain
            .variable(self.kind, term)
            .map_or("", |it| &it.name);
        let target = self.target();
        match term {
            Term::Input(_) => name.into(),
            Term::Field(_) => format!("{target}'s {name}"),
            Term::Pick { .. } => format!("its {name}"),
            Term::Distance => format!("the distance to {target}"),
            Term::Elapsed => "the time that it has run".into(),
            Term::Since => "the time since its last use".into(),
            Term::SinceTarget => format!("the time since its last use on {target}"),
            Term::Claimants => format!("the number of others who claim {target}"),
            Term::Percept(Percept::Ahead) => format!("how straight ahead {target} is"),
            Term::Percept(Percept::Awareness) => format!("awareness of {target}"),
            Term::Percept(Percept::Age) => format!("the time since {target} was sensed"),
            Term::Percept(Percept::Seen) | Term::Running | Term::X => {
                self.brain.spelling_for_kind(self.kind, term)
            }
        }
    }

    pub fn holds(self, condition: &Expr) -> String {
        self.phrase(condition).holds
    }

    pub fn noun(self, value: &Expr) -> String {
        self.phrase(value).noun
    }

    pub fn time(self, time: &Time) -> String {
        match time {
            Time::Fixed(length) => seconds(*length),
            Time::Computed(length) => format!("{} seconds", self.noun(length)),
        }
    }

    pub fn phrase(self, expression: &Expr) -> Phrase {
        let mut phrases = Vec::<Phrase>::new();
        for (place, &node) in expression.nodes.iter().enumerate() {
            let text = expression
                .text
                .get(expression.spans[place].clone())
                .unwrap_or_default();
            let text = Vec::from_iter(text.split_whitespace()).join(" ");
            let written = format!("`{text}`");
            phrases.push(match node {
                Node::Number(value)
                    if Expr::is_identifier(&text) && !Expr::RESERVED.contains(&&*text) =>
                {
                    Phrase::of_value(format!("{text} ({})", format_number(value)))
                }
                Node::Number(value) => Phrase::of_value(format_number(value)),
                Node::Read(term) => self.read(term),
                Node::Unary(Unary::Negate, a) if matches!(expression.nodes[a], Node::Number(_)) => {
                    Phrase::of_value(text)
                }
                Node::Unary(Unary::Not, a) => Phrase {
                    is_all: phrases[a].is_all.map(|is_all| !is_all),
                    ..Phrase::of_test(
                        written,
                        [&phrases[a].fails, &phrases[a].holds].map(String::clone),
                    )
                },
                Node::Binary(operator @ (Binary::And | Binary::Or), a, b) => {
                    Phrase::joined(written, operator == Binary::And, [&phrases[a], &phrases[b]])
                }
                Node::Binary(operator, a, b) if is_comparison(operator) => {
                    let name = self.value_name(expression.nodes[a], expression.nodes[b]);
                    let left = expression.nodes[a]
                        .as_term()
                        .map_or(phrases[a].noun.clone(), |it| self.term(it));
                    let right = name.unwrap_or(&phrases[b].noun);
                    Phrase::of_test(
                        written,
                        verbs(operator).map(|verb| format!("{left} {verb} {right}")),
                    )
                }
                Node::Binary(operator @ (Binary::Min | Binary::Max), a, b)
                    if [a, b]
                        .iter()
                        .all(|&it| expression.nodes[it].as_term().is_some()) =>
                {
                    let which = if operator == Binary::Min {
                        "lower"
                    } else {
                        "higher"
                    };
                    Phrase::of_value(format!(
                        "the {which} of {} and {}",
                        phrases[a].noun, phrases[b].noun
                    ))
                }
                _ => Phrase::of_value(written),
            });
        }
        phrases.pop().unwrap_or_default()
    }

    /// For a comparison of a named value with one of its names.
    fn value_name(&self, left: Node, right: Node) -> Option<&str> {
        let (Node::Read(term), Node::Number(index)) = (left, right) else {
            return None;
        };
        Some(
            self.brain
                .variable(self.kind, term)?
                .values
                .get(index as usize)?,
        )
    }

    pub fn read(self, term: Term) -> Phrase {
        let noun = self.term(term);
        let name = self
            .brain
            .variable(self.kind, term)
            .map_or("", |it| &it.name);
        let (kind, read) = with_kind(self.kind, term);
        let is = |subject: &str, state: &str| {
            [
                format!("{subject} is {state}"),
                format!("{subject} is not {state}"),
            ]
        };
        // "The ally is down" reads well, and "the spot is flanks" does not.
        let is_a_state = ["ing", "ed", "en", "down", "free"]
            .iter()
            .any(|it| name.ends_with(it))
            || ["in_", "on_"].iter().any(|it| name.starts_with(it));
        let variable = self.brain.variable(self.kind, term);
        let clauses = match term {
            Term::Running => is("it", "running"),
            Term::Percept(Percept::Seen) => is(&self.target(), "in sight"),
            _ if variable.is_none_or(|it| it.range != Range::UNIT) => {
                return Phrase::of_value(noun);
            }
            Term::Field(_) if is_a_state => is(&self.target(), name),
            _ => [format!("{noun} is true"), format!("{noun} is false")],
        };
        Phrase {
            is_a_test: variable.is_none() || is_flag(self.brain, kind, read),
            ..Phrase::of_test(noun, clauses)
        }
    }
}

impl Phrase {
    fn of_value(noun: String) -> Self {
        Self {
            holds: format!("{noun} is not 0"),
            fails: format!("{noun} is 0"),
            noun,
            ..Self::default()
        }
    }

    fn of_test(noun: String, [holds, fails]: [String; 2]) -> Self {
        Self {
            noun,
            holds,
            fails,
            is_a_test: true,
            is_all: None,
        }
    }

    fn joined(noun: String, is_all: bool, parts: [&Self; 2]) -> Self {
        let join = |clause: fn(&Self) -> &String, is_and: bool| {
            let parts = parts.map(|part| match part.is_all == Some(!is_all) {
                true => format!("({})", clause(part)),
                false => clause(part).clone(),
            });
            parts.join(if is_and { " and " } else { " or " })
        };
        Self {
            is_all: Some(is_all),
            ..Self::of_test(
                noun,
                [join(|it| &it.holds, is_all), join(|it| &it.fails, !is_all)],
            )
        }
    }
}

/// For a comparison, and for its opposite.
fn verbs(comparison: Binary) -> [&'static str; 2] {
    match comparison {
        Binary::Less => ["is below", "is at least"],
        Binary::LessOrEqual => ["is at most", "is above"],
        Binary::Greater => ["is above", "is at most"],
        Binary::GreaterOrEqual => ["is at least", "is below"],
        Binary::Equal => ["is", "is not"],
        _ => ["is not", "is"],
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn list(items: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|it| it.as_ref().to_owned()));
    let last = items.pop().unwrap_or_default();
    match items.is_empty() {
        true => last,
        false => format!("{} {conjunction} {last}", items.join(", ")),
    }
}

/// To four digits.
pub(super) fn number(value: f32) -> String {
    format_number(format!("{value:.3e}").parse().unwrap_or(value) + 0.0)
}

/// Only 0 itself is 0%, since a score of 0 vetoes.
pub(super) fn percent(share: f32) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "under 1%".into(),
        percent => format!("{}%", percent + 0.0),
    }
}

pub(super) fn seconds(nanoseconds: i64) -> String {
    format!("{} s", nanoseconds as f64 / 1e9)
}
