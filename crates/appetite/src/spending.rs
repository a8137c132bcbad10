//! Which ends of a run are a use of its action. `cooldown` and `since` count from the last one.

use crate::definition::Action;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spending {
    pub steps: usize,
    /// The first step that has `spends = true`.
    pub from: Option<u8>,
}

impl Spending {
    pub fn of(action: &Action) -> Self {
        let from = action.steps.iter().position(|step| step.spends);
        Self {
            steps: action.steps.len(),
            from: from.map(|step| step as u8),
        }
    }

    /// Whether an end at this step is a use. A run is `fruitless` if it failed, or only changed target.
    #[inline]
    pub fn is_use(self, step: u8, fruitless: bool) -> bool {
        match self.from {
            Some(from) => step >= from,
            None => !fruitless && usize::from(step) + 1 >= self.steps,
        }
    }
}
