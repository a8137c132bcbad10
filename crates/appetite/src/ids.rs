//! The numbers that games use: ids that they pick, and handles that stand for names.

use std::fmt;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        ///
        /// Any `u64` but the highest, which bindings use for "none". Commands also take a plain `u64`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u64);

        impl $name {
            /// The number that the game picked.
            #[inline]
            pub const fn get(self) -> u64 {
                self.0
            }
        }

        impl From<u64> for $name {
            #[inline]
            fn from(id: u64) -> Self {
                Self(id)
            }
        }

        impl From<$name> for u64 {
            #[inline]
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids! {
    /// The game's number for one agent.
    AgentId,
    /// The game's number for one target among those of its kind.
    TargetId
}

/// In a kind with `agents = true`, an agent's id is its id as a target.
impl From<AgentId> for TargetId {
    fn from(agent: AgentId) -> Self {
        Self(agent.0)
    }
}

/// Names one step of one run of one agent, so that a late `finish` cannot hit a newer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    pub(crate) agent: AgentId,
    pub(crate) count: u64,
}

impl Ticket {
    /// Puts together a ticket that has travelled as two numbers.
    pub fn new(agent: impl Into<AgentId>, count: u64) -> Self {
        Self {
            agent: agent.into(),
            count,
        }
    }

    /// Whose ticket it is.
    #[inline]
    pub fn agent(self) -> AgentId {
        self.agent
    }

    /// Goes up by one with each of the agent's starts and steps.
    #[inline]
    pub fn count(self) -> u64 {
        self.count
    }
}

/// One of [`BrainId`], [`Input`], [`Action`], [`Step`], [`Switch`], [`Kind`] and [`Field`].
///
/// A handle stands for a name. It serves every brain of the crowd that gave it out, and never expires.
pub trait Handle: Copy + sealed::Handle {}

/// A handle, or the name that it stands for. A handle spares the look-up.
pub trait Key<H: Handle>: sealed::Key<H> {}

impl<H: Handle> Key<H> for &str {}
impl<H: Handle> Key<H> for &String {}

pub(crate) mod sealed {
    pub trait Handle {
        /// Which of the crowd's lists of names it points into.
        const LIST: usize;
        const NOUN: &str;
        fn at(index: usize) -> Self;
        fn index(self) -> usize;
    }

    pub trait Key<H> {
        fn handle_or_name(&self) -> Result<H, &str>;
    }

    impl<H> Key<H> for &str {
        fn handle_or_name(&self) -> Result<H, &str> {
            Err(self)
        }
    }

    impl<H> Key<H> for &String {
        fn handle_or_name(&self) -> Result<H, &str> {
            Err(self)
        }
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident = ($list:literal, $noun:literal)),*) => {
        pub(crate) const LISTS: usize = [$($list),*].len();
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $name(std::num::NonZeroU32);

            impl Handle for $name {}
            impl Key<Self> for $name {}

            impl sealed::Handle for $name {
                const LIST: usize = $list;
                const NOUN: &str = $noun;

                #[inline]
                fn at(index: usize) -> Self {
                    Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
                }

                #[inline]
                fn index(self) -> usize {
                    self.0.get() as usize - 1
                }
            }

            impl sealed::Key<Self> for $name {
                #[inline]
                fn handle_or_name(&self) -> Result<Self, &str> {
                    Ok(*self)
                }
            }
        )*
    };
}

handles! {
    /// The [`Handle`] of one of a crowd's brains.
    BrainId = (0, "brain"),
    /// The [`Handle`] of an input.
    Input = (1, "input"),
    /// The [`Handle`] of an action.
    Action = (2, "action"),
    /// The [`Handle`] of a step's name, whichever action it is in.
    Step = (3, "step"),
    /// The [`Handle`] of an action's or a group's switch.
    Switch = (4, "action or group"),
    /// The [`Handle`] of a target kind.
    Kind = (5, "target kind"),
    /// The [`Handle`] of a field's name, whichever kind it is in.
    Field = (6, "field"),
/// The label of a need.
Need = (7, "need")
}

/// A place in the world: `[x, y, z]`, or `[x, y]` with a z of 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position(pub(crate) [f32; 3]);

impl From<[f32; 3]> for Position {
    #[inline]
    fn from(position: [f32; 3]) -> Self {
        Self(position)
    }
}

impl From<[f32; 2]> for Position {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self([x, y, 0.0])
    }
}
