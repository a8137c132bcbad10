//! `appetite map`: which action wins over two inputs.

use crate::failure::Failure;
use crate::picture;
use crate::situation::Given;
use crate::text::{self, BOLD, Cell, DIM, Table, printable};
use anstyle::{Ansi256Color, Style};
use appetite::Brain;
use appetite::internals::FileKind;
use appetite_analysis::internals::svg;
use appetite_analysis::{Map, MapCell, MapError, Winner};
use std::io::{self, Write};
use std::path::PathBuf;

/// Columns and rows. A terminal's cells are twice as tall as they are wide.
const IN_A_TERMINAL: [usize; 2] = [60, 20];
const IN_A_PICTURE: [usize; 2] = [280, 200];

/// Stands for every action that is left when the letters run out.
const OTHERS: char = '#';

const PICTURE: FileKind = FileKind {
    name: "an Appetite map",
    recognizes: |head| svg::is_titled(head, "What "),
};

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite map brain.toml hunger fatigue --set threat=0.2", "what wins where, with a little danger about?"),
    ("appetite map brain.toml hunger food.distance --target food:1", "how far will it go for a meal?"),
    ("appetite map brain.toml hunger fatigue -o map.svg", "write a picture"),
]))]
pub struct Arguments {
    /// The brain's file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    brain: PathBuf,
    /// What changes from left to right: an input, or a given target's KIND[:ID].FIELD, such as food.distance or intruder.awareness
    x: String,
    /// What changes from bottom to top
    y: String,
    /// Write an SVG picture
    #[arg(short, long, value_name = "FILE.svg", value_parser = picture::path)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    given: Given,
}

pub fn map(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let brain = Brain::load(&arguments.brain)?;
    let (case, _) = arguments.given.explain(&brain)?;
    let size = match arguments.output {
        Some(_) => IN_A_PICTURE,
        None => IN_A_TERMINAL,
    };
    let map = appetite_analysis::map(&brain, [&arguments.x, &arguments.y], &case, size);
    let map = map.map_err(|error| {
        Failure::Input(match &error {
            MapError::NoTarget(kind, id) => format!("{error}: add `--target {kind}:{id}`"),
            _ => error.to_string(),
        })
    })?;
    if let Some(path) = &arguments.output {
        picture::write(&PICTURE, path, &map.to_svg(), out)?;
    } else {
        let letters = letters(&map.winners);
        show_grid(out, &map, &letters)?;
        show_legend(out, &map, &letters)?;
    }
    Ok(show_notes(out, &map)?)
}

/// A letter for each winner, from its own name where one is free, so that the map reads without color.
fn letters(winners: &[Winner]) -> Vec<char> {
    let mut letters = Vec::new();
    for winner in winners {
        letters.push(winner.action.as_ref().map_or('·', |name| {
            let own = name.chars().map(|letter| letter.to_ascii_lowercase());
            let mut choices = own.filter(char::is_ascii_lowercase).chain('a'..='z');
            choices.find(|it| !letters.contains(it)).unwrap_or(OTHERS)
        }));
    }
    letters
}

/// In the 256 colors that nearly every terminal has, with letters a shade off their ground.
fn style(winner: &Winner) -> Style {
    let ground = winner
        .color
        .map(|level| (level.saturating_sub(35) / 40).max(u8::from(level > 47)));
    let ink = ground.map(|level| match winner.is_dark() {
        true => (level + 2).min(5),
        false => level.saturating_sub(2),
    });
    let color = |[red, green, blue]: [u8; 3]| Ansi256Color(16 + 36 * red + 6 * green + blue);
    color(ink).on(color(ground))
}

fn show_grid(out: &mut dyn Write, map: &Map, letters: &[char]) -> io::Result<()> {
    let columns = map.rows[0].len();
    let rows = map.rows.len();
    let place = |fraction: f64, cells: usize| ((fraction * cells as f64) as usize).min(cells - 1);
    let ticks = map.y.ticks();
    let margin = 2 + ticks
        .iter()
        .map(|(_, label)| label.len())
        .max()
        .unwrap_or(0);
    writeln!(out, "  {BOLD}{}{BOLD:#}", printable(&map.y.name))?;
    for (cells, row) in map.rows.iter().zip((0..rows).rev()) {
        let tick = ticks.iter().find(|(at, _)| place(*at, rows) == row);
        let (label, line) = tick.map_or(("", '│'), |(_, label)| (label, '┤'));
        write!(out, "{DIM}{label:>margin$} {line}{DIM:#}")?;
        for run in cells.chunk_by(MapCell::eq) {
            let letter = letters[run[0].winner];
            let style = style(&map.winners[run[0].winner]);
            let letter = if run[0].is_draw {
                letter.to_ascii_uppercase()
            } else {
                letter
            };
            write!(
                out,
                "{style}{}{style:#}",
                letter.to_string().repeat(run.len())
            )?;
        }
        writeln!(out)?;
    }

    let mut line = vec!['─'; columns];
    let mut labels = String::new();
    for (fraction, label) in map.x.ticks() {
        let column = place(fraction, columns);
        let start = (margin + 2 + column).saturating_sub(label.len() / 2);
        if labels.is_empty() || start > labels.len() {
            line[column] = '┬';
            labels = format!("{labels:start$}{label}");
        }
    }
    let line = String::from_iter(line);
    let name = printable(&map.x.name);
    writeln!(out, "{DIM}{:margin$} └{line}{DIM:#}", "")?;
    writeln!(out, "{DIM}{labels}{DIM:#}  {BOLD}{name}{BOLD:#}")
}

fn show_legend(out: &mut dyn Write, map: &Map, letters: &[char]) -> io::Result<()> {
    let mut table = Table::default();
    let mut others = Vec::new();
    let mut row = |key: Cell, name: &str, share| {
        table.row([key, Cell::left(name), Cell::right(text::percent(share))]);
    };
    for (winner, &letter) in map.winners.iter().zip(letters) {
        let key = Cell::left(letter.to_string().repeat(3)).styled(style(winner));
        match letter {
            OTHERS => others.push(winner.share),
            _ => row(key, winner.name(), winner.share),
        }
    }
    if !others.is_empty() {
        let key = Cell::left(OTHERS.to_string().repeat(3));
        row(key, &format!("{} more", others.len()), others.iter().sum());
    }
    write!(out, "\n{table}")?;
    if map.drawn_share() > 0.0 {
        let share = text::percent(map.drawn_share());
        writeln!(
            out,
            "\nCapitals, on {share} of the map: it ranks first, but another may be drawn."
        )?;
    }
    Ok(())
}

fn show_notes(out: &mut dyn Write, map: &Map) -> io::Result<()> {
    let mut notes = map.notes.clone();
    if !map.missing_kinds.is_empty() {
        let kinds = map.missing_kinds.iter().take(6);
        let flags = Vec::from_iter(kinds.map(|kind| format!("--target {kind}:1")));
        notes.push(format!("To bring them in, add `{}`.", flags.join(" ")));
    }
    if !notes.is_empty() {
        writeln!(out)?;
    }
    notes
        .iter()
        .try_for_each(|note| writeln!(out, "{DIM}{}{DIM:#}", printable(note)))
}
