//! Plots side by side, as a picture that stands alone.

use super::plot::{Plot, QUARTERS, STRETCHES};
use appetite::internals::FileKind;
use appetite_analysis::internals::svg::{FAINT, Text, begin, is_titled, wrapped};
use std::fmt::{self, Write};
use unicode_width::UnicodeWidthStr;

const TITLE: &str = "Curves";
const IN_A_ROW: usize = 3;

// In pixels.
const WIDTH: f64 = 192.0;
const HEIGHT: f64 = 128.0;
const LEFT: f64 = 40.0;
const RIGHT: f64 = 20.0;
const BELOW: f64 = 54.0;
const LINE: f64 = 17.0;

/// The most lines of a heading.
const HEADING: usize = 4;
/// About how many letters fit across a plot.
const LETTERS: usize = 30;
const CURVE: &str = "#1f6fd0";
const GRID: &str = "#e3e6ea";

pub const PICTURE: FileKind = FileKind {
    name: "an Appetite picture of curves",
    recognizes: |head| is_titled(head, &format!("{TITLE}<")),
};

pub fn draw(plots: &[Plot]) -> String {
    let mut svg = String::new();
    write_plots(&mut svg, plots).expect("a string takes any text");
    svg
}

fn write_plots(svg: &mut String, plots: &[Plot]) -> fmt::Result {
    let headings = Vec::from_iter(plots.iter().map(heading));
    let above = 24.0 + LINE * headings.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let across = LEFT + WIDTH + RIGHT;
    let down = above + HEIGHT + BELOW;
    let width = across * plots.len().min(IN_A_ROW) as f64;
    let height = down * plots.len().div_ceil(IN_A_ROW) as f64;
    begin(svg, [width, height], TITLE)?;
    for (place, (plot, heading)) in plots.iter().zip(&headings).enumerate() {
        let x = across * (place % IN_A_ROW) as f64 + LEFT;
        let y = down * (place / IN_A_ROW) as f64 + above;
        writeln!(svg, r#"<g transform="translate({x} {y})">"#)?;
        for (line, text) in heading.iter().enumerate() {
            let y = 4.0 - LINE * (heading.len() - line) as f64;
            writeln!(svg, r#"<text y="{y}">{}</text>"#, Text(text))?;
        }
        write_axes(svg, plot)?;
        write_curve(svg, plot)?;
        writeln!(svg, "</g>")?;
    }
    writeln!(svg, "</svg>")
}

fn heading(plot: &Plot) -> Vec<String> {
    let lines = wrapped(&plot.title, WIDTH + RIGHT);
    let mut lines = Vec::from_iter(lines.iter().map(|line| fitted(line)));
    if lines.len() > HEADING {
        lines.truncate(HEADING);
        lines[HEADING - 1].push('…');
    }
    lines.extend(plot.note().map(String::from));
    lines
}

/// Cuts a line that would run into the next plot.
fn fitted(line: &str) -> String {
    let mut starts = line.char_indices().map(|(start, _)| start);
    match starts.find(|&start| line[..start].width() >= LETTERS) {
        Some(end) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}

fn write_axes(svg: &mut String, plot: &Plot) -> fmt::Result {
    let mut grid = String::new();
    writeln!(svg, r#"<g font-size="12" fill="{FAINT}">"#)?;
    for (quarter, mark) in plot.marks().enumerate() {
        let fraction = quarter as f64 / QUARTERS as f64;
        let x = fraction * WIDTH;
        let y = (1.0 - fraction) * HEIGHT;
        write!(grid, "M{x} 0V{HEIGHT}M0 {y}H{WIDTH}")?;
        if quarter % 2 == 0 {
            let value = mark.value;
            writeln!(
                svg,
                r#"<text x="{x}" y="{HEIGHT}" dy="18" text-anchor="middle">{value}</text>
<text x="-8" y="{y}" dy="4" text-anchor="end">{fraction}</text>"#
            )?;
        }
    }
    let middle = WIDTH / 2.0;
    let input = Text(&fitted(&plot.input)).to_string();
    writeln!(
        svg,
        r#"</g>
<path d="{grid}" fill="none" stroke="{GRID}"/>
<path d="M0 0V{HEIGHT}H{WIDTH}" fill="none" stroke="{FAINT}"/>
<text x="{middle}" y="{HEIGHT}" dy="38" text-anchor="middle" font-weight="600">{input}</text>"#
    )
}

/// Keeps one sample for each pixel across, and every sample beside a jump or a gap.
fn write_curve(svg: &mut String, plot: &Plot) -> fmt::Result {
    let per_pixel = STRETCHES / WIDTH as usize;
    let scores = &plot.scores;
    let mut path = String::new();
    let mut pen = 'M';
    for (sample, &score) in scores.iter().enumerate() {
        let neighbors = &scores[sample.saturating_sub(1)..=(sample + 1).min(STRETCHES)];
        let is_smooth = neighbors.iter().all(|other| (other - score).abs() < 0.01);
        if score.is_nan() {
            pen = 'M';
        } else if sample % per_pixel == 0 || !is_smooth {
            let x = sample as f64 / per_pixel as f64;
            let y = (1.0 - f64::from(score)) * HEIGHT;
            write!(path, "{pen}{x:.1},{y:.1}")?;
            pen = 'L';
        }
    }
    writeln!(
        svg,
        r#"<path d="{path}" fill="none" stroke="{CURVE}" stroke-width="2.5" stroke-linejoin="round"/>"#
    )
}
