//! The flags that describe one agent's situation.

use crate::failure::Failure;
use crate::numbers;
use appetite::{Brain, Error, Explanation, Situation, TargetId};

#[derive(clap::Args)]
pub struct Given {
    /// Give an input a value; the others have their defaults
    #[arg(long = "set", value_name = "INPUT=V", value_parser = setting)]
    inputs: Vec<Setting>,
    /// Add a target, at distance 0 unless you say otherwise
    #[arg(long = "target", value_parser = target)]
    #[arg(value_name = "KIND:ID[,distance=V][,FIELD=V]...")]
    targets: Vec<GivenTarget>,
    /// The action that the agent has just started, and its target's id
    #[arg(long, value_name = "ACTION[:ID]")]
    running: Option<String>,
    /// Switch an action or a group on
    #[arg(long, value_name = "NAME")]
    enable: Vec<String>,
    /// Switch an action or a group off
    #[arg(long, value_name = "NAME")]
    disable: Vec<String>,
    /// Decides the draw, in a brain that has `variety`
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = numbers::whole(0..=u64::MAX))]
    seed: u64,
}

type Setting = (String, f32);

#[derive(Clone)]
struct GivenTarget {
    kind: String,
    id: TargetId,
    distance: f32,
    fields: Vec<Setting>,
}

impl Given {
    pub fn explain(&self, brain: &Brain) -> Result<Explanation, Failure> {
        brain.explain(self.situation(brain)).map_err(|error| {
            Failure::Input(match &error {
                Error::TargetNeeded(action) => format!("{error}: write `--running {action}:ID`"),
                Error::TargetNotTaken(action) => format!("{error}: write `--running {action}`"),
                Error::UnknownTarget(kind, id) => format!("{error}, with `--target {kind}:{id}`"),
                _ => error.to_string(),
            })
        })
    }

    /// The value that the flags give an input. The last one counts.
    pub fn input(&self, name: &str) -> Option<f32> {
        let (_, value) = self.inputs.iter().rfind(|(given, _)| given == name)?;
        Some(*value)
    }

    fn situation(&self, brain: &Brain) -> Situation<'_> {
        let mut situation = Situation::new().seed(self.seed);
        for (input, value) in &self.inputs {
            situation = situation.set(input, *value);
        }
        for target in &self.targets {
            let fields = target.fields.iter().map(|(name, value)| (&**name, *value));
            let fields: Vec<_> = fields.collect();
            situation = situation.target(&target.kind, target.id, target.distance, &fields);
        }
        for (switches, on) in [(&self.enable, true), (&self.disable, false)] {
            for switch in switches {
                situation = situation.enable(switch, on);
            }
        }
        let Some(running) = &self.running else {
            return situation;
        };
        // An action's own name may end in a colon and a number.
        let parts = running.rsplit_once(':');
        match parts.and_then(|(action, text)| Some((action, id(text).ok()?))) {
            Some((action, id)) if brain.action(running).is_none() => {
                situation.running(action, Some(id))
            }
            _ => situation.running(running, None),
        }
    }
}

fn setting(text: &str) -> Result<Setting, String> {
    match text.split_once('=') {
        Some((_, value)) if value.contains('=') => {
            Err("give each input its own flag, as in `--set hunger=80 --set threat=0.3`".into())
        }
        Some((name, value)) => Ok((name.trim().into(), numbers::value(value)?)),
        None => Err("write a name, `=` and a value, such as `hunger=80`".into()),
    }
}

fn target(text: &str) -> Result<GivenTarget, String> {
    // Of all the parts, only a kind's name can hold a colon.
    let (kind, rest) = text
        .rsplit_once(':')
        .ok_or("write a kind, `:` and an id, such as `food:7` or `food:7,distance=4`")?;
    let mut parts = rest.split(',');
    let mut target = GivenTarget {
        kind: kind.into(),
        id: id(parts.next().unwrap_or_default())?,
        distance: 0.0,
        fields: Vec::new(),
    };
    for part in parts {
        match setting(part)? {
            (name, value) if name == "distance" => target.distance = value,
            field => target.fields.push(field),
        }
    }
    Ok(target)
}

fn id(text: &str) -> Result<TargetId, String> {
    let id = text.trim().parse().ok().filter(|&id| id != u64::MAX);
    id.map(<TargetId as From<u64>>::from)
        .ok_or_else(|| format!("`{text}` is not an id: give a whole number, such as 7"))
}
