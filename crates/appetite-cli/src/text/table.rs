//! Columns that line up, whatever script their text is in.

use super::{DIM, printable};
use anstyle::Style;
use std::fmt;
use unicode_width::UnicodeWidthStr;

#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<Cell>>,
}

/// Text that is safe to show, with its look.
#[derive(Clone, Default)]
pub struct Cell {
    text: String,
    style: Style,
    right: bool,
}

impl Cell {
    pub fn left(text: impl AsRef<str>) -> Self {
        Self {
            text: printable(text.as_ref()),
            ..Self::default()
        }
    }

    pub fn right(text: impl AsRef<str>) -> Self {
        Self {
            right: true,
            ..Self::left(text)
        }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = Cell>) -> Self {
        let mut table = Self::default();
        table.row(headings.into_iter().map(|heading| heading.styled(DIM)));
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }

    fn widths(&self) -> Vec<usize> {
        let mut widths = Vec::new();
        for row in &self.rows {
            widths.resize(widths.len().max(row.len()), 0);
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.text.width().max(*width);
            }
        }
        widths
    }
}

/// Each row is indented and ends its line. A column with no text takes no room.
impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const GAP: usize = 2;
        let widths = self.widths();
        for row in &self.rows {
            // Spaces wait for text to follow them, so that no line ends in any.
            let mut owed = 0;
            for (Cell { text, style, right }, &width) in row.iter().zip(&widths) {
                let slack = width - text.width();
                let (before, after) = if *right { (slack, 0) } else { (0, slack) };
                owed += before + if width > 0 { GAP } else { 0 };
                if !text.is_empty() {
                    let spaces = " ".repeat(std::mem::take(&mut owed));
                    write!(formatter, "{spaces}{style}{text}{style:#}")?;
                }
                owed += after;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}
