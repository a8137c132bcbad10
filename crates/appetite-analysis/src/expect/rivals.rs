//! Proves an expectation's `choose` and `never`, or finds every option that breaks them.

use super::{Verdict, names, spelling, undecided};
use crate::case::Case;
use crate::prover::{Answer, Effort, Question, Region};
use appetite::internals::{Definition, Expectation, ExpectedOption};
use appetite::{Brain, TargetId};

/// How many seeds are tried for one that draws the wrong action.
const SEEDS: u64 = 10_000;

/// An option that is chosen where an expectation says that it must not be, as the real scorer confirms.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rival {
    /// The action that is chosen, or can be drawn. `None` if nothing is.
    pub choice: Option<String>,
    /// Its target in the case, if it takes one.
    pub target: Option<TargetId>,
    /// The two as the expectation would spell them, such as `heal:near`; or `nothing`.
    pub option: String,
    /// The situation, in numbers as round as could be found, and without those that are at their defaults.
    pub case: Case,
    /// Whether it is drawn so seldom that no seed was found to show it, though `explain` gives its chance.
    pub is_rare: bool,
}

pub(super) fn verdict(
    brain: &Brain,
    expectation: &Expectation,
    most_rivals: usize,
    effort: &mut Effort,
    for_rivals: &mut Effort,
) -> Verdict {
    let definition = Definition::of(brain);
    if !effort.spend(definition.actions.len() + definition.kinds.len()) {
        return undecided(Vec::new());
    }
    let region = Region::expected(definition, expectation);
    let mut search = Search {
        brain,
        expectation,
        question: Question::breaks(definition, expectation),
    };
    let (case, first) = match region.search(&search.question, effort) {
        Answer::Empty | Answer::Nowhere => return Verdict::Proved,
        Answer::Unknown(hardest) => return undecided(names(&region, hardest)),
        Answer::At(case) => match search.confirm(case.clone(), effort) {
            Some(rival) => (case, rival),
            None => return undecided(Vec::new()),
        },
    };
    let mut rivals = vec![first];
    let mut has_all_rivals = false;
    while rivals.len() < most_rivals {
        let answer = region.search(&search.question, for_rivals);
        has_all_rivals = matches!(answer, Answer::Empty | Answer::Nowhere);
        let Answer::At(case) = answer else { break };
        let Some(rival) = search.confirm(case, for_rivals) else {
            break;
        };
        rivals.push(rival);
    }
    Verdict::Fails {
        case: Case {
            seed: rivals[0].case.seed,
            ..case
        },
        choice: rivals[0].choice.clone(),
        is_rare: rivals[0].is_rare,
        rivals,
        has_all_rivals,
    }
}

struct Search<'a> {
    brain: &'a Brain,
    expectation: &'a Expectation,
    /// Looks for the rivals that have not been found yet.
    question: Question,
}

impl Search<'_> {
    /// Asks the real scorer, and then looks for that rival no more. Where there is a draw, it looks for a seed that draws the rival.
    fn confirm(&mut self, case: Case, effort: &mut Effort) -> Option<Rival> {
        let definition = Definition::of(self.brain);
        let mut case = case.brief(self.brain);
        let explanation = self.brain.explain(&case).ok()?;
        let steps = explanation
            .options
            .iter()
            .map(|it| 5 + 5 * it.considerations.len());
        let steps = 100 + steps.sum::<usize>();
        if explanation.choice.is_none() {
            return std::mem::take(&mut self.question.idle).then(|| Rival {
                choice: None,
                target: None,
                option: "nothing".into(),
                case,
                is_rare: false,
            });
        }
        let chosen = explanation
            .options
            .iter()
            .filter(|it| explanation.is_chosen(it));
        let pool = explanation.options.iter().filter(|it| it.chance.is_some());
        let (action, row) = chosen.chain(pool).find_map(|row| {
            let action = definition
                .actions
                .iter()
                .position(|it| it.name == row.action)?;
            self.question
                .seeks(action, row.target)
                .then_some((action, row))
        })?;
        let mut is_rare = !explanation.is_chosen(row);
        while is_rare && case.seed < SEEDS && effort.spend(steps) {
            case.seed += 1;
            let choice = self.brain.decide(&case).ok()?;
            is_rare = choice.is_none_or(|it| it.action != row.action || it.target != row.target);
        }
        if is_rare {
            case.seed = 0;
        }

        // Only named targets make rivals of their own.
        let kind = definition.actions[action].kind;
        let targets = kind.and_then(|kind| self.expectation.targets_of(kind));
        let has_names = targets.into_iter().flatten().any(|it| it.name.is_some());
        let target = row
            .target
            .filter(|_| has_names)
            .map(|id| id.get() as usize - 1);
        let option = ExpectedOption { action, target };
        self.question.seek(option, false);
        Some(Rival {
            choice: Some(row.action.clone()),
            target: row.target,
            option: spelling(definition, self.expectation, option),
            case,
            is_rare,
        })
    }
}
