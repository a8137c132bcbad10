//! Curves as an engine holds them, in the game's units.

use super::{ImportError, ImportWarning};

/// The most curves and references to curves in one file, whether they are imported or not.
const MOST_FOUND: usize = 100_000;

/// What a reader found in a file.
#[derive(Default)]
pub struct Found {
    pub curves: Vec<Drawn>,
    /// Curves that the file mentions, but does not hold.
    pub left_out: Vec<ImportWarning>,
}

pub struct Drawn {
    pub line: usize,
    pub label: Label,
    /// `None` if the curve runs from its first key to its last.
    pub domain: Option<[f32; 2]>,
    /// In the file's order, which may not be that of their times.
    pub keys: Vec<Key>,
    /// The codes and messages of warnings about the curve.
    pub remarks: Vec<(&'static str, &'static str)>,
}

/// What the designer called a curve, in `names::words`. Either part may be empty.
#[derive(Clone, Default)]
pub struct Label {
    /// The curve's own name, or the name of the field that holds the curve.
    pub field: String,
    /// The name of the object that has the field.
    pub owner: String,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub time: f32,
    pub value: f32,
    pub arriving: Handle,
    pub leaving: Handle,
}

#[derive(Clone, Copy)]
pub struct Handle {
    /// An infinite slope makes its segment a step.
    pub slope: f32,
    /// How far the handle reaches across its segment, from 0 to 1, if not the usual third.
    pub weight: Option<f32>,
}

impl Found {
    pub fn add(&mut self, curve: Drawn) -> Result<(), ImportError> {
        self.make_room(curve.line)?;
        self.curves.push(curve);
        Ok(())
    }

    pub fn leave_out(&mut self, line: usize, message: String) -> Result<(), ImportError> {
        self.make_room(line)?;
        self.left_out.push(ImportWarning {
            code: "elsewhere",
            message,
            curve: None,
            line,
        });
        Ok(())
    }

    fn make_room(&self, line: usize) -> Result<(), ImportError> {
        if self.curves.len() + self.left_out.len() < MOST_FOUND {
            return Ok(());
        }
        let message = format!("there are more than {MOST_FOUND} curves: save some on their own");
        Err(ImportError::at(line, message))
    }
}
