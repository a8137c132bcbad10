//! What may differ between two runs of one world.

use appetite::{ActionInfo, Brain, BrainId, Crowd, InputInfo};

/// How to start a world.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The same seed gives the same run.
    pub seed: u64,
    /// How many agents there are, in place of the world's usual number.
    pub agents: Option<u64>,
    /// Brains to try. Each replaces the world's brain of its name, or else every brain that it can replace.
    pub brains: Vec<Brain>,
}

/// Why a world could not start.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// The setup does not suit the world. The message says how to mend it.
    #[error("{0}")]
    Unsuitable(String),
    /// The crowd refused a command.
    #[error(transparent)]
    Crowd(#[from] appetite::Error),
}

impl Setup {
    /// The world as it comes, with this seed.
    pub fn seeded(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// Adds a world's brains to its crowd, or their replacements, and gives a handle for each of `own`.
    ///
    /// `mismatch` says why its second brain cannot replace its first.
    pub(crate) fn add_brains(
        &self,
        crowd: &mut Crowd,
        own: &[Brain],
        mismatch: impl Fn(&Brain, &Brain) -> Option<String>,
    ) -> Result<Vec<BrainId>, SetupError> {
        let mut cast = Vec::from_iter(own);
        for other in &self.brains {
            let is_namesake = |role: &usize| own[*role].name() == other.name();
            let has_namesake = (0..own.len()).any(|role| is_namesake(&role));
            let roles = (0..own.len()).filter(|role| !has_namesake || is_namesake(role));
            let mut fits = false;
            let mut reasons = Vec::new();
            for role in roles {
                match mismatch(&own[role], other) {
                    Some(reason) => {
                        reasons.push(format!("for `{}`, as {reason}", own[role].name()))
                    }
                    None => (cast[role], fits) = (other, true),
                }
            }
            if !fits {
                let name = other.name();
                reasons.dedup();
                let reasons = reasons.join("; nor ");
                return Err(SetupError::Unsuitable(format!(
                    "the brain `{name}` cannot stand in {reasons}"
                )));
            }
        }
        let mut handles = Vec::new();
        for brain in cast {
            handles.push(match crowd.brain(brain.name()) {
                Ok(known) if known == brain => crowd.handle(brain.name())?,
                Ok(_) => {
                    let message = format!(
                        "two different brains are named `{}`: give one another `name`",
                        brain.name()
                    );
                    return Err(SetupError::Unsuitable(message));
                }
                Err(_) => crowd.add_brain(brain.clone())?,
            });
        }
        Ok(handles)
    }
}

/// Why `other` cannot replace `own` in a world that is written in code. `other` must declare
/// every value that the world sets, and ask for no step that the world cannot perform.
pub(crate) fn mismatch(own: &Brain, other: &Brain) -> Option<String> {
    let declared = declarations(other);
    let mut lacking = declarations(own);
    lacking.retain(|name| !declared.contains(name));
    if !lacking.is_empty() {
        let lacking = lacking.join(", ");
        return Some(format!("it does not declare {lacking}"));
    }
    let mut known = Vec::from_iter(own.actions().flat_map(steps));
    known.sort_unstable();
    known.dedup();
    let unknown = other
        .actions()
        .flat_map(steps)
        .find(|step| !known.contains(step))?;
    let known = known.join(", ");
    Some(format!("the world has no step `{unknown}`, only {known}"))
}

/// The keys that a world in code relies on. It sets no measure, so a brain is free in those.
fn declarations(brain: &Brain) -> Vec<String> {
    let mut names = Vec::from_iter(variables("inputs", brain.inputs()));
    names.extend(brain.groups().map(|it| format!("groups.{}", it.name())));
    for kind in brain.kinds() {
        let path = format!("targets.{}", kind.name());
        names.push(path.clone());
        let keys = [
            ("agents", kind.is_agents()),
            ("forget", kind.forget().is_some()),
            ("grid", kind.grid().is_some()),
        ];
        let keys = keys.into_iter().filter(|(_, is_given)| *is_given);
        names.extend(keys.map(|(key, _)| format!("{path}.{key}")));
        names.extend(variables(&format!("{path}.fields"), kind.fields()));
    }
    names
}

fn variables<'a>(
    path: &str,
    all: impl Iterator<Item = InputInfo<'a>>,
) -> impl Iterator<Item = String> {
    all.filter(|it| !it.is_measured()).flat_map(move |it| {
        let path = format!("{path}.{}", it.name());
        let lazy = it.is_lazy().then(|| format!("{path}.lazy"));
        [path].into_iter().chain(lazy)
    })
}

/// What a world is asked to perform for an action: its steps, or if it has none, itself; and its exits.
pub(crate) fn steps(action: ActionInfo<'_>) -> impl Iterator<Item = &str> {
    let whole = (action.steps().len() == 0).then(|| action.name());
    let steps = action.steps().map(|step| step.name());
    steps.chain(whole).chain(action.exits())
}
