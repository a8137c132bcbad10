//! What actions can name: inputs, constants, curves, groups and target kinds.

use std::cell::Cell;

use super::curves::{self, NamedCurve};
use super::variables::variable;
use super::{Named, Record, Section, Setting, senses};
use crate::curve::Shape;
use crate::definition::{Group, Kind, Variable};
use crate::expr::Expr;
use crate::file::{Code, Report, limits};
use crate::keys::{self, Keys};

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

/// The record of a kind, and that of each of its fields.
type KindRecords<'a> = (Record<'a>, Vec<Record<'a>>);

impl<'a> Declared<'a> {
    pub fn read(brain: &Record<'a>, report: &Report) -> Self {
        let (inputs, of_inputs) = variables(brain, Section::INPUTS, keys::INPUT);
        let mut of_kinds = Vec::new();
        let mut declared = Self {
            inputs,
            constants: Named::read(brain, Section::CONSTANTS, |it| it.number().unwrap_or(0.0)),
            curves: Named::empty(Section::CURVES),
            groups: Named::read(brain, Section::GROUPS, group),
            kinds: Named::read(brain, Section::KINDS, |it| kind(it, &mut of_kinds)),
            formula_nodes: Cell::new(0),
        };
        // Last, since a formula may use the constants.
        declared.curves = curves::named(brain, &declared);
        declared.constants.refuse_names_of(&declared.inputs, report);
        declared.kinds.refuse_names_of(&declared.inputs, report);
        declared.kinds.refuse_names_of(&declared.constants, report);
        declared.read_senses(&of_inputs, &of_kinds);
        declared
    }

    /// Fills in what has expressions, now that every name is known.
    fn read_senses(&mut self, of_inputs: &[Record], of_kinds: &[KindRecords]) {
        for (input, record) in of_inputs.iter().enumerate() {
            if let Some(measure) = senses::measure(record, self) {
                self.inputs.items[input].measure = Some(measure);
            }
        }
        for (place, (record, of_fields)) in of_kinds.iter().enumerate() {
            let (sight, hearing) = senses::sight_and_hearing(record, self, place);
            let kind = &mut self.kinds.items[place].kind;
            kind.sight = sight;
            kind.hearing = hearing;
            for (field, record) in of_fields.iter().enumerate() {
                if let Some(measure) = senses::measure(record, self) {
                    self.kinds.items[place].kind.fields[field].measure = Some(measure);
                }
            }
        }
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

fn variables<'a>(
    owner: &Record<'a>,
    section: Section,
    keys: Keys,
) -> (Named<'a, Variable>, Vec<Record<'a>>) {
    let mut records = Vec::new();
    let named = Named::read(owner, section, |it| {
        let (variable, record) = variable(it, keys);
        records.push(record);
        variable
    });
    (named, records)
}

fn kind<'a>(setting: Setting<'a>, records: &mut Vec<KindRecords<'a>>) -> DeclaredKind<'a> {
    let record = Record::new(setting, keys::KIND, "[targets.food]");
    let (fields, of_fields) = variables(&record, Section::FIELDS, keys::FIELD);
    let within = record.optional("within");
    let kind = Kind {
        name: setting.key.to_owned(),
        fields: fields.items.clone(),
        capacity: record.optional("capacity"),
        within,
        nearest: record.optional("nearest"),
        agents: record.value("agents"),
        sight: None,
        forget: senses::forget(&record),
        hearing: Expr::number(1.0),
        grid: senses::grid(&record),
        meta: record.optional("meta"),
    };
    let lacks_within = record.lacks("within");
    records.push((record, of_fields));
    DeclaredKind {
        kind,
        fields,
        lacks_within,
    }
}
