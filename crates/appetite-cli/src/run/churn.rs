//! How restless the agents were, in words for the terminal and the page alike.

use super::summary::seconds;
use crate::text;
use appetite::Reason;
use appetite_sandbox::{Churn, Pattern, Report};

/// How many kinds of churn are put in words.
pub const MOST_LISTED: usize = 5;

/// One [`Churn`], for people. It is not yet safe for a terminal.
pub struct Notice {
    pub what: String,
    pub example: String,
    pub help: &'static str,
}

pub fn starts(report: &Report) -> Option<String> {
    let rate = report.starts_per_minute()?;
    let [lowest, mean, highest] =
        [rate.lowest, rate.mean, rate.highest].map(|it| format!("{it:.1}"));
    let each = format!("{mean} starts a minute for each {}", report.title.agent);
    Some(match lowest == highest {
        true => format!("{each}."),
        false => format!("{each}, from {lowest} to {highest}."),
    })
}

pub fn notice(churn: &Churn, report: &Report) -> Notice {
    let actions = churn.actions.join(" and ");
    let runs = text::counted(churn.runs, "time");
    let agents = match churn.agents {
        1 => format!("1 {}", report.title.agent),
        count => format!("{} {}", text::grouped(count as u64), report.title.agents),
    };
    let streak = &churn.worst;
    let between = match streak.target_names.join(" and ") {
        none if none.is_empty() => none,
        targets => format!(", between {targets}"),
    };
    let example = format!(
        "{} {} did so {} in a row, from {} to {}{between}.",
        report.title.agent,
        streak.agent,
        text::counted(streak.runs, "time"),
        seconds(streak.from),
        seconds(streak.to),
    );
    let (what, help) = match churn.pattern {
        Pattern::Swaps => (
            format!("{agents} swapped between the targets of {actions} and reached none, {runs}."),
            "Try more commitment, or a hold on the walk.",
        ),
        Pattern::EndsAtOnce(reason) => (
            format!("{actions} ended at once ({reason}), {runs}, for {agents}."),
            match reason {
                Reason::Done => "Give it a cooldown, or a condition that is false once it is done.",
                Reason::Outscored | Reason::Lapsed => {
                    "Starting it lowers its own score: try a hold."
                }
                _ => "Give it a condition that is false wherever it cannot work.",
            },
        ),
    };
    Notice {
        what,
        example,
        help,
    }
}
