//! What the parts of the window share, and what they ask of the whole.

use super::theme::Palette;
use crate::source::Source;
use crate::tuning::Goal;
use crate::workspace::{Change, Diagnostic, Path};
use appetite::TargetId;
use appetite_analysis::Case;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    World,
    Brain,
    Timeline,
    Expectations,
}

impl View {
    pub fn shows_run(self) -> bool {
        matches!(self, Self::World | Self::Timeline)
    }
}

/// What the parts of one frame have in common.
pub struct Shared<'a> {
    pub palette: &'a Palette,
    /// The edited brain's errors and warnings.
    pub diagnostics: &'a [Diagnostic],
    pub focus: Option<&'a Focus>,
    pub requests: &'a mut Vec<Request>,
}

/// What the user has asked for, which is carried out once the frame is drawn. Each `usize` is a draft.
pub enum Request {
    AskToOpen,
    AskToCopy,
    AskForNewBrain,
    /// For what the edited brain declares at this path.
    AskToRename(Path),
    MakeWorld,
    Open(Source),
    Save,
    Revert,
    Warn(&'static str),
    Undo,
    Redo,
    Pick(usize),
    Edit(usize, Focus),
    /// Shows the row of a key in the inspector.
    Reveal(Path),
    /// Shows all the expectations of the edited brain.
    Overview,
    Change(Vec<Change>),
    /// Adds an expectation with nothing in it yet, and shows it.
    AddExpectation,
    /// Replaces the run's brain of this name with the edited draft.
    Assign(String),
    Expect(usize, Case, Wanted),
    Study(usize, Case),
    ChangeScenario(Change),
    /// Changes only what the scenario expects.
    ChangeOutcomes(Vec<Change>),
    /// Restarts the world with this seed, and shows it.
    Watch(u64),
    Tune(Goal),
    ShowTuning,
    /// Ends the search early, with the best that it has.
    StopTuning,
    ApplyTuning,
    /// Cancels the search, or drops its proposal.
    EndTuning,
}

/// What the brain should choose in a situation.
pub enum Wanted {
    AsItIs,
    /// An action, on this target or else on any.
    Option(String, Option<TargetId>),
}

/// What is open on the page of actions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    pub action: Option<String>,
    pub consideration: Option<String>,
}

impl Focus {
    pub fn action(action: &str) -> Self {
        Self {
            action: Some(action.into()),
            consideration: None,
        }
    }

    pub fn consideration(action: &str, label: &str) -> Self {
        Self {
            consideration: Some(label.into()),
            ..Self::action(action)
        }
    }
}
