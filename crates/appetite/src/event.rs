//! What a crowd tells the game.

use crate::ids::{Action, AgentId, Kind, Step, TargetId, Ticket};
use std::fmt;

/// One step of an action that an agent runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub(crate) ticket: Ticket,
    /// 0 if there is no kind.
    pub(crate) target: u64,
    pub(crate) label: Label,
}

/// The part of a run that is the same for every agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    pub action: Action,
    pub kind: Option<Kind>,
    pub step: Option<Step>,
    /// Its number among the crowd's labels, and in the lowest byte the step's index.
    pub code: u32,
}

impl Label {
    #[inline]
    pub fn step_index(self) -> u8 {
        self.code as u8
    }
}

/// An option has started, come to its next step, or ended.
///
/// ```
/// # use std::time::Duration;
/// # let mut crowd = appetite::Crowd::new(0);
/// # let brain = "inputs.hunger = [0, 100]\nactions.eat.consider.hunger = 'rising'\nactions.idle.weight = 0.2";
/// # let villager = crowd.add_brain(brain.parse()?)?;
/// # crowd.spawn(7, villager)?;
/// use appetite::{Moment, Outcome};
///
/// crowd.tick(Duration::from_millis(16))?;
/// while let Some(event) = crowd.next_event() {
///     match event.moment() {
///         // A game would begin a walk or an animation here, and finish when that is over.
///         Moment::Start | Moment::Step => assert!(crowd.finish(event.ticket(), Outcome::Done)),
///         Moment::End(reason) => println!("{} is over: {reason}", crowd.name(event.action())),
///         _ => {}
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub(crate) run: Run,
    pub(crate) moment: Moment,
    pub(crate) resumed: bool,
    pub(crate) exit: Option<Reason>,
    /// 0 for none: a chosen option has scored above its threshold, which is at least that.
    pub(crate) score: f32,
}

/// Which point of a run an [`Event`] marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moment {
    /// It starts. Exactly one `End` follows before the agent's next `Start`.
    Start,
    /// Its next step begins.
    Step,
    /// It stops.
    End(Reason),
    /// A waiting order could not start, as its target or its action is gone. It has no step, and its ticket is never current.
    Dropped,
}

/// How a step went, as the game tells [`Crowd::finish`](crate::Crowd::finish).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The next step begins. After the last, the action ends.
    Done,
    /// The action ends, and this option is barred for its `retry`.
    Failed,
}

macro_rules! reasons {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// Why an option ended.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Reason {
            $($(#[$doc])* $variant,)*
        }

        impl Reason {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The word for it in the docs and in JSON, such as `target_lost`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

reasons! {
    /// The game finished its last step, or its `until` held.
    Done = "done",
    /// The game said that it failed.
    Failed = "failed",
    /// It ran for its `timeout`.
    Timeout = "timeout",
    /// Another option won while this one was still eligible.
    Outscored = "outscored",
    /// It was no longer eligible.
    Lapsed = "lapsed",
    /// Its target is gone.
    TargetLost = "target_lost",
    /// Its switch, or that of one of its groups, is off.
    Disabled = "disabled",
    /// The game gave an order.
    Overridden = "overridden",
    /// The game cancelled it.
    Cancelled = "cancelled",
    /// The agent's new brain has no such action, or one with another target kind or other steps.
    Reloaded = "reloaded",
    /// The agent was despawned, or a save was loaded.
    Removed = "removed",
    /// Another member of its party left before the work was done.
    Abandoned = "abandoned",
}

impl Moment {
    /// The word for it in the docs and in JSON: `start`, `step`, `end` or `dropped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Step => "step",
            Self::End(_) => "end",
            Self::Dropped => "dropped",
        }
    }

    /// The reason, if it is an end.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::End(reason) => Some(reason),
            _ => None,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The questions that a run answers, and so an event about one.
macro_rules! getters {
    ($self:ident => $run:expr) => {
        /// Who runs it.
        #[inline]
        pub fn agent(&$self) -> AgentId {
            $run.ticket.agent
        }

        /// What is run.
        #[inline]
        pub fn action(&$self) -> Action {
            $run.label.action
        }

        /// The kind of its target, if the action takes one.
        #[inline]
        pub fn kind(&$self) -> Option<Kind> {
            $run.label.kind
        }

        /// Its target, if the action takes one.
        #[inline]
        pub fn target(&$self) -> Option<TargetId> {
            $run.label.kind.map(|_| TargetId($run.target))
        }

        /// The current step, if the action has steps.
        #[inline]
        pub fn step(&$self) -> Option<Step> {
            $run.label.step
        }

        /// The current step's place among the action's, from 0.
        #[inline]
        pub fn step_index(&$self) -> usize {
            $run.label.step_index().into()
        }

        /// What to give [`Crowd::finish`](crate::Crowd::finish) when this step is over.
        #[inline]
        pub fn ticket(&$self) -> Ticket {
            $run.ticket
        }
    };
}

impl Run {
    getters!(self => self);
}

impl Event {
    #[inline]
    pub(crate) fn end(run: Run, reason: Reason) -> Self {
        Self::new(run, Moment::End(reason))
    }

    #[inline]
    pub(crate) fn new(run: Run, moment: Moment) -> Self {
        Self {
            run,
            moment,
            resumed: false,
            exit: None,
            score: 0.0,
        }
    }

    /// Whether it is a start, a step or an end.
    #[inline]
    pub fn moment(&self) -> Moment {
        self.moment
    }

    getters!(self => self.run);

    /// All of the above but the moment, for the game to keep while it performs the step.
    #[inline]
    pub fn run(&self) -> Run {
        self.run
    }

    /// For a start by choice: the option's score, without commitment.
    #[inline]
    pub fn score(&self) -> Option<f32> {
        (self.score > 0.0).then_some(self.score)
    }

    /// For the beginning of an exit step, or a resumed start during one: the reason that the run will end with.
    #[inline]
    pub fn exit_reason(&self) -> Option<Reason> {
        self.exit
    }

    /// Whether this start only sets going again what was running in a loaded save.
    #[inline]
    pub fn is_resumed(&self) -> bool {
        self.resumed
    }
}

/// How many events a game's handlers should be given in one go, when this many were waiting at first.
///
/// Handlers can feed each other for ever, as by giving an order at each end. Whatever is left waits for the next delivery.
pub fn delivery_limit(waiting: usize) -> usize {
    waiting.saturating_mul(256)
}
