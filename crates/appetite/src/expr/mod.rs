//! Expressions, with their names resolved.
#![allow(
    missing_docs,
    reason = "`internals` shares these, but not with the public"
)]

mod operators;
pub(crate) mod parse;
pub(crate) mod token;

pub(crate) use operators::branch;

use std::ops::Range;

/// An expression as a flat list, so that no walk over it can overflow the stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// The expression as the designer wrote it.
    pub text: String,
    /// Never empty. Operands come before the node that uses them, and the last node is the whole.
    pub nodes: Vec<Node>,
    /// The bytes of `text` that each node was read from.
    pub spans: Vec<Range<usize>>,
}

/// One operation. Operands are places in [`Expr::nodes`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    /// A number, a boolean or a constant.
    Number(f32),
    Read(Term),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
    If(usize, usize, usize),
    /// One of the brain's curves, at an operand that the curve's own range normalizes.
    Curve {
        curve: usize,
        operand: usize,
    },
}

/// A value that comes from outside the expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// By its place among the brain's inputs.
    Input(usize),
    /// By its place among the fields of the action's target kind.
    Field(usize),
    Distance,
    Running,
    Elapsed,
    Since,
    SinceTarget,
    Claimants,
    Percept(Percept),
    /// In a need's `when`: a field of the target that it might pick, by their places.
    Pick {
        kind: u16,
        field: u16,
    },
    /// The argument of a `formula` curve, and the only term that one may read.
    X,
}

/// What an agent's senses say of a target. All but `Ahead` are a memory's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Percept {
    Ahead,
    Awareness,
    Age,
    Seen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Sqrt,
    Exp,
    Ln,
    Floor,
    Sin,
    Cos,
}

/// `clamp`, and `min` and `max` of more than two, are chains of `Min` and `Max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Or,
    And,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Modulo,
    Min,
    Max,
}

// No wildcards here, so that a new term has to answer each question.
#[cfg_attr(
    not(feature = "internals"),
    allow(dead_code, reason = "the analyses ask the most")
)]
impl Term {
    /// Whether the value belongs to the option's target, and so differs from one target to the next.
    pub fn needs_target(self) -> bool {
        match self {
            Self::Field(_) | Self::Distance | Self::SinceTarget | Self::Claimants => true,
            Self::Percept(_) => true,
            Self::Input(_)
            | Self::Running
            | Self::Elapsed
            | Self::Since
            | Self::X
            | Self::Pick { .. } => false,
        }
    }

    /// Whether the value tells of the option's current run, and so is 0 before the option starts.
    pub fn reads_progress(self) -> bool {
        match self {
            Self::Running | Self::Elapsed => true,
            Self::Input(_) | Self::Field(_) | Self::Distance | Self::Since | Self::X => false,
            Self::SinceTarget | Self::Claimants | Self::Pick { .. } | Self::Percept(_) => false,
        }
    }

    /// Whether the value tells of the action's last use, and so is infinite before its first.
    pub fn reads_last_use(self) -> bool {
        match self {
            Self::Since | Self::SinceTarget => true,
            Self::Running | Self::Elapsed | Self::Claimants | Self::Pick { .. } => false,
            Self::Input(_) | Self::Field(_) | Self::Distance | Self::X | Self::Percept(_) => false,
        }
    }

    /// Whether the value depends on what the agent has done, which a first choice cannot show.
    pub fn reads_history(self) -> bool {
        self.reads_progress() || self.reads_last_use()
    }

    /// Whether the value grows as time passes, with no help from the game.
    pub fn is_time(self) -> bool {
        match self {
            Self::Elapsed | Self::Since | Self::SinceTarget => true,
            Self::Percept(percept) => percept == Percept::Age,
            Self::Claimants | Self::Pick { .. } => false,
            Self::Input(_) | Self::Field(_) | Self::Distance | Self::Running | Self::X => false,
        }
    }
}

impl Percept {
    pub const ALL: [Self; 4] = [Self::Ahead, Self::Awareness, Self::Age, Self::Seen];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Ahead => "ahead",
            Self::Awareness => "awareness",
            Self::Age => "age",
            Self::Seen => "seen",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// Its value for an agent with no facing, and a target with no memory.
    pub fn default(self) -> f32 {
        f32::from(matches!(self, Self::Ahead | Self::Awareness))
    }
}

impl Node {
    pub(crate) fn operands(&mut self) -> impl Iterator<Item = &mut usize> {
        let operands = match self {
            Self::Number(_) | Self::Read(_) => [None, None, None],
            Self::Unary(_, a) | Self::Curve { operand: a, .. } => [Some(a), None, None],
            Self::Binary(_, a, b) => [Some(a), Some(b), None],
            Self::If(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    pub fn as_term(self) -> Option<Term> {
        match self {
            Self::Read(term) => Some(term),
            _ => None,
        }
    }
}

impl Expr {
    pub fn number(value: f32) -> Self {
        let text = value.to_string();
        Self {
            spans: std::iter::once(0..text.len()).collect(),
            nodes: vec![Node::Number(value)],
            text,
        }
    }

    /// The number, if the expression is nothing else.
    pub fn as_number(&self) -> Option<f32> {
        match self.nodes[..] {
            [Node::Number(value)] => Some(value),
            _ => None,
        }
    }

    /// The term, if the expression is nothing else.
    pub fn as_term(&self) -> Option<Term> {
        match self.nodes[..] {
            [Node::Read(term)] => Some(term),
            _ => None,
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.nodes.iter().filter_map(|node| node.as_term())
    }
}
