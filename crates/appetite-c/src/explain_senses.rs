//! Why a target is not seen, and what a measure is made of.

use crate::crowd::{Crowd, Name, on};
use crate::explanation::Explanation;
use crate::raw::{Texts, need, nth, put_list, room};
use crate::sensor::{Sensor, consult};
use crate::status::{Status, guard};
use appetite::{Kind, Unseen};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

/// Whether an agent would see a shared target if it looked now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExplainedSight {
    pub kind: *const c_char,
    pub target: u64,
    /// To where the target truly is.
    pub distance: f32,
    /// NULL if it is in sight. Otherwise why not, as a word: "too_far", "outside_cone" or "when".
    pub unseen: *const c_char,
    /// The same in words. For a target in sight: how soon the agent is fully aware of it.
    pub because: *const c_char,
    /// All of this in a sentence.
    pub text: *const c_char,
}

/// A target that counts toward a measure.
#[repr(C)]
pub struct Contributor {
    pub target: u64,
    /// What the measure's `sum`, `min` or `max` gives for it.
    pub term: f32,
}

/// A measured input or field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExplainedMeasure {
    pub name: *const c_char,
    /// The kind that it is measured over.
    pub over: *const c_char,
    pub value: f32,
    /// How many targets count.
    pub count: usize,
    /// Up to three that contribute most, the greatest contribution first.
    pub contributors: *const Contributor,
    pub contributor_count: usize,
    /// All of this in a sentence.
    pub text: *const c_char,
}

/// The sights and measures of an explanation.
pub(crate) struct ExplainedSenses {
    sights: Vec<ExplainedSight>,
    inputs: Vec<Measure>,
    /// For each option.
    fields: Vec<Vec<Measure>>,
}

struct Measure {
    info: ExplainedMeasure,
    _contributors: Vec<Contributor>,
}

impl ExplainedSenses {
    pub fn new(explanation: &appetite::Explanation, texts: &mut Texts) -> Self {
        let sights = explanation.sights.iter();
        let sights = sights.map(|it| ExplainedSight::new(it, texts)).collect();
        let mut measures = |all: &[_]| all.iter().map(|it| Measure::new(it, texts)).collect();
        let options = explanation.options.iter();
        Self {
            sights,
            inputs: measures(&explanation.measures),
            fields: options.map(|it| measures(&it.measures)).collect(),
        }
    }
}

impl ExplainedSight {
    fn new(sight: &appetite::ExplainedSight, texts: &mut Texts) -> Self {
        Self {
            kind: texts.keep(&sight.kind),
            target: sight.target.get(),
            distance: sight.distance,
            unseen: texts.keep_any(sight.unseen.map(Unseen::name)),
            because: texts.keep(&sight.because),
            text: texts.keep(&sight.to_string()),
        }
    }
}

impl Measure {
    fn new(measure: &appetite::ExplainedMeasure, texts: &mut Texts) -> Self {
        let contributors = measure.contributors.iter();
        let contributors = Vec::from_iter(contributors.map(|&(target, term)| Contributor {
            target: target.get(),
            term,
        }));
        Self {
            info: ExplainedMeasure {
                name: texts.keep(&measure.name),
                over: texts.keep(&measure.over),
                value: measure.value,
                count: measure.count,
                contributors: contributors.as_ptr(),
                contributor_count: contributors.len(),
                text: texts.keep(&measure.to_string()),
            },
            _contributors: contributors,
        }
    }
}

/// Whether an agent would see a shared target if it looked now, and why not. If there is a `sensor`, it is asked for
/// the lazy values that matter. The texts last until the next call of this on the crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_explain_sight(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    id: u64,
    sensor: Sensor,
    user: *mut c_void,
    sight: Option<&mut MaybeUninit<ExplainedSight>>,
) -> Status {
    on(crowd, |it| {
        let sight = need(sight, "sight")?;
        let kind: Kind = it.handle(kind)?;
        let ask = |sense: appetite::Sense| consult(&mut it.names, sensor, user, sense);
        let found = it.crowd.agent(agent)?.explain_sight_with(kind, id, ask)?;
        it.sight_texts = Texts::default();
        sight.write(ExplainedSight::new(&found, &mut it.sight_texts));
        Ok(())
    })
}

/// Lists up to 8 of the nearest shared targets of each kind with `sight`. What this and the following point at lasts as
/// long as the explanation. Only an agent in a crowd has any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_explanation_sights(
    explanation: Option<&Explanation>,
    sights: *mut ExplainedSight,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let room = unsafe { room(sights, capacity, "sights") }?;
        let senses = &need(explanation, "explanation")?.senses;
        put_list(room, count, senses.sights.iter().copied())
    })
}

/// Lists the measured inputs, in file order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_explanation_measures(
    explanation: Option<&Explanation>,
    measures: *mut ExplainedMeasure,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let room = unsafe { room(measures, capacity, "measures") }?;
        let senses = &need(explanation, "explanation")?.senses;
        put_list(room, count, senses.inputs.iter().map(|it| it.info))
    })
}

/// Lists the measured fields that one of its options reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_explanation_option_measures(
    explanation: Option<&Explanation>,
    option: usize,
    measures: *mut ExplainedMeasure,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let room = unsafe { room(measures, capacity, "measures") }?;
        let senses = &need(explanation, "explanation")?.senses;
        let fields = nth(&senses.fields, option, "option")?;
        put_list(room, count, fields.iter().map(|it| it.info))
    })
}
