//! Builders for expectations.

use super::draft::{Draft, expression, flag, number, range, texts};
use super::{ExpectBuilder, Expression, GivenTargetBuilder};

impl ExpectBuilder {
    /// Gives an input one value. An input that is not given takes every value of its range.
    pub fn given(self, input: &str, value: impl Into<f64>) -> Self {
        Self(self.0.set_in("given", input, number(value)))
    }

    /// Gives an input every value from `low` to `high`.
    pub fn given_between(self, input: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self(self.0.set_in("given", input, range(low, high)))
    }

    /// Gives an input some of its named values.
    pub fn given_named(
        self,
        input: &str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self(self.0.set_in("given", input, texts(names)))
    }

    /// Says that one target of this kind is there.
    pub fn given_target(
        self,
        kind: &str,
        build: impl FnOnce(GivenTargetBuilder) -> GivenTargetBuilder,
    ) -> Self {
        let target = build(GivenTargetBuilder(Draft::default()));
        Self(self.0.set_in("given", kind, target.0.into()))
    }

    /// Adds one of several targets of a kind. `choose` and the like can then name it, as in `heal:far`.
    pub fn given_named_target(
        self,
        kind: &str,
        name: &str,
        build: impl FnOnce(GivenTargetBuilder) -> GivenTargetBuilder,
    ) -> Self {
        let target = build(GivenTargetBuilder(Draft::default()));
        Self(
            self.0
                .edit("given", |given| given.set_in(kind, name, target.0.into())),
        )
    }

    /// Says that no target of this kind is there.
    pub fn given_no_target(self, kind: &str) -> Self {
        Self(self.0.set_in("given", kind, flag(false)))
    }

    /// Sets the switch of a group.
    pub fn given_group(self, group: &str, enabled: bool) -> Self {
        Self(self.0.set_in("given", group, flag(enabled)))
    }

    /// Narrows the region by an expression over inputs. This is the file's `where`.
    pub fn only_where(self, condition: impl Into<Expression>) -> Self {
        Self(self.0.set("where", expression(condition)))
    }

    /// Gives the running action every age from `low` to `high` seconds.
    pub fn elapsed(self, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self(self.0.set("elapsed", range(low, high)))
    }

    /// Says that an action was last used from `low` to `high` seconds ago.
    pub fn since(self, action: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self(self.0.set_in("since", action, range(low, high)))
    }

    /// Says whether an action's partner and needs can be had, whatever targets there are.
    pub fn needs_met(self, action: &str, are_met: bool) -> Self {
        Self(self.0.set_in("needs_met", action, flag(are_met)))
    }

    /// An action wins in at least this share of the region.
    pub fn sometimes(self, action: &str, share: impl Into<f64>) -> Self {
        Self(self.0.set_in("sometimes", action, number(share)))
    }

    /// Nothing is chosen: `choose = []`.
    pub fn choose_nothing(self) -> Self {
        self.choose([""; 0])
    }
}

impl GivenTargetBuilder {
    /// Gives a field, `distance` or `claimants` one value.
    pub fn given(self, field: &str, value: impl Into<f64>) -> Self {
        Self(self.0.set(field, number(value)))
    }

    /// Gives a field some of its named values.
    pub fn given_named(
        self,
        field: &str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self(self.0.set(field, texts(names)))
    }

    /// Gives a field, `distance` or `claimants` every value from `low` to `high`.
    pub fn given_between(self, field: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self(self.0.set(field, range(low, high)))
    }
}
