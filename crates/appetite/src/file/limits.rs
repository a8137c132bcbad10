//! How large a brain may be. The limits on one expression are with its parser.

/// The size of a file together with all that it includes.
pub(super) const MEBIBYTES: usize = 4;
pub(super) const INCLUDE_DEPTH: usize = 16;
pub(super) const INCLUDES: usize = 256;
/// The depth of tables and lists within one another.
pub(super) const NESTING: usize = 64;

/// The most inputs, and likewise constants, curves, groups, target kinds and actions.
pub(super) const DECLARATIONS: usize = 1024;
pub(super) const CONSIDERATIONS: usize = 64;
pub(crate) const STEPS: usize = 256;
pub(crate) const NEEDS: usize = 64;
/// Of one need.
pub(crate) const PICKS: usize = 64;
pub(super) const FIELDS: usize = 256;
/// The named values of one input or field.
pub(super) const VALUES: usize = 256;
/// The named targets of one kind, in an expectation.
pub(super) const NAMED_TARGETS: usize = 64;
/// A formula is compiled anew at each use, so a small file could otherwise make a huge program.
pub(super) const FORMULA_NODES: usize = 1_000_000;

/// Further mistakes are only counted.
pub(super) const MISTAKES: usize = 50;
