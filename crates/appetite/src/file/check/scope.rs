//! Checks expressions: what a name means depends on where the expression stands.

use std::ops::Range;

use super::Setting;
use super::declared::{Declared, DeclaredKind};
use crate::definition::Variable;
use crate::expr::parse::{FUNCTIONS, Names, parse};
use crate::expr::token::is_identifier;
use crate::expr::{Expr, Node, Percept, Term};
use crate::file::{Code, Place, Table, Value, quoted};

pub(crate) const BUILT_IN: [(&str, Term); 6] = [
    ("distance", Term::Distance),
    ("running", Term::Running),
    ("elapsed", Term::Elapsed),
    ("since", Term::Since),
    ("since_target", Term::SinceTarget),
    ("claimants", Term::Claimants),
];

#[derive(Clone, Copy)]
pub(super) enum Context<'a> {
    Formula,
    /// The `where` of an expectation.
    Region,
    Untargeted,
    Targeted(&'a DeclaredKind<'a>),
    /// An action whose `target` has a mistake, so that nothing can be said about its fields.
    BadTarget,
}

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub declared: &'a Declared<'a>,
    pub context: Context<'a>,
    /// In a need's `when`: its label, and its kind unless that has a mistake.
    pub need: Option<(&'a str, Option<usize>)>,
    /// In a step with `to`, which has a `distance` even if its action has no target.
    pub has_place: bool,
    pub usage: Usage,
}

/// What an expression is for, which limits what it can read.
#[derive(Clone, Copy)]
pub(super) enum Usage {
    Choice,
    Time,
    SightRange,
    /// The `when` or the `notice` of a `sight`.
    Sight,
    Hearing,
    Measure,
}

impl Usage {
    /// What such an expression is called, and what it reads. `variable` is the input or field of the term.
    fn objection(
        self,
        term: Term,
        variable: Option<&Variable>,
    ) -> Option<(&'static str, &'static str)> {
        let is_plain = variable.is_some_and(Variable::is_plain);
        let is_given = variable.is_some_and(|it| it.measure.is_none());
        let is_input = matches!(term, Term::Input(_));
        let (is_allowed, fault, help) = match self {
            Self::Choice => return None,
            Self::Time => (
                is_plain || term == Term::Distance,
                "cannot be read in a time",
                "a time reads only constants, `distance`, and inputs and fields that are neither lazy nor measured",
            ),
            Self::SightRange => (
                is_plain && is_input,
                "cannot be read in the `range` of `sight`",
                "it reads only constants, and inputs that are neither lazy nor measured: test the rest in `when`",
            ),
            Self::Sight => (
                is_given || matches!(term, Term::Distance | Term::Percept(Percept::Ahead)),
                "cannot be read in `sight`",
                "it reads only constants, `distance`, `ahead`, and inputs and fields that are not measured",
            ),
            Self::Hearing => (
                is_plain || is_given && !is_input,
                "cannot be read in `hearing`",
                "it reads only constants, fields that are not measured, and inputs that are neither lazy nor measured",
            ),
            Self::Measure => (
                is_plain || matches!(term, Term::Distance | Term::Percept(_)),
                "cannot be read in a measure",
                "a measure reads only constants, `distance`, `ahead`, a memory's values, and inputs and fields that are neither lazy nor measured",
            ),
        };
        (!is_allowed).then_some((fault, help))
    }
}

impl<'a> Scope<'a> {
    pub fn new(declared: &'a Declared<'a>, context: Context<'a>) -> Self {
        Self {
            declared,
            context,
            need: None,
            has_place: false,
            usage: Usage::Choice,
        }
    }

    pub fn of(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    pub fn kind(self) -> Option<&'a DeclaredKind<'a>> {
        match self.context {
            Context::Targeted(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn expression(self, setting: Setting) -> Option<Expr> {
        let text = match setting.value {
            Value::Text(text) => text,
            Value::Bool(flag) => return Some(Expr::number(f32::from(*flag))),
            Value::Integer(_) | Value::Float(_) => return setting.number().map(Expr::number),
            _ => return setting.wrong_type("an expression", "\"hunger > 50 and not running\""),
        };
        let lookup = Lookup {
            scope: self,
            setting,
            is_label: false,
        };
        let expression = parse(text, &lookup).map_err(|malformed| {
            let code = if malformed.past_limit {
                Code::Limit
            } else {
                Code::BadExpression
            };
            let place = setting.place_within(malformed.span);
            setting
                .report
                .add(code, place, malformed.message, malformed.help);
        });
        for node in expression.iter().flat_map(|expression| &expression.nodes) {
            if let Node::Curve { curve, .. } = *node {
                self.declared
                    .count_use(&self.declared.curves.items[curve].curve.shape, setting);
            }
        }
        expression.ok()
    }

    /// What a consideration with no `input` reads: the value that its label names.
    pub fn label(self, setting: Setting) -> Option<Expr> {
        let lookup = Lookup {
            scope: self,
            setting,
            is_label: true,
        };
        let label = setting.key;
        let span = 0..setting.key.len();
        let node = match label.strip_prefix("target.") {
            Some(field) if is_identifier(field) => lookup.field(field, span.clone())?,
            _ => lookup.value(label, span.clone())?,
        };
        if let Some([first, ..]) = node.as_term().map(|term| lookup.values(term)) {
            let message = format!("{} has named values, and is not a number", quoted(label));
            let help = format!("test it, as in `input = \"{label}.{first}\"`");
            return setting.refuse_key(Code::BadExpression, message, help);
        }
        Some(Expr {
            text: label.to_owned(),
            nodes: vec![node],
            spans: vec![span],
        })
    }
}

/// The names of one expression.
struct Lookup<'a> {
    scope: Scope<'a>,
    setting: Setting<'a>,
    /// The name is the setting's key, and not in its value.
    is_label: bool,
}

impl Names for Lookup<'_> {
    fn value(&self, name: &str, span: Range<usize>) -> Option<Node> {
        let Scope {
            declared, context, ..
        } = self.scope;
        let built_in = BUILT_IN.iter().find(|(known, _)| *known == name);
        let term = if matches!(context, Context::Formula) && name == "x" {
            Term::X
        } else if let Some(value) = declared.constants.get(name).filter(|_| !self.is_label) {
            return Some(Node::Number(*value));
        } else if let Some(input) = declared.inputs.place(name) {
            Term::Input(input)
        } else if let Some((_, term)) = built_in {
            *term
        } else if let Some(percept) = Percept::named(name) {
            Term::Percept(percept)
        } else {
            self.unknown_value(name, span);
            return None;
        };
        self.allow(term, name, span).then_some(Node::Read(term))
    }

    fn field(&self, name: &str, span: Range<usize>) -> Option<Node> {
        let Some(kind) = self.scope.kind() else {
            self.allow(Term::Field(0), &format!("target.{name}"), span);
            return None;
        };
        let place = self.place(span.clone());
        let report = self.setting.report;
        if name == "distance" && kind.fields.place(name).is_none() {
            let help = "write `distance` alone";
            report.add(Code::UnknownName, place, "`distance` is not a field", help);
            return None;
        }
        let term = Term::Field(kind.fields.find_at(name, place, report)?);
        let spelling = format!("target.{name}");
        self.allow(term, &spelling, span)
            .then_some(Node::Read(term))
    }

    fn has_fields(&self, owner: &str) -> bool {
        self.scope.need.is_some_and(|(label, _)| label == owner)
    }

    fn field_of_need(&self, name: &str, span: Range<usize>) -> Option<Node> {
        let kind = self.scope.need?.1?;
        let fields = &self.scope.declared.kinds.items[kind].fields;
        let field = fields.find_at(name, self.place(span), self.setting.report)?;
        Some(Node::Read(Term::Pick {
            kind: kind as u16,
            field: field as u16,
        }))
    }

    fn has_values(&self, name: &str) -> bool {
        let inputs = &self.scope.declared.inputs;
        inputs
            .place(name)
            .is_some_and(|input| !inputs.items[input].values.is_empty())
    }

    fn values(&self, term: Term) -> &[String] {
        self.variable(term).map_or(&[], |variable| &variable.values)
    }

    fn unknown_named_value(&self, term: Term, name: &str, span: Range<usize>) {
        let known = self.values(term).iter().map(String::as_str);
        let help = self
            .setting
            .report
            .help_for_unknown(name, known, "add it to `values`");
        self.refuse(
            Code::UnknownName,
            span,
            &format!("unknown value {}", quoted(name)),
            &help,
        );
    }

    fn curve(&self, name: &str) -> Option<usize> {
        let is_formula = matches!(self.scope.context, Context::Formula);
        self.scope
            .declared
            .curves
            .place(name)
            .filter(|_| !is_formula)
    }

    fn unknown_function(&self, name: &str, span: Range<usize>) {
        let curves = &self.scope.declared.curves;
        let report = self.setting.report;
        let functions = FUNCTIONS.iter().map(|(name, _)| *name);
        let help = match (name, self.scope.context) {
            ("pow" | "POWER", _) => "write `a ^ b`".to_owned(),
            ("AND", _) => "write `a and b`".to_owned(),
            ("OR", _) => "write `a or b`".to_owned(),
            ("NOT", _) => "write `not a`".to_owned(),
            ("fmod" | "MOD", _) => "write `mod(a, b)`".to_owned(),
            ("log", _) => "the natural logarithm is `ln`".to_owned(),
            (_, Context::Formula) => {
                let advice = "a formula cannot call a named curve: spell it out";
                report.help_for_unknown(name, functions, advice)
            }
            _ if !curves.is_complete => return,
            _ => {
                let known = functions.chain(curves.names());
                report.help_for_unknown(name, known, "declare it in `curves`")
            }
        };
        let message = format!("unknown function or curve {}", quoted(name));
        self.refuse(Code::UnknownName, span, &message, &help);
    }
}

impl Lookup<'_> {
    fn variable(&self, term: Term) -> Option<&Variable> {
        let declared = self.scope.declared;
        match term {
            Term::Input(input) => Some(&declared.inputs.items[input]),
            Term::Field(field) => Some(&self.scope.kind()?.fields.items[field]),
            Term::Pick { kind, field } => {
                Some(&declared.kinds.items[usize::from(kind)].fields.items[usize::from(field)])
            }
            _ => None,
        }
    }

    fn place(&self, span: Range<usize>) -> Place {
        if self.is_label {
            self.setting.key_place
        } else {
            self.setting.place_within(span)
        }
    }

    fn refuse(&self, code: Code, span: Range<usize>, message: &str, help: &str) {
        let place = self.place(span);
        self.setting.report.add(code, place, message, help);
    }

    /// Whether the term has a value here. If not, says why.
    fn allow(&self, term: Term, name: &str, span: Range<usize>) -> bool {
        let objection = self.scope.usage.objection(term, self.variable(term));
        let (fault, help) = match (self.scope.context, term) {
            (Context::Formula, Term::X) | (Context::Region, Term::Input(_)) => return true,
            (Context::Formula, _) => (
                "cannot be read in a formula",
                "a formula reads only `x` and constants: give the consideration an `input`",
            ),
            (Context::Region, _) => (
                "cannot be read in `where`",
                "`where` reads only inputs and constants: describe a target under `given`",
            ),
            (Context::BadTarget, Term::Field(_)) => return true,
            _ if objection.is_some() => objection.unwrap_or_default(),
            (_, Term::Distance) if self.scope.has_place => return true,
            (Context::Targeted(kind), Term::Percept(percept))
                if kind.kind.range_of(percept).is_none() =>
            {
                (
                    "is a memory's, and this kind has no memories",
                    "give the kind `forget` or `sight`, or declare an input of this name",
                )
            }
            (Context::Untargeted, _) if term.needs_target() => (
                "needs a target, and this action has none",
                "add `target = \"KIND\"` to the action, or read an input that the game sets",
            ),
            _ => return true,
        };
        let message = format!("{} {fault}", quoted(name));
        self.refuse(Code::Unavailable, span, &message, help);
        false
    }

    fn unknown_value(&self, name: &str, span: Range<usize>) {
        let Declared {
            inputs, constants, ..
        } = self.scope.declared;
        if inputs.is_complete && constants.is_complete {
            let noun = if self.is_label { "input" } else { "name" };
            let message = format!("unknown {noun} {}", quoted(name));
            self.refuse(
                Code::UnknownName,
                span,
                &message,
                &self.help_for_value(name),
            );
        }
    }

    fn help_for_value(&self, name: &str) -> String {
        let declared = self.scope.declared;
        let report = self.setting.report;
        let is_field = (self.scope.kind()).is_some_and(|kind| kind.fields.place(name).is_some());
        let is_function = FUNCTIONS.iter().any(|(known, _)| *known == name);
        let values = declared
            .inputs
            .names()
            .chain(BUILT_IN.map(|(name, _)| name));
        let values = values.chain(
            Percept::ALL
                .map(Percept::name)
                .into_iter()
                .filter(|_| self.scope.kind().is_some_and(|it| it.kind.forget.is_some())),
        );
        if is_field && self.is_label {
            let label = Table::key(name);
            format!("it is a field: write `consider.{label} = {{ input = \"target.{name}\" }}`")
        } else if is_field {
            format!("it is a field of the target: write `target.{name}`")
        } else if self.is_label {
            let advice = "give the consideration an `input`, declare its label in `inputs`";
            report.help_for_unknown(name, values, advice)
        } else if is_function || self.curve(name).is_some() {
            format!("it is a function or a curve: call it, as in `{name}(…)`")
        } else if matches!(name, "True" | "TRUE" | "False" | "FALSE" | "NOT" | "Not") {
            format!("write `{}` in lower case", name.to_lowercase())
        } else if let Context::Formula = self.scope.context {
            let known = ["x"].into_iter().chain(declared.constants.names());
            report.help_for_unknown(name, known, "declare it in `constants`")
        } else {
            let known = values.chain(declared.constants.names());
            report.help_for_unknown(name, known, "declare it in `inputs` or `constants`")
        }
    }
}
