//! What tuning must leave alone.

use crate::TuneError;
use crate::text::Path;
use appetite::internals::{Keys, Written, quoted};
use appetite::{Brain, Meta};

/// The parts of a brain that are not to be edited, besides those with `meta.keep = true`.
#[derive(Clone, Debug, Default)]
pub struct Keep(Vec<Path>);

impl Keep {
    /// Each path is a dotted key, such as `actions.flee` or `actions.flee.weight`, or an action's name.
    /// It must name something in one of the brains, or a typing mistake would leave it unprotected.
    pub fn new(paths: &[String], brains: &[&Brain]) -> Result<Self, TuneError> {
        let read = |text: &String| {
            let keys = toml_edit::Key::parse(text).unwrap_or_default();
            let keys = Path::from_iter(keys.iter().map(|key| key.get().into()));
            let readings = [
                keys.clone(),
                [vec!["actions".into()], keys].concat(),
                vec!["actions".into(), text.trim_start_matches("actions.").into()],
            ];
            let is_known = |path: &Path| path.len() > 1 || *path == [text.clone()];
            let mut readings = readings.into_iter().filter(is_known);
            let found = readings.find(|path| brains.iter().any(|brain| has(brain, path)));
            found.ok_or_else(|| unknown(text, brains))
        };
        paths.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Whether the value at a path must stay as it is.
    pub(crate) fn covers(&self, brain: &Brain, path: &[String]) -> bool {
        let action = (path[0] == "actions").then(|| brain.action(&path[1]));
        is_kept(brain.meta())
            || is_kept(action.flatten().and_then(|action| action.meta()))
            || self.0.iter().any(|kept| path.starts_with(kept))
    }
}

fn is_kept(meta: Option<&Meta>) -> bool {
    meta.and_then(|meta| meta.get("keep")?.as_bool()) == Some(true)
}

/// Whether a path is written in a brain, or is a key that could be added there.
fn has(brain: &Brain, path: &[String]) -> bool {
    let written = Written::of(brain);
    let Some((key, holder)) = path.split_last() else {
        return false;
    };
    written.get(path).is_some()
        || written.get(holder).is_some() && Keys::at(holder).is_some_and(|keys| keys.contains(key))
}

fn unknown(path: &str, brains: &[&Brain]) -> TuneError {
    let actions = brains.iter().flat_map(|brain| brain.actions());
    let actions = Vec::from_iter(actions.map(|action| quoted(action.name())).take(40));
    TuneError::UnknownKeep {
        path: path.into(),
        help: format!(
            "write `actions.NAME`, `actions.NAME.KEY` or `curves.NAME`. The actions are {}",
            actions.join(", ")
        ),
    }
}
