//! Builders for actions and their steps.

use super::draft::{Draft, UNSET, number, text};
use super::{ActionBuilder, ConsiderationBuilder, ExitBuilder, NeedBuilder, StepBuilder};

macro_rules! exits {
    ($($builder:ty),*) => {$(
        impl $builder {
            /// Names the step that is performed before the action ends.
            pub fn exit(self, name: &str) -> Self {
                Self(self.0.set("exit", text(name)))
            }

            /// The same, for an exit step that has more than a name.
            pub fn exit_with(self, name: &str, build: impl FnOnce(ExitBuilder) -> ExitBuilder) -> Self {
                let exit = build(ExitBuilder(Draft::default().set("name", text(name))));
                Self(self.0.set("exit", exit.0.into()))
            }
        }
    )*};
}
exits!(ActionBuilder, StepBuilder);

impl ActionBuilder {
    /// Adds a need, or amends the one of this label.
    pub fn need(self, label: &str, build: impl FnOnce(NeedBuilder) -> NeedBuilder) -> Self {
        let change = |needs: Draft| needs.edit(label, |old| build(NeedBuilder(old)).0);
        Self(self.0.edit("needs", change))
    }

    /// In a layer, removes a need of the brain below.
    pub fn without_need(self, label: &str) -> Self {
        Self(self.0.set_in("needs", label, UNSET))
    }

    /// Adds a consideration, which reads what its label names unless given an `input`.
    pub fn consider(
        self,
        label: &str,
        build: impl FnOnce(ConsiderationBuilder) -> ConsiderationBuilder,
    ) -> Self {
        let consideration = build(ConsiderationBuilder(Draft::default()));
        Self(self.0.set_in("consider", label, consideration.0.into()))
    }

    /// Adds a step after those so far. A layer's steps replace all those of the brain below.
    pub fn step(self, name: &str) -> Self {
        Self(self.0.append("steps", text(name)))
    }

    /// Adds a step that has more than a name.
    pub fn step_with(self, name: &str, build: impl FnOnce(StepBuilder) -> StepBuilder) -> Self {
        let step = build(StepBuilder(Draft::default().set("name", text(name))));
        Self(self.0.append("steps", step.0.into()))
    }

    /// Holds the action for this long from its start: see [`Self::hold`].
    pub fn hold_for(self, seconds: impl Into<f64>) -> Self {
        Self(self.0.set("hold", number(seconds)))
    }

    /// In a layer, removes a consideration of the brain below.
    pub fn without_consideration(self, label: &str) -> Self {
        Self(self.0.set_in("consider", label, UNSET))
    }
}
