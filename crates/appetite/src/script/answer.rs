//! What a script answers, as JSON.

use super::json::Object;
use crate::{Crowd, Event, Explanation, Reason, TickReport};

pub(super) fn events(answer: &mut Object, key: &str, crowd: &Crowd, events: &[Event]) {
    answer.objects(key, events, |object, event| {
        object
            .key("event", event.moment().name())
            .key("agent", event.agent())
            .key("action", crowd.name(event.action()))
            .optional("kind", event.kind().map(|kind| crowd.name(kind)))
            .optional("target", event.target())
            .optional("step", event.step().map(|step| crowd.name(step)))
            .optional("step_index", event.step().map(|_| event.step_index()))
            .key("ticket", event.ticket().count())
            .optional("score", event.score())
            .optional("resumed", event.is_resumed().then_some(true))
            .optional("reason", event.moment().reason().map(Reason::name));
    });
}

pub(super) fn report(answer: &mut Object, crowd: &Crowd, report: TickReport) {
    answer
        .key("turns", report.turns)
        .key("sensed", report.sensed);
    if report.invalid > 0 {
        answer.key("invalid_count", report.invalid);
        answer.objects("invalid", crowd.invalid(), |object, invalid| {
            object
                .key("agent", invalid.agent())
                .key("action", crowd.name(invalid.action()))
                .optional("target", invalid.target())
                .key("message", invalid.to_string());
        });
    }
}

impl Explanation {
    /// As one line of JSON, as a script's `explain` answers. Needs the feature `script`.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        let mut answer = Object::new(&mut text);
        match &self.choice {
            Some(choice) => drop(
                answer
                    .object("choice")
                    .key("action", &choice.action)
                    .optional("target", choice.target),
            ),
            None => drop(answer.key("choice", None::<bool>)),
        }
        answer.key("summary", &self.summary);
        answer.objects("options", &self.options, |object, option| {
            object
                .key("action", &option.action)
                .optional("kind", option.kind.as_ref())
                .optional("target", option.target)
                .key("score", option.score)
                .key("blocked", option.blocked.map(|blocked| blocked.name()))
                .optional("because", option.because.as_ref())
                .optional(
                    "seconds_left",
                    option.time_left.map(|time| time.as_secs_f64()),
                )
                .optional("failures", option.failures.map(u64::from))
                .key("priority", option.priority)
                .key("weight", option.weight)
                .key("running", option.running)
                .key("held", option.held)
                .key("competes", option.competes)
                .optional("chance", option.chance)
                .objects("considerations", &option.considerations, |object, each| {
                    object
                        .key("label", &each.label)
                        .key("value", each.value)
                        .key("x", each.x)
                        .key("score", each.score);
                });
        });
        drop(answer);
        text
    }
}
