//! What actions can name: inputs, constants, curves, groups and target kinds.

use std::cell::Cell;

use super::curves::{self, NamedCurve};
use super::variables::variable;
use super::{Named, Record, Section, Setting};
use crate::curve::Shape;
use crate::definition::{Group, Kind, Variable};
use crate::file::{Code, Report, limits};
use crate::keys;

pub(super) struct Declared<'a> {
    pub inputs: Named<'a, Variable>,
    pub constants: Named<'a, f32>,
    pub curves: Named<'a, NamedCurve>,
    pub groups: Named<'a, Group>,
    pub kinds: Named<'a, DeclaredKind<'a>>,
    formula_nodes: Cell<usize>,
}

pub(super) struct DeclaredKind<'a> {
    pub kind: Kind,
    pub fields: Named<'a, Variable>,
    pub lacks_within: bool,
}

impl<'a> Declared<'a> {
    pub fn read(brain: &Record<'a>, report: &Report) -> Self {
        let mut declared = Self {
            inputs: Named::read(brain, Section::INPUTS, |it| variable(it, keys::INPUT)),
            constants: Named::read(brain, Section::CONSTANTS, |it| it.number().unwrap_or(0.0)),
            curves: Named::empty(Section::CURVES),
            groups: Named::read(brain, Section::GROUPS, group),
            kinds: Named::read(brain, Section::KINDS, kind),
            formula_nodes: Cell::new(0),
        };
        // Last, since a formula may use the constants.
        declared.curves = curves::named(brain, &declared);
        declared.constants.refuse_names_of(&declared.inputs, report);
        declared.kinds.refuse_names_of(&declared.inputs, report);
        declared.kinds.refuse_names_of(&declared.constants, report);
        declared
    }

    /// Counts one use of a shape toward the limit on formulas.
    pub fn count_use(&self, shape: &Shape, user: Setting) {
        let Shape::Formula(formula) = shape else {
            return;
        };
        let most = limits::FORMULA_NODES;
        let before = self.formula_nodes.get();
        self.formula_nodes
            .set(before.saturating_add(formula.nodes.len()));
        if before <= most && self.formula_nodes.get() > most {
            let message =
                format!("formulas may come to at most {most} operations over all their uses");
            let help = "shorten the formulas, use them less often, or draw them with `points`";
            user.refuse::<()>(Code::Limit, message, help);
        }
    }
}

fn group(setting: Setting) -> Group {
    Group {
        name: setting.key.to_owned(),
        enabled: setting.flag().unwrap_or(true),
    }
}

fn kind(setting: Setting<'_>) -> DeclaredKind<'_> {
    let record = Record::new(setting, keys::KIND, "[targets.food]");
    let fields = Named::read(&record, Section::FIELDS, |it| variable(it, keys::FIELD));
    let kind = Kind {
        name: setting.key.to_owned(),
        fields: fields.items.clone(),
        capacity: record.optional("capacity"),
        within: record.optional("within"),
        nearest: record.optional("nearest"),
        agents: record.value("agents"),
        meta: record.optional("meta"),
    };
    DeclaredKind {
        kind,
        fields,
        lacks_within: record.lacks("within"),
    }
}
