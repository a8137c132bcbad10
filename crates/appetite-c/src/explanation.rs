//! Why an agent chooses as it does.

use crate::explain_senses::ExplainedSenses;
use crate::id_or_none;
use crate::raw::{Answer, Texts, need, nth};
use crate::status::{Status, guard};
use std::ffi::c_char;

/// One choice, with every option and every value behind it.
pub struct Explanation {
    whole: ExplanationInfo,
    options: Vec<(ExplainedOption, Vec<ExplainedConsideration>)>,
    pub(crate) senses: ExplainedSenses,
    _texts: Texts,
}

/// An explanation as a whole.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExplanationInfo {
    pub size: u32,
    /// Why the winner won, in a sentence.
    pub summary: *const c_char,
    /// That, and a line for each option.
    pub text: *const c_char,
    /// As `appetite decide --json` prints it.
    pub json: *const c_char,
    /// What is chosen, or NULL.
    pub action: *const c_char,
    /// Or APPETITE_NONE.
    pub target: u64,
    pub score: f32,
    pub option_count: usize,
}

/// One option. A number that it has no value for is NaN.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExplainedOption {
    pub size: u32,
    pub action: *const c_char,
    /// The kind of target that the action takes, or NULL.
    pub kind: *const c_char,
    /// Or APPETITE_NONE.
    pub target: u64,
    /// Without commitment or luck.
    pub score: f32,
    /// With them, and infinite if it is held.
    pub competes: f32,
    pub priority: f32,
    pub weight: f32,
    /// The share of draws that it would win, if `variety` has it in the pool.
    pub chance: f32,
    pub is_chosen: bool,
    pub is_running: bool,
    pub is_held: bool,
    /// What keeps it from being chosen, as a word such as "cooldown", or NULL.
    pub blocked: *const c_char,
    /// The same in a sentence, or NULL.
    pub because: *const c_char,
    pub consideration_count: usize,
}

/// What one consideration saw, and made of it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ExplainedConsideration {
    pub size: u32,
    pub label: *const c_char,
    /// In the game's units.
    pub value: f32,
    /// That value within its range, from 0 to 1.
    pub x: f32,
    pub score: f32,
}

impl Explanation {
    pub(crate) fn new(explanation: &appetite::Explanation) -> Self {
        let mut texts = Texts::default();
        let size = 0;
        let choice = explanation.choice.as_ref();
        let number = |number: Option<f32>| number.unwrap_or(f32::NAN);
        let options = Vec::from_iter(explanation.options.iter().map(|it| {
            let option = ExplainedOption {
                size,
                action: texts.keep(&it.action),
                kind: texts.keep_any(it.kind.as_deref()),
                target: id_or_none(it.target),
                score: number(it.score),
                competes: number(it.competes),
                priority: number(it.priority),
                weight: number(it.weight),
                chance: number(it.chance),
                is_chosen: explanation.is_chosen(it),
                is_running: it.running,
                is_held: it.held,
                blocked: texts.keep_any(it.blocked.map(|blocked| blocked.name())),
                because: texts.keep_any(it.because.as_deref()),
                consideration_count: it.considerations.len(),
            };
            let considerations = it.considerations.iter();
            (
                option,
                considerations
                    .map(|it| ExplainedConsideration {
                        size,
                        label: texts.keep(&it.label),
                        value: it.value,
                        x: it.x,
                        score: it.score,
                    })
                    .collect(),
            )
        }));
        let whole = ExplanationInfo {
            size,
            summary: texts.keep(&explanation.summary),
            text: texts.keep(&explanation.to_string()),
            json: texts.keep(&explanation.to_json()),
            action: texts.keep_any(choice.map(|choice| &*choice.action)),
            target: id_or_none(choice.and_then(|choice| choice.target)),
            score: number(choice.map(|choice| choice.score)),
            option_count: options.len(),
        };
        Self {
            whole,
            options,
            senses: ExplainedSenses::new(explanation, &mut texts),
            _texts: texts,
        }
    }
}

/// What is chosen, and why. The texts in this and the following last as long as the explanation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_explanation_info(
    explanation: Option<&Explanation>,
    info: *mut ExplanationInfo,
) -> Status {
    guard(|| unsafe { Answer::new(info, "info") }?.give(need(explanation, "explanation")?.whole))
}

/// One of its options: in file order, and then by target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_explanation_option(
    explanation: Option<&Explanation>,
    option: usize,
    info: *mut ExplainedOption,
) -> Status {
    guard(|| {
        unsafe { Answer::new(info, "info") }?
            .give(nth(&need(explanation, "explanation")?.options, option, "option")?.0)
    })
}

/// One consideration of one of its options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_explanation_consideration(
    explanation: Option<&Explanation>,
    option: usize,
    consideration: usize,
    info: *mut ExplainedConsideration,
) -> Status {
    guard(|| {
        let (_, considerations) =
            nth(&need(explanation, "explanation")?.options, option, "option")?;
        unsafe { Answer::new(info, "info") }?.give(*nth(
            considerations,
            consideration,
            "consideration",
        )?)
    })
}

/// Frees an explanation, and its texts with it.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_explanation_free(explanation: Option<Box<Explanation>>) {
    drop(explanation);
}
