//! The flags that describe one agent's situation.

use crate::failure::Failure;
use crate::{numbers, text};
use appetite::internals::{Expr, Percept};
use appetite::{Brain, Error, Explanation, InputInfo, TargetId};
use appetite_analysis::{Axis, Case, CaseTarget};
use std::path::Path;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Given {
    /// Give an input, or a target's KIND[:ID].FIELD, a number or a named value; the others have their defaults
    #[arg(long = "set", value_name = "INPUT=V", value_parser = setting)]
    inputs: Vec<Setting>,
    /// Add a target, at distance 0 unless you say otherwise. A FIELD can also be ahead, awareness, age, seen or claimants
    #[arg(long = "target", value_parser = target)]
    #[arg(value_name = "KIND:ID[,distance=V][,FIELD=V]...")]
    targets: Vec<(CaseTarget, Vec<Setting>)>,
    /// The action that the agent is running, and its target's id
    #[arg(long, value_name = "ACTION[:ID]")]
    running: Option<String>,
    /// The step that the running action is at, if not its first
    #[arg(long, value_name = "NAME", requires = "running")]
    step: Option<String>,
    /// How long the running action has run, for its `hold` and for `elapsed`
    #[arg(long, value_name = "SECONDS", requires = "running", value_parser = seconds)]
    elapsed: Option<f32>,
    /// How long ago an action was last used, for its `cooldown` and for `since`
    #[arg(long, value_name = "ACTION=SECONDS", value_parser = last_use)]
    since: Vec<(String, f32)>,
    /// Say that an action's partner and needs can be had, whatever targets there are
    #[arg(long, value_name = "ACTION")]
    needs_met: Vec<String>,
    /// Say that they cannot
    #[arg(long, value_name = "ACTION")]
    needs_unmet: Vec<String>,
    /// Switch an action or a group on
    #[arg(long, value_name = "NAME")]
    enable: Vec<String>,
    /// Switch an action or a group off
    #[arg(long, value_name = "NAME")]
    disable: Vec<String>,
    /// Decides the draw, in a brain that has `variety`
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = numbers::whole(0..=u64::MAX))]
    seed: u64,
}

/// A name and a value. Only the brain can tell what the value means.
type Setting = (String, String);

impl Given {
    /// The situation, checked against the brain, and the explanation of the brain's choice in it.
    pub fn explain(&self, brain: &Brain) -> Result<(Case, Explanation), Failure> {
        let case = self.case(brain)?;
        let explanation = brain.explain(&case).map_err(|error| {
            Failure::Input(match &error {
                Error::TargetNeeded(action) => format!("{error}: write `--running {action}:ID`"),
                Error::TargetNotTaken(action) => format!("{error}: write `--running {action}`"),
                Error::UnknownTarget(kind, id) => format!("{error}, with `--target {kind}:{id}`"),
                _ => error.to_string(),
            })
        })?;
        Ok((case, explanation))
    }

    fn case(&self, brain: &Brain) -> Result<Case, Failure> {
        let on = self.enable.iter().map(|switch| (switch.clone(), true));
        let off = self.disable.iter().map(|switch| (switch.clone(), false));
        let running = self.running.as_ref().map(|text| option(text, brain));
        let mut case = Case::default();
        let mut targets = self.targets.clone();
        for setting @ (name, text) in &self.inputs {
            if let Some(input) = brain.input(name) {
                case.inputs.push((name.clone(), value(input, text)?));
            } else {
                set_on_targets(setting, brain, &mut targets)?;
            }
        }
        for (target, fields) in &targets {
            let declared = brain
                .kind(&target.kind)
                .into_iter()
                .flat_map(|it| it.fields());
            let mut target = target.clone();
            target.fields = field_values(fields, declared)?;
            case.targets.push(target);
        }
        (case.switches, case.running, case.seed) = (on.chain(off).collect(), running, self.seed);
        case.step = self.step.clone();
        case.elapsed = self.elapsed.unwrap_or(0.0);
        case.since = self.since.clone();
        let met = self.needs_met.iter().map(|action| (action.clone(), true));
        let unmet = self
            .needs_unmet
            .iter()
            .map(|action| (action.clone(), false));
        case.needs_met = met.chain(unmet).collect();
        Ok(case)
    }
}

/// Reads `ACTION[:ID]`. An action's own name may end in a colon and a number.
pub fn option(text: &str, brain: &Brain) -> (String, Option<TargetId>) {
    let parts = text.rsplit_once(':');
    match parts.and_then(|(action, text)| Some((action, id(text).ok()?))) {
        Some((action, id)) if brain.action(text).is_none() => (action.into(), Some(id)),
        _ => (text.into(), None),
    }
}

/// Gives a value to the target that `KIND:ID.FIELD` means, or with no id, to each of the kind. Adds one if there is none.
fn set_on_targets(
    (name, text): &Setting,
    brain: &Brain,
    targets: &mut Vec<(CaseTarget, Vec<Setting>)>,
) -> Result<(), Failure> {
    let readings = brain.kinds().filter_map(|kind| {
        let (between, field) = name.strip_prefix(kind.name())?.split_once('.')?;
        let id = match between {
            "" => None,
            _ => Some(id(between.strip_prefix(':')?).ok()?),
        };
        Some((kind.name(), id, field))
    });
    // One kind's name may begin with another's.
    let Some((kind, id, field)) = readings.max_by_key(|(kind, ..)| kind.len()) else {
        // A map's axes are named alike, so its refusal says what was probably meant.
        let refusal = Axis::named(name, brain, &Case::default()).expect_err("there is no target");
        return Err(Failure::Input(refusal.to_string()));
    };
    let is_meant = |it: &CaseTarget| it.kind == kind && id.is_none_or(|id| id == it.id);
    if !targets.iter().any(|(target, _)| is_meant(target)) {
        let target = CaseTarget::new(kind, id.unwrap_or(1.into()), 0.0);
        targets.push((target, Vec::new()));
    }
    for (target, fields) in targets.iter_mut().filter(|(target, _)| is_meant(target)) {
        match field {
            "distance" => target.distance = numbers::value(text).map_err(Failure::Usage)?,
            _ => fields.push((field.into(), text.clone())),
        }
    }
    Ok(())
}

fn value(declared: InputInfo, text: &str) -> Result<f32, Failure> {
    if declared.values().len() == 0 {
        return numbers::value(text).map_err(Failure::Usage);
    }
    // A name may look like a number, as `inf` does.
    Ok(declared
        .value(text)
        .or_else(|error| text.parse().map_err(|_| error))?)
}

fn field_values<'a>(
    settings: &[Setting],
    declared: impl Iterator<Item = InputInfo<'a>>,
) -> Result<Vec<(String, f32)>, Failure> {
    let declared = Vec::from_iter(declared);
    let value = |name: &str, text: &str| match declared.iter().find(|it| it.name() == name) {
        Some(&field) => value(field, text),
        None if Percept::named(name.trim_start_matches("perceived.")).is_some() => {
            numbers::value(text).map_err(Failure::Usage)
        }
        None if name.trim_start_matches("perceived.") == "claimants" => {
            let count = text.parse::<u32>().map(|count| count as f32);
            count.map_err(|_| {
                Failure::Usage(format!(
                    "`{text}` is not a count of claimants: give a whole number, such as 2"
                ))
            })
        }
        // The brain will refuse the name, which is the first thing to mend.
        None => Ok(0.0),
    };
    let settings = settings.iter();
    settings
        .map(|(name, text)| Ok((name.clone(), value(name, text)?)))
        .collect()
}

/// The command that shows a situation, quoted so that it can be pasted into a shell.
pub fn command(brain: &Path, case: &Case) -> String {
    let flags = case
        .flags()
        .into_iter()
        .map(|word| format!(" {}", quoted(&word)));
    format!(
        "appetite decide {}{}",
        path_word(brain),
        String::from_iter(flags)
    )
}

/// A path as one word of a command, which cannot be taken for a flag or a demo's name.
pub fn path_word(path: &Path) -> String {
    let is_unclear = path.extension().is_none() || path.to_string_lossy().starts_with('-');
    let is_bare = is_unclear && !path.starts_with(".") && !path.starts_with("..");
    let folder = Path::new(if is_bare { "." } else { "" });
    quoted(&folder.join(path).to_string_lossy())
}

fn quoted(word: &str) -> String {
    let is_plain =
        |it: char| it.is_alphanumeric() || "_-.,:=/+".contains(it) || std::path::is_separator(it);
    let word = text::printable(word);
    if word.chars().all(is_plain) {
        word
    } else if !cfg!(windows) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else if word.contains(['"', '$', '`', '%', '!', '“', '”', '„']) {
        // Only PowerShell can quote these.
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

fn setting(text: &str) -> Result<Setting, String> {
    match text.split_once('=') {
        Some((_, value)) if value.contains('=') => {
            Err("give each input its own flag, as in `--set hunger=80 --set threat=0.3`".into())
        }
        Some((name, value)) => {
            let value = value.trim();
            if !Expr::is_identifier(value) {
                numbers::value(value)?;
            }
            Ok((name.trim().into(), value.into()))
        }
        None => Err("write a name, `=` and a value, such as `hunger=80`".into()),
    }
}

fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.trim().parse().ok().filter(|&it: &f32| it >= 0.0);
    seconds.ok_or_else(|| format!("`{text}` is not a time: give seconds, such as 2.5"))
}

fn last_use(text: &str) -> Result<(String, f32), String> {
    let (action, time) = text
        .rsplit_once('=')
        .ok_or("write an action, `=` and seconds, such as `chat=30`")?;
    Ok((action.into(), seconds(time)?))
}

fn target(text: &str) -> Result<(CaseTarget, Vec<Setting>), String> {
    // Of all the parts, only a kind's name can hold a colon.
    let (kind, rest) = text
        .rsplit_once(':')
        .ok_or("write a kind, `:` and an id, such as `food:7` or `food:7,distance=4`")?;
    let mut parts = rest.split(',');
    let mut target = CaseTarget::new(kind, id(parts.next().unwrap_or_default())?, 0.0);
    let mut fields = Vec::new();
    for part in parts {
        match setting(part)? {
            (name, value) if name == "distance" => target.distance = numbers::value(&value)?,
            field => fields.push(field),
        }
    }
    Ok((target, fields))
}

fn id(text: &str) -> Result<TargetId, String> {
    let id = text.trim().parse().ok().filter(|&id| id != u64::MAX);
    id.map(<TargetId as From<u64>>::from)
        .ok_or_else(|| format!("`{text}` is not an id: give a whole number, such as 7"))
}
