//! The values of a checked brain's keys, in a form that can be compared with another brain's.
//!
//! Two brains number things differently, so references go by name. Text would hide a changed
//! constant, so expressions go by what they compute.

use super::{Key, Referent, Type};
use crate::curve::{Curve, Range};
use crate::definition::{
    Action, Combine, Consideration, Definition, Exit, Hold, Kind, Measure, Need, Sight, Step, Time,
    Variable,
};
use crate::expr::{Expr, Node};
use crate::grid::Grid;
use crate::time::Nanos;

#[derive(PartialEq)]
pub struct Entry<'a> {
    pub key: &'a str,
    /// A change shows only once an action has run, with several targets or agents, or where a value is left unset.
    pub is_unseen: bool,
    pub value: Checked<'a>,
}

#[derive(PartialEq)]
pub enum Checked<'a> {
    Absent,
    Number(f64),
    Name(&'a str),
    Expression(ScopedExpr<'a>),
    Consideration(ScopedExpr<'a>, ScopedCurve<'a>),
    List(Vec<Self>),
    Table(Vec<Entry<'a>>),
    /// A table whose keys are the designer's own names, in file order.
    Named(Vec<(&'a str, Self)>),
}

/// What the numbers in a checked value refer to.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    brain: &'a Definition,
    /// The kind whose fields expressions read.
    kind: Option<usize>,
    /// Whether a whole number is a count, or the place of something that the key names.
    referent: Option<Referent>,
}

pub struct ScopedExpr<'a>(pub &'a Expr, Scope<'a>);

pub struct ScopedCurve<'a>(&'a Consideration, &'a Curve);

/// `declare!` implements this for the struct that a table is read into.
pub(super) trait ToEntries {
    fn to_entries<'a>(&'a self, scope: Scope<'a>) -> Vec<Entry<'a>>;
}

pub(super) trait ToChecked {
    fn to_checked<'a>(&'a self, scope: Scope<'a>) -> Checked<'a>;
}

impl Definition {
    /// Every key that a choice may depend on, laid out as in the file.
    pub fn checked_keys(&self) -> Checked<'_> {
        let Self {
            inputs,
            groups,
            kinds,
            actions,
            // `[decide]` has these.
            interval: _,
            variety: _,
            top: _,
            // Curves are compared where they are used.
            curves: _,
            name: _,
            expectations: _,
            meta: _,
        } = self;
        let scope = Scope::new(self);
        let switches = (groups.iter()).map(|group| (&*group.name, group.enabled.to_checked(scope)));
        let sections = [
            ("decide", Checked::Table(self.to_entries(scope))),
            ("inputs", inputs.to_checked(scope)),
            ("groups", Checked::Named(switches.collect())),
            ("targets", kinds.to_checked(scope)),
            ("actions", actions.to_checked(scope)),
        ];
        let entry = |(key, value)| Entry {
            key,
            is_unseen: false,
            value,
        };
        Checked::Table(sections.map(entry).into())
    }
}

impl Action {
    /// The expressions outside its considerations, each with its key.
    pub fn keyed_expressions<'a>(
        &'a self,
        brain: &'a Definition,
    ) -> impl Iterator<Item = (&'a str, &'a Expr)> {
        let entries = self.to_entries(Scope::new(brain)).into_iter();
        entries.filter_map(|entry| match entry.value {
            Checked::Expression(ScopedExpr(expression, _)) => Some((entry.key, expression)),
            _ => None,
        })
    }
}

impl<'a> Scope<'a> {
    fn new(brain: &'a Definition) -> Self {
        Self {
            brain,
            kind: None,
            referent: None,
        }
    }

    pub(super) fn entry(
        mut self,
        key: &Key,
        is_unseen: bool,
        value: &'a impl ToChecked,
    ) -> Entry<'a> {
        self.referent = match key.value {
            Type::Reference(referent) | Type::References(referent) => Some(referent),
            _ => None,
        };
        Entry {
            key: key.name,
            is_unseen,
            value: value.to_checked(self),
        }
    }

    fn name(self, referent: Referent, place: usize) -> &'a str {
        match referent {
            Referent::Action => &self.brain.actions[place].name,
            Referent::Curve => self.brain.curves[place].name.as_deref().unwrap_or_default(),
            Referent::Group => &self.brain.groups[place].name,
            Referent::Kind => &self.brain.kinds[place].name,
        }
    }
}

macro_rules! to_checked {
    ($($type:ty: |$value:pat_param, $scope:pat_param| $checked:expr;)+) => {$(
        impl ToChecked for $type {
            fn to_checked<'a>(&'a self, $scope: Scope<'a>) -> Checked<'a> {
                let $value = self;
                $checked
            }
        }
    )+};
}

to_checked! {
    bool: |&flag, _| Checked::Number(flag.into());
    f32: |&number, _| Checked::Number(number.into());
    u32: |&count, _| Checked::Number(count.into());
    Nanos: |&time, _| Checked::Number(time as f64);
    Combine: |&combine, _| Checked::Number((combine as u8).into());
    String: |name, _| Checked::Name(name);
    Expr: |expression, scope| Checked::Expression(ScopedExpr(expression, scope));
    Range: |range, scope| Checked::List(vec![range.low.to_checked(scope), range.high.to_checked(scope)]);
    Hold: |hold, scope| match hold {
        Hold::Never => Checked::Absent,
        Hold::For(time) => time.to_checked(scope),
        Hold::Always => Checked::Number(f64::INFINITY),
    };
    usize: |&number, scope| match scope.referent {
        Some(referent) => Checked::Name(scope.name(referent, number)),
        None => Checked::Number(number as f64),
    };
    Vec<usize>: |places, scope| {
        let referent = scope.referent.expect("a list of places is declared as `References`");
        let mut names = Vec::from_iter(places.iter().map(|&place| scope.name(referent, place)));
        names.sort_unstable();
        Checked::List(names.into_iter().map(Checked::Name).collect())
    };
    Vec<String>: |names, _| Checked::List(names.iter().map(|name| Checked::Name(name)).collect());
    Vec<Step>: |steps, scope| Checked::List(steps.iter().map(|step| Checked::Table(step.to_entries(scope))).collect());
    Time: |time, scope| match time {
        Time::Fixed(time) => time.to_checked(scope),
        Time::Computed(expression) => expression.to_checked(scope),
    };
    Exit: |exit, scope| Checked::Table(exit.to_entries(scope));
    Vec<Need>: |needs, scope| named(needs, |need| (&need.label, scope));
    Vec<Variable>: |variables, scope| named(variables, |variable| (&variable.name, scope));
    Vec<Kind>: |kinds, scope| named(kinds, |kind| (&kind.name, Scope { kind: kinds.element_offset(kind), ..scope }));
    Sight: |sight, scope| Checked::Table(sight.to_entries(scope));
    Grid: |grid, scope| Checked::List(vec![grid.spacing.to_checked(scope), Checked::Name(grid.plane())]);
    Measure: |measure, scope| {
        let scope = Scope { kind: Some(measure.over), ..scope };
        Checked::List(vec![
            measure.over.to_checked(scope),
            measure.within.to_checked(scope),
            measure.condition.to_checked(scope),
            Checked::Number((measure.aggregate as u8).into()),
            measure.term.to_checked(scope),
        ])
    };
    Vec<Action>: |actions, scope| named(actions, |action| (&action.name, Scope { kind: action.kind, ..scope }));
    Vec<Consideration>: |considerations, scope| Checked::Named(Vec::from_iter(considerations.iter().map(|each| {
        let curve = ScopedCurve(each, &scope.brain.curves[each.curve]);
        (&*each.label, Checked::Consideration(ScopedExpr(&each.input, scope), curve))
    })));
}

impl<T: ToChecked> ToChecked for Option<T> {
    fn to_checked<'a>(&'a self, scope: Scope<'a>) -> Checked<'a> {
        (self.as_ref()).map_or(Checked::Absent, |value| value.to_checked(scope))
    }
}

fn named<'a, T: ToEntries>(
    tables: &'a [T],
    name_and_scope: impl Fn(&'a T) -> (&'a str, Scope<'a>),
) -> Checked<'a> {
    Checked::Named(Vec::from_iter(tables.iter().map(|table| {
        let (name, scope) = name_and_scope(table);
        (name, Checked::Table(table.to_entries(scope)))
    })))
}

impl PartialEq for ScopedExpr<'_> {
    fn eq(&self, other: &Self) -> bool {
        let spelling =
            |Self(_, scope): &Self, term| scope.brain.spelling_for_kind(scope.kind, term);
        let are_alike = |nodes| match nodes {
            (&Node::Read(ours), &Node::Read(theirs)) => {
                spelling(self, ours) == spelling(other, theirs)
            }
            (
                &Node::Curve { curve, operand },
                &Node::Curve {
                    curve: their_curve,
                    operand: their_operand,
                },
            ) => {
                let ours = &self.1.brain.curves[curve];
                let theirs = &other.1.brain.curves[their_curve];
                operand == their_operand
                    && ours.range == theirs.range
                    && are_drawn_alike(ours, theirs)
            }
            (ours, theirs) => ours == theirs,
        };
        let [ours, theirs] = [&self.0.nodes, &other.0.nodes];
        ours.len() == theirs.len() && ours.iter().zip(theirs).all(are_alike)
    }
}

impl PartialEq for ScopedCurve<'_> {
    fn eq(&self, Self(theirs, their_curve): &Self) -> bool {
        let Self(ours, our_curve) = self;
        (ours.range, ours.finish) == (theirs.range, theirs.finish)
            && are_drawn_alike(our_curve, their_curve)
    }
}

fn are_drawn_alike(ours: &Curve, theirs: &Curve) -> bool {
    ours.shape == theirs.shape && ours.finish == theirs.finish
}
