//! `appetite replay --find`: for whom an expression holds in a recording, and when.

use super::{folder, rerun_ticks, seconds_within};
use crate::failure::Failure;
use crate::situation;
use crate::text::{self, BOLD, Cell, DIM, Table};
use appetite::internals::Rerun;
use appetite_sandbox::{Found, Search};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

const MOST_LISTED: usize = 20;

struct Findings {
    search: Search,
    /// When each tick ended, after a zero for the start.
    times: Vec<Duration>,
    cut_short: Option<u64>,
}

pub fn find(path: &Path, expression: &str, json: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let mut search = Search::new(expression);
    let mut times = vec![Duration::ZERO];
    let cut_short = rerun_ticks(path, &mut Rerun::new(folder(path)), |rerun| {
        search.look(rerun);
        times.push(rerun.time());
        ControlFlow::Continue(())
    })?;
    if let Some(mistake) = search.mistake() {
        return Err(Failure::Input(format!("in --find, {mistake}")));
    }
    let findings = Findings {
        search,
        times,
        cut_short,
    };
    match json {
        true => Ok(writeln!(out, "{}", findings.to_json())?),
        false => Ok(findings.show(out, path)?),
    }
}

impl Findings {
    fn ticks(&self) -> u64 {
        self.times.len() as u64 - 1
    }

    /// The tick that ends at a time, as `--at` takes it.
    fn seconds(&self, end: Duration) -> f64 {
        let tick = self.times.partition_point(|&time| time < end);
        seconds_within(self.times[tick - 1], end)
    }

    fn to_json(&self) -> Value {
        let found = self.search.found().iter().map(|found| {
            json!({
                "agent": found.agent.get(),
                "from": self.seconds(found.from),
                "to": self.seconds(found.to),
                "doing": found.doing,
            })
        });
        json!({
            "ticks": self.ticks(),
            "count": self.search.count(),
            "found": Vec::from_iter(found),
            "cut_short": self.cut_short.is_some(),
        })
    }

    fn show(&self, out: &mut dyn Write, path: &Path) -> io::Result<()> {
        super::show_break(out, self.cut_short)?;
        let ticks = text::counted(self.ticks(), "tick");
        let found = self.search.found();
        let Some(first) = found.first() else {
            return writeln!(out, "Not found in {ticks}.");
        };
        let count = self.search.count();
        let agents = BTreeSet::from_iter(found.iter().map(|found| found.agent));
        let bound = if count > found.len() as u64 {
            "at least "
        } else {
            ""
        };
        writeln!(
            out,
            "{BOLD}Found {}{BOLD:#} in {ticks}, for {bound}{}\n",
            text::counted(count, "time"),
            text::counted(agents.len() as u64, "agent"),
        )?;
        let headings = ["agent", "from", "to"].map(Cell::right);
        let mut table = Table::new(headings.into_iter().chain([Cell::left("doing")]));
        for found in found.iter().take(MOST_LISTED) {
            table.row(self.row(found));
        }
        write!(out, "{table}")?;
        if let more @ 1.. = count.saturating_sub(MOST_LISTED as u64) {
            let more = text::grouped(more);
            writeln!(out, "  {DIM}and {more} more, which --json lists{DIM:#}")?;
        }
        writeln!(
            out,
            "\nTo see why: appetite decide --from {} --agent {} --at {}",
            situation::path_word(path),
            first.agent,
            self.seconds(first.from),
        )
    }

    fn row(&self, found: &Found) -> [Cell; 4] {
        let time = |end| Cell::right(format!("{:?} s", self.seconds(end)));
        [
            Cell::right(found.agent.to_string()),
            time(found.from),
            time(found.to),
            Cell::left(found.doing.as_deref().unwrap_or("nothing")),
        ]
    }
}
