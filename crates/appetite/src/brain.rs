//! A brain: checked, immutable and shared.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::definition::Definition;
use crate::file::{BrainError, BrokenExpectations, Includes, Written};
use crate::info::{ActionInfo, GroupInfo, InputInfo, KindInfo};
use crate::meta::Meta;
use crate::score::Programs;
use crate::{hash, time};

/// What an agent can do, and how much it wants each thing.
///
/// A brain never changes, and a clone only counts a reference. Two are equal if they declare the
/// same things in the same order under the same name, wherever they came from.
///
/// ```
/// let brain = appetite::Brain::parse(
///     r#"
///     inputs.hunger = [0, 100]
///     actions.eat.consider.hunger = "rising"
///     actions.idle.weight = 0.2
///     "#,
/// )?;
/// assert!(brain.actions().map(|action| action.name()).eq(["eat", "idle"]));
/// # Ok::<(), appetite::BrainError>(())
/// ```
#[derive(Clone)]
pub struct Brain(Arc<Inner>);

struct Inner {
    written: Written,
    definition: Definition,
    broken_expectations: BrokenExpectations,
    programs: Programs,
    fingerprint: OnceLock<u64>,
}

impl Brain {
    /// A JSON Schema of the brain file, with which an editor can complete and check one.
    pub const SCHEMA: &str = include_str!("../brain.schema.json");

    pub(crate) fn new(written: Written) -> Result<Self, BrainError> {
        let (definition, broken_expectations) = written.check()?;
        Ok(Self(Arc::new(Inner {
            written,
            programs: Programs::new(&definition),
            fingerprint: OnceLock::new(),
            definition,
            broken_expectations,
        })))
    }

    /// Reads a brain file, and the files that it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, BrainError> {
        Self::new(Written::load(path.as_ref())?)
    }

    /// Reads the text of a brain that includes nothing.
    pub fn parse(text: &str) -> Result<Self, BrainError> {
        Self::new(Written::parse(text, Includes::Refused, None)?)
    }

    /// Reads a brain from text or bytes, and asks `resolve` for those of each file it includes.
    /// This serves a game whose files are packed or built in.
    ///
    /// `path` stands for the file in messages, and its stem is the brain's default name.
    /// `resolve` is given each include once, joined to the folder of the file that names it,
    /// with `/` between the parts and with `.` and `..` worked out.
    ///
    /// ```
    /// let coward = "include = '../soldier.toml'\nactions.flee.weight = 2";
    /// let brain = appetite::Brain::parse_with("ai/moods/coward.toml", coward, |path| match path {
    ///     "ai/soldier.toml" => Ok("[actions.fight]\n[actions.flee]"),
    ///     _ => Err("it is not in the pack"),
    /// })?;
    /// assert_eq!(brain.name(), "coward");
    /// # Ok::<(), appetite::BrainError>(())
    /// ```
    pub fn parse_with<T: AsRef<[u8]>, E: fmt::Display>(
        path: &str,
        contents: impl AsRef<[u8]>,
        mut resolve: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Self, BrainError> {
        let mut resolve = |path: &str| match resolve(path) {
            Ok(contents) => Ok(contents.as_ref().to_vec()),
            Err(cause) => Err(cause.to_string()),
        };
        Self::new(Written::unpack(path, contents.as_ref(), &mut resolve)?)
    }

    /// Reads text whose includes are files, relative to `folder`. With a `base`, the text is a layer over that brain.
    pub(crate) fn parse_in(
        text: &str,
        folder: &Path,
        base: Option<&Self>,
    ) -> Result<Self, BrainError> {
        let base = base.map(|base| &base.0.written);
        Self::new(Written::parse(text, Includes::Disk(folder), base)?)
    }

    /// The brain that this TOML would be if it began by including `self`.
    ///
    /// As with any include, the expectations are inherited, and the name is not.
    pub fn with_layer(&self, text: &str) -> Result<Self, BrainError> {
        let base = Some(&self.0.written);
        Self::new(Written::parse(text, Includes::Refused, base)?)
    }

    /// The same brain under another name, which must not be empty or hold a `/`.
    pub fn with_name(&self, name: &str) -> Result<Self, BrainError> {
        Self::new(self.0.written.clone().with_name(name))
    }

    /// The brain's `name`, or else its file's stem, or else `brain`.
    pub fn name(&self) -> &str {
        &self.definition().name
    }

    /// Every file that went into the brain, and so every file to watch for a reload.
    pub fn files(&self) -> &[PathBuf] {
        self.0.written.files()
    }

    /// One file with no includes and no comments, which loads as an equal brain.
    pub fn to_toml(&self) -> String {
        self.0.written.to_toml(&self.0.broken_expectations)
    }

    /// A hash that differs between brains that differ in more than their names, comments and expectations.
    pub(crate) fn fingerprint(&self) -> u64 {
        let text = || self.0.written.rules_to_toml();
        *self
            .0
            .fingerprint
            .get_or_init(|| hash::digest(text().as_bytes()))
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.0.definition
    }

    #[cfg(feature = "internals")]
    pub(crate) fn written(&self) -> &Written {
        &self.0.written
    }

    #[cfg(feature = "internals")]
    pub(crate) fn broken_expectations(&self) -> &BrokenExpectations {
        &self.0.broken_expectations
    }

    pub(crate) fn programs(&self) -> &Programs {
        &self.0.programs
    }

    /// The time between an agent's regular turns. Zero is every tick.
    pub fn interval(&self) -> Duration {
        time::to_duration(self.definition().interval)
    }

    /// What the game tells the brain, in file order.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = InputInfo<'_>> {
        self.definition().inputs.iter().map(InputInfo)
    }

    /// The input of this name.
    pub fn input(&self, name: &str) -> Option<InputInfo<'_>> {
        self.inputs().find(|input| input.name() == name)
    }

    /// Whether an agent's facing can matter: some `sight` has a cone, or something reads `ahead`.
    pub fn uses_facing(&self) -> bool {
        self.programs().senses.uses_facing
    }

    /// The kinds of target, in file order.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = KindInfo<'_>> {
        self.definition().kinds.iter().map(KindInfo)
    }

    /// The target kind of this name.
    pub fn kind(&self, name: &str) -> Option<KindInfo<'_>> {
        self.kinds().find(|kind| kind.name() == name)
    }

    /// What an agent can do, in file order.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = ActionInfo<'_>> {
        let definition = self.definition();
        let actions = definition.actions.iter();
        actions.map(|action| ActionInfo::new(action, definition))
    }

    /// The action of this name.
    pub fn action(&self, name: &str) -> Option<ActionInfo<'_>> {
        self.actions().find(|action| action.name() == name)
    }

    /// The switches over several actions, in file order.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = GroupInfo<'_>> {
        self.definition().groups.iter().map(GroupInfo)
    }

    /// The game's own notes on the whole brain.
    pub fn meta(&self) -> Option<&Meta> {
        self.definition().meta.as_ref()
    }
}

impl FromStr for Brain {
    type Err = BrainError;

    fn from_str(text: &str) -> Result<Self, BrainError> {
        Self::parse(text)
    }
}

impl PartialEq for Brain {
    fn eq(&self, other: &Self) -> bool {
        self.definition() == other.definition()
    }
}

impl fmt::Debug for Brain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let actions: Vec<_> = self.actions().map(ActionInfo::name).collect();
        formatter
            .debug_struct("Brain")
            .field("name", &self.name())
            .field("actions", &actions)
            .finish_non_exhaustive()
    }
}
