//! Plots as columns of blocks.

use super::plot::{Plot, QUARTERS, STRETCHES};
use crate::text::{self, BOLD, DIM, GOOD, printable};
use std::io::{self, Write};

const ROWS: usize = 6;
/// The columns from one mark to the next.
const SPACING: usize = 12;
const COLUMNS: usize = SPACING * QUARTERS + 1;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn show(out: &mut dyn Write, plots: &[Plot]) -> io::Result<()> {
    let mut gap = "";
    for plot in plots {
        writeln!(out, "{gap}{BOLD}{}{BOLD:#}", printable(&plot.title))?;
        show_columns(out, plot)?;
        show_axis(out, plot)?;
        if let Some(note) = plot.note() {
            writeln!(out, "  {note}")?;
        }
        gap = "\n";
    }
    Ok(())
}

fn show_columns(out: &mut dyn Write, plot: &Plot) -> io::Result<()> {
    let heights = Vec::from_iter((0..COLUMNS).map(|column| height(plot, column)));
    for row in (0..ROWS).rev() {
        let block = |height: &usize| EIGHTHS[height.saturating_sub(8 * row).min(8)];
        let blocks = String::from_iter(heights.iter().map(block));
        let blocks = blocks.trim_end();
        let axis = if row + 1 == ROWS { "1 ┤" } else { "│" };
        writeln!(out, "{DIM}{axis:>5}{DIM:#}{GOOD}{blocks}{GOOD:#}")?;
    }
    Ok(())
}

/// In eighths of a row. Any score above 0 shows, since 0 vetoes, and so does a peak narrower than a column.
fn height(plot: &Plot, column: usize) -> usize {
    let width = STRETCHES / (COLUMNS - 1);
    let middle = column * width;
    let first = middle.saturating_sub(width / 2);
    let last = (middle + width / 2).min(STRETCHES);
    let scores = &plot.scores;
    let highest = scores[first..=last].iter().copied().fold(0.0, f32::max);
    let has_peak = highest > scores[first] && highest > scores[last];
    let score = if has_peak { highest } else { scores[middle] };
    let eighths = (score * (8 * ROWS) as f32).round() as usize;
    eighths.max(usize::from(score > 0.0))
}

fn show_axis(out: &mut dyn Write, plot: &Plot) -> io::Result<()> {
    let line = format!("{:─<SPACING$}", '┬').repeat(QUARTERS);
    writeln!(out, "{DIM}  0 └{line}┬{DIM:#}")?;
    let mut values = String::new();
    let mut scores = String::new();
    for mark in plot.marks() {
        let width = SPACING.max(mark.value.len() + 1);
        values += &format!("{:width$}", mark.value);
        scores += &format!("{:width$}", text::short(mark.score));
    }
    writeln!(out, "     {values}{BOLD}{}{BOLD:#}", printable(&plot.input))?;
    writeln!(out, "{DIM}     {scores}score{DIM:#}")
}
