//! A film and its report, as the JSON that `page/data.d.ts` describes.

use super::interner::{Interner, list, name, number, point, sentence};
use super::omissions::{self, ACTIONS, CONSIDERATIONS, DITHER_EVENTS, FACTS, INPUTS, VALUES};
use crate::run::{churn, summary};
use appetite::{Action, Crowd, ExplainedOption, Moment};
use appetite_sandbox::{
    ActionReport, Churn, Decision, Dither, Film, Frame, HeatMap, InputReport, Pose, Report, Shape,
    Track,
};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

pub fn json(film: &Film, report: &Report, crowd: &Crowd, seed: u64) -> String {
    let mut writer = Writer::new(report, crowd);
    let overview = writer.overview(film, report, seed);
    let frames = list(film.frames().iter().map(|it| writer.frame(it)));
    let tracks = list(film.tracks().iter().map(|track| writer.track(track)));
    let interner = writer.interner.into_json();
    format!(
        r#"{{"overview":{overview},"frames":{frames},"tracks":{tracks},"interned":{interner}}}"#
    )
}

struct Writer<'a> {
    crowd: &'a Crowd,
    /// The actions that the page names, in file order. The index past the end stands for all the others.
    actions: Vec<&'a ActionReport>,
    action_indices: HashMap<&'a str, usize>,
    inputs: &'a [InputReport],
    interner: Interner,
}

impl<'a> Writer<'a> {
    fn new(report: &'a Report, crowd: &'a Crowd) -> Self {
        let mut busiest = Vec::from_iter(report.actions.iter().enumerate());
        busiest.sort_by(|(_, a), (_, b)| b.share.total_cmp(&a.share));
        let in_file_order = BTreeMap::from_iter(busiest.into_iter().take(ACTIONS));
        let actions = Vec::from_iter(in_file_order.into_values());
        Self {
            crowd,
            action_indices: actions.iter().map(|it| &*it.name).zip(0..).collect(),
            actions,
            inputs: &report.inputs[..report.inputs.len().min(INPUTS)],
            interner: Interner::default(),
        }
    }

    fn overview(&self, film: &Film, report: &Report, seed: u64) -> Value {
        let facts = report.facts.iter().take(FACTS);
        let facts = facts.map(|fact| [name(&fact.name), name(&summary::amount(fact.value))]);
        let dithers = report.first_dithers.iter().take(Film::DITHERS);
        let churns = report.churn.iter().take(churn::MOST_LISTED);
        let is_other = |action: &&ActionReport| !self.action_indices.contains_key(&*action.name);
        let others = report.actions.iter().filter(is_other);
        json!({
            "world": name(&report.title.world),
            "agent": name(&report.title.agent),
            "agents": name(&report.title.agents),
            "agentCount": report.agents,
            "length": report.length.as_millis(),
            // Seeds and ids go as text, because JavaScript's numbers cannot hold them all.
            "seed": seed.to_string(),
            "agentIds": Value::from_iter(film.agents().iter().map(ToString::to_string)),
            "actions": Value::from_iter(self.actions.iter().enumerate().map(|(place, it)| self.action(place, it))),
            "othersShare": others.map(|action| action.share).reduce(|a, b| a + b),
            "nothingShare": report.nothing_share,
            "inputs": Value::from_iter(self.inputs.iter().map(input)),
            "facts": Value::from_iter(facts),
            "starts": report.starts(),
            "startsPerMinute": churn::starts(report).map(|it| sentence(&it)),
            "churn": Value::from_iter(churns.map(|it| churn(it, report))),
            "ditherCount": report.dithers,
            "dithers": Value::from_iter(dithers.map(|dither| self.dither(dither))),
            "omissions": omissions::of(film, report),
        })
    }

    fn action(&self, place: usize, action: &ActionReport) -> Value {
        let [red, green, blue] = appetite_analysis::usual_color(place);
        let mut brains = self.crowd.brains();
        let color =
            brains.find_map(|brain| brain.action(&action.name)?.meta()?.get("color")?.as_str());
        json!({
            "name": name(&action.name),
            "color": color.map(name),
            "usualColor": format!("#{red:02x}{green:02x}{blue:02x}"),
            "share": action.share,
            "starts": action.starts,
            "median": action.median.map(|median| median.as_millis()),
            "ends": summary::ends(action),
        })
    }

    fn dither(&self, dither: &Dither) -> Value {
        let starts = dither.events.iter().filter(|it| it.moment == Moment::Start);
        let mut path = Vec::from_iter(dither.events.iter().take(1).chain(starts));
        // The last start is the return, so a long path is cut in the middle.
        if path.len() > DITHER_EVENTS {
            path.drain(DITHER_EVENTS - 1..path.len() - 1);
        }
        json!({
            "agent": dither.agent.to_string(),
            "left": path.first().map(|event| event.time.as_millis()),
            "returned": path.last().map(|event| event.time.as_millis()),
            "reason": path.first().and_then(|event| Some(event.moment.reason()?.name())),
            "actions": Value::from_iter(path.iter().map(|event| self.index_of(&event.action))),
        })
    }

    fn frame(&mut self, (time, frame): (Duration, &Frame)) -> Value {
        let shapes = frame
            .shapes
            .iter()
            .map(|it| self.interner.index(&shape(it)));
        let shapes = Value::from_iter(shapes);
        let poses = frame.poses.iter().map(|it| it.map(|pose| self.pose(pose)));
        json!([time.as_millis(), shapes, Value::from_iter(poses)])
    }

    fn pose(&mut self, pose: Pose) -> Value {
        let action = pose.action.map(|action| self.index(action));
        let mut items = vec![
            point(pose.at),
            json!(action),
            json!(pose.team),
            json!(pose.target.map(point)),
        ];
        items.extend(pose.cone.map(|cone| {
            let [range, angle, near] = [cone.range, cone.angle, cone.near].map(number);
            let size = json!({ "range": range, "angle": angle, "near": near });
            json!([self.interner.index(&size), point(cone.facing)])
        }));
        items.into()
    }

    fn heat_map(&mut self, map: &HeatMap) -> usize {
        let digit = |&level: &u8| char::from_digit(level.into(), u32::from(HeatMap::LEVELS) + 1);
        self.interner.index(&json!({
            "action": self.index_of(&map.action),
            "best": number(map.best),
            "corner": point(map.corner),
            "spacing": number(map.spacing),
            "columns": map.columns,
            "levels": String::from_iter(map.levels.iter().filter_map(digit)),
        }))
    }

    fn track(&mut self, track: &Track) -> String {
        let decisions = track.decisions().iter().chain(track.changes());
        let decisions = BTreeMap::from_iter(decisions.chain(track.dither_decisions()));
        list(decisions.into_iter().map(|timed| self.decision(timed)))
    }

    fn decision(&mut self, (time, decision): (Duration, &Decision)) -> Value {
        let crowd = self.crowd;
        let explanation = &decision.explanation;
        let doing = decision.doing.map(|(run, elapsed)| {
            let step = run.step().map(|step| self.interner.name(crowd.name(step)));
            let since = time.saturating_sub(elapsed).as_millis();
            json!([self.index(run.action()), since, step])
        });
        let last_end = decision
            .last_end
            .map(|(action, reason)| json!([self.index(action), self.interner.name(reason.name())]));
        let inputs = Value::from_iter(self.inputs.iter().map(|shown| {
            let mut inputs = decision.inputs.iter();
            let found = inputs.find(|&&(input, _)| crowd.name(input) == shown.name);
            found.map(|&(_, value)| number(value))
        }));
        let options = explanation.options.iter().zip(&decision.target_names);
        let options = options.filter_map(|(option, target)| self.option(option, target.as_deref()));
        let options = Value::from_iter(options);
        let running = explanation.options.iter().find(|option| option.running);
        let choice = explanation.choice.as_ref();
        let is_settled =
            running.map(|it| (&it.action, it.target)) == choice.map(|it| (&it.action, it.target));
        let memories = decision.memories.iter().map(|it| {
            json!([
                point(it.at),
                number(it.memory.awareness),
                u8::from(it.memory.seen)
            ])
        });
        json!([
            time.as_millis(),
            self.interner.name(crowd.name(decision.brain)),
            doing,
            last_end,
            self.interner.sentence(&explanation.summary),
            u8::from(is_settled),
            inputs,
            options,
            Value::from_iter(memories),
            decision.heat_map.as_ref().map(|it| self.heat_map(it)),
        ])
    }

    fn option(&mut self, option: &ExplainedOption, target: Option<&str>) -> Option<Value> {
        let action = *self.action_indices.get(&*option.action)?;
        let interner = &mut self.interner;
        let target = target.map(|name| interner.name(name));
        let because = option.because.as_ref().map(|text| interner.sentence(text));
        let considerations = option.considerations.iter().take(CONSIDERATIONS);
        let considerations = Value::from_iter(
            considerations
                .map(|it| json!([interner.name(&it.label), number(it.value), number(it.score)])),
        );
        let [score, weight, priority] =
            [option.score, option.weight, option.priority].map(|it| it.map(number));
        Some(json!([
            action,
            target,
            score,
            because,
            weight,
            priority,
            considerations
        ]))
    }

    fn index(&self, action: Action) -> usize {
        self.index_of(self.crowd.name(action))
    }

    fn index_of(&self, action: &str) -> usize {
        let others = self.actions.len();
        self.action_indices.get(action).copied().unwrap_or(others)
    }
}

fn input(input: &InputReport) -> Value {
    let range = [input.range.start(), input.range.end()];
    let values = Value::from_iter(input.values.iter().take(VALUES).map(|it| name(it)));
    json!({ "name": name(&input.name), "range": range.map(|&end| number(end)), "values": values })
}

fn shape(shape: &Shape) -> Value {
    let span = |kind, from, to| json!({ "kind": kind, "from": point(from), "to": point(to) });
    match *shape {
        Shape::Floor { from, to } => span("floor", from, to),
        Shape::Wall { from, to } => span("wall", from, to),
        Shape::Line { from, to } => span("line", from, to),
        Shape::Place { name: ref text, at } => {
            json!({ "kind": "place", "name": name(text), "at": point(at) })
        }
        Shape::Hazard {
            name: ref text,
            at,
            reach,
        } => {
            json!({ "kind": "hazard", "name": name(text), "at": point(at), "reach": number(reach) })
        }
    }
}

fn churn(churn: &Churn, report: &Report) -> Value {
    let notice = churn::notice(churn, report);
    json!({
        "what": sentence(&notice.what),
        "example": sentence(&notice.example),
        "help": notice.help,
        "agent": churn.worst.agent.to_string(),
        "from": churn.worst.from.as_millis(),
    })
}
