//! Who hears what is emitted or told.

use crate::crowd::agents::{Address, Table};
use crate::crowd::state::State;
use crate::crowd::targets::{Survey, distance};
use crate::definition::KEENEST_HEARING;
use crate::expr::Term;
use crate::ids::Kind;
use crate::lanes::Simd;
use crate::score::{Calculator, Value};

/// The buffers for a sound.
#[derive(Default)]
pub(crate) struct Earshot {
    /// The values that the sound gives, by column.
    pub fields: Vec<(usize, f32)>,
    /// In no order that a result may depend on.
    pub hearers: Vec<Address>,
    survey: Survey,
    values: Vec<Value>,
}

/// News of a target.
pub(crate) struct Sound {
    pub kind: Kind,
    pub id: u64,
    pub from: [f32; 3],
    pub radius: f32,
}

impl Earshot {
    /// Replaces `hearers` with the agents that a sound with the present `fields` reaches.
    pub fn find_hearers(&mut self, state: &State, sound: &Sound, simd: Simd) {
        self.hearers.clear();
        for (number, table) in state.agents.occupied_tables() {
            let (Some(listeners), Some(kind)) =
                (&table.listeners, table.binding.kind_places.get(sound.kind))
            else {
                continue;
            };
            let declared = &table.brain().kinds[kind];
            if declared.forget.is_none() || sound.radius <= 0.0 {
                continue;
            }
            let mut hearing = |row| {
                hearing(
                    state,
                    (table, row),
                    kind,
                    sound,
                    &self.fields,
                    &mut self.values,
                )
            };
            let reads_inputs = declared
                .hearing
                .terms()
                .any(|it| matches!(it, Term::Input(_)));
            let common = (!reads_inputs).then(|| hearing(0));
            self.survey.clear();
            let farthest = sound.radius * common.unwrap_or(KEENEST_HEARING);
            self.survey
                .add(simd, listeners, Some(sound.from), farthest.max(0.0), None);
            for (batch, count) in self.survey.batches() {
                for row in batch.slots[..count].iter().map(|&row| row as usize) {
                    let is_about_itself =
                        state.targets[sound.kind].of_agents && table.records[row].id == sound.id;
                    if table.turns.paused.get(row) || is_about_itself {
                        continue;
                    }
                    let hearing = common.unwrap_or_else(|| hearing(row));
                    if hearing > 0.0
                        && distance(table.positions.get(row), sound.from) <= sound.radius * hearing
                    {
                        self.hearers.push(Address::new(number, row));
                    }
                }
            }
        }
    }
}

fn hearing(
    state: &State,
    (table, row): (&Table, usize),
    kind: usize,
    sound: &Sound,
    fields: &[(usize, f32)],
    values: &mut Vec<Value>,
) -> f32 {
    let read = |term| match term {
        Term::Input(input) => Some(state.read_input(table, row, input)),
        Term::Field(field) => {
            let (store, column, declared) = state.field(table, kind, field);
            let given = fields
                .iter()
                .rfind(|it| it.0 == column.number)
                .map(|it| it.1);
            let value = given.or_else(|| {
                store
                    .shared_fields
                    .get(store.slot(sound.id)?, column.number)
            });
            Some(value.map_or(declared.default, |it| {
                declared.read(it, &store.value_lists[column.number])
            }))
        }
        _ => None,
    };
    let mut calculator = Calculator {
        brain: table.brain(),
        kernels: &table.binding.brain.programs().kernels,
        values,
    };
    let hearing = calculator
        .evaluate(&table.brain().kinds[kind].hearing, &read)
        .number;
    if hearing > KEENEST_HEARING {
        KEENEST_HEARING
    } else {
        hearing
    }
}
