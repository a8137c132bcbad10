//! What a script answers, as JSON.

use super::json::{Entries, Float, Object, coordinates};
use crate::{
    AgentId, Crowd, Event, ExplainedMeasure, Explanation, Moment, Picks, Reason, TargetId,
    TickReport, Unseen,
};
use serde::{Serialize, Serializer};

pub(super) fn events<'a>(crowd: &'a Crowd, events: &[Event]) -> impl Serialize + use<'a> {
    Vec::from_iter(events.iter().map(|event| {
        Object::new()
            .key("event", event.moment().name())
            .key("agent", event.agent().0)
            .key("action", crowd.name(event.action()))
            .optional("kind", event.kind().map(|kind| crowd.name(kind)))
            .optional("target", event.target().map(TargetId::get))
            .optional("step", event.step().map(|step| crowd.name(step)))
            .optional("step_index", event.step().map(|_| event.step_index()))
            .optional(
                "ticket",
                (event.moment() != Moment::Dropped).then(|| event.ticket().count()),
            )
            .optional("score", event.score().map(Float))
            .optional("resumed", event.is_resumed().then_some(true))
            .optional(
                "reason",
                event
                    .moment()
                    .reason()
                    .or(event.exit_reason())
                    .map(Reason::name),
            )
            .optional(
                "needs",
                Some(Needs(crowd, crowd.needs(event))).filter(|it| !it.1.is_empty()),
            )
            .optional("leader", crowd.leader(event).map(AgentId::get))
            .optional("position", crowd.position(event).map(coordinates))
    }))
}

struct Needs<'a>(&'a Crowd, Vec<Picks>);

impl Serialize for Needs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.1.iter().map(|picks| {
            let ids = picks.targets.iter().map(|id| id.get());
            (self.0.name(picks.label), Vec::from_iter(ids))
        }))
    }
}

pub(super) fn with_report(
    answer: Object<impl Entries>,
    crowd: &Crowd,
    report: TickReport,
) -> String {
    let invalid = crowd.invalid().iter().map(|invalid| {
        Object::new()
            .key("agent", invalid.agent().0)
            .key("action", crowd.name(invalid.action()))
            .optional("target", invalid.target().map(TargetId::get))
            .key("message", invalid.to_string())
    });
    answer
        .key("turns", report.turns)
        .key("sensed", report.sensed)
        .optional(
            "invalid_count",
            (report.invalid > 0).then_some(report.invalid),
        )
        .optional(
            "invalid",
            (report.invalid > 0).then(|| Vec::from_iter(invalid)),
        )
        .to_text()
}

impl Explanation {
    /// As one line of JSON, as a script's `explain` answers. Needs the feature `script`.
    pub fn to_json(&self) -> String {
        let choice = self.choice.as_ref().map(|choice| {
            Object::new()
                .key("action", &choice.action)
                .optional("target", choice.target.map(TargetId::get))
        });
        let options = self.options.iter().map(|option| {
            let considerations = option.considerations.iter().map(|each| {
                Object::new()
                    .key("label", &each.label)
                    .key("value", Float(each.value))
                    .key("x", Float(each.x))
                    .key("score", Float(each.score))
            });
            Object::new()
                .key("action", &option.action)
                .optional("kind", option.kind.as_ref())
                .optional("target", option.target.map(TargetId::get))
                .key("score", option.score.map(Float))
                .key("blocked", option.blocked.map(|blocked| blocked.name()))
                .optional("because", option.because.as_ref())
                .optional(
                    "seconds_left",
                    option.time_left.map(|time| time.as_secs_f64()),
                )
                .optional("failures", option.failures)
                .key("priority", option.priority.map(Float))
                .key("weight", option.weight.map(Float))
                .key("running", option.running)
                .key("held", option.held)
                .key("competes", option.competes.map(Float))
                .optional("chance", option.chance.map(Float))
                .key("considerations", Vec::from_iter(considerations))
                .optional("measures", measures(&option.measures))
        });
        let sights = self.sights.iter().map(|sight| {
            Object::new()
                .key("kind", &sight.kind)
                .key("target", sight.target.0)
                .key("distance", Float(sight.distance))
                .key("unseen", sight.unseen.map(Unseen::name))
                .key("because", &sight.because)
        });
        Object::new()
            .key("choice", choice)
            .key("summary", &self.summary)
            .key("options", Vec::from_iter(options))
            .optional("measures", measures(&self.measures))
            .optional(
                "sights",
                (!self.sights.is_empty()).then(|| Vec::from_iter(sights)),
            )
            .to_text()
    }
}

fn measures(measures: &[ExplainedMeasure]) -> Option<impl Serialize> {
    let written = measures.iter().map(|measure| {
        let contributors = measure.contributors.iter();
        let contributors = contributors
            .map(|&(id, term)| Object::new().key("target", id.0).key("term", Float(term)));
        Object::new()
            .key("name", &measure.name)
            .key("over", &measure.over)
            .key("value", Float(measure.value))
            .key("count", measure.count)
            .key("contributors", Vec::from_iter(contributors))
    });
    (!measures.is_empty()).then(|| Vec::from_iter(written))
}
