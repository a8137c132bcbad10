//! A report, for programs.

use appetite::Reason;
use appetite_sandbox::{ActionReport, Churn, Dither, InputReport, Pattern, Report, TimedEvent};
use serde_json::{Map, Value, json};

pub fn report(report: &Report, seed: u64, list_dithers: bool) -> Value {
    let starts = report.starts_per_minute();
    let mut json = json!({
        "agents": report.agents,
        "seconds": report.length.as_secs_f64(),
        "seed": seed,
        "actions": Map::from_iter(report.actions.iter().map(action)),
        "nothing": { "share": report.nothing_share },
        "inputs": Map::from_iter(report.inputs.iter().map(input)),
        "dithers": report.dithers,
        "facts": Value::from_iter(report.facts.iter().map(|fact| (&*fact.name, fact.value))),
        "starts_per_minute": starts.map(|it| it.mean),
        "starts_per_minute_range": starts.map(|it| [it.lowest, it.highest]),
        "churn": Value::from_iter(report.churn.iter().map(churn)),
    });
    if list_dithers {
        json["first_dithers"] = report.first_dithers.iter().map(dither).collect();
    }
    json
}

fn action(action: &ActionReport) -> (String, Value) {
    let ends = action.ends.iter();
    let json = json!({
        "starts": action.starts,
        "share": action.share,
        "median_seconds": action.median.map(|median| median.as_secs_f64()),
        "ends": Value::from_iter(ends.map(|(reason, &count)| (reason.name(), count))),
        "dropped": action.dropped,
    });
    (action.name.clone(), json)
}

fn input(input: &InputReport) -> (String, Value) {
    let extremes = input.extremes.as_ref();
    let extremes = extremes.map(|range| [range.start(), range.end()]);
    (input.name.clone(), json!(extremes))
}

fn churn(churn: &Churn) -> Value {
    let (pattern, reason) = match churn.pattern {
        Pattern::Swaps => ("swaps", None),
        Pattern::EndsAtOnce(reason) => ("ends_at_once", Some(reason.name())),
    };
    let worst = &churn.worst;
    let targets = worst.targets.iter();
    let targets = targets.map(|(kind, id)| json!({ "kind": kind, "id": id.get() }));
    json!({
        "pattern": pattern,
        "reason": reason,
        "actions": churn.actions,
        "runs": churn.runs,
        "agents": churn.agents,
        "worst": {
            "agent": worst.agent.get(),
            "from": worst.from.as_secs_f64(),
            "to": worst.to.as_secs_f64(),
            "runs": worst.runs,
            "targets": Value::from_iter(targets),
        },
    })
}

fn dither(dither: &Dither) -> Value {
    let events: Value = dither.events.iter().map(timed_event).collect();
    json!({ "agent": dither.agent.get(), "events": events })
}

/// With the keys of a script's events, which leave out what they have no value for.
fn timed_event(timed_event: &TimedEvent) -> Value {
    let event = timed_event.moment.name();
    let reason = timed_event.moment.reason().map(Reason::name);
    let keys = [
        ("seconds", json!(timed_event.time.as_secs_f64())),
        ("event", json!(event)),
        ("action", json!(timed_event.action)),
        ("target", json!(timed_event.target.map(u64::from))),
        ("score", json!(timed_event.score)),
        ("reason", json!(reason)),
    ];
    let keys = keys.into_iter();
    keys.filter(|(_, value)| !value.is_null()).collect()
}
