//! Keeps the crowd's brains up to date with the assets.

use crate::{Appetite, BrainAsset};
use appetite::{Brain, BrainError, BrainId, Error};
use bevy_asset::{AssetId, AssetPath, AssetServer, AssetServerMode, Assets};
use bevy_ecs::prelude::*;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The crowd's brains, by asset.
#[derive(Default)]
pub(crate) struct Brains {
    known: HashMap<AssetId<BrainAsset>, KnownBrain>,
    names: HashSet<String>,
    /// For each path or name, the highest number that its brains have had, and the lower numbers that are free again.
    numbers: HashMap<String, (usize, BTreeSet<usize>)>,
}

struct KnownBrain {
    last_seen: BrainAsset,
    stem: String,
    number: usize,
    /// `None` until the asset has once been free of mistakes.
    id: Option<BrainId>,
    /// The mistakes of a file that may be no brain, until an agent waits for it.
    unreported: Option<BrainError>,
}

/// Runs only when an asset has changed. Bevy's own events would name the asset, but come a frame late.
pub(crate) fn update_brains(
    mut appetite: ResMut<Appetite>,
    assets: Res<Assets<BrainAsset>>,
    server: Res<AssetServer>,
) {
    appetite.brains.forget_dropped(&assets);
    for (asset_id, asset) in assets.iter() {
        let known = appetite.brains.known.get(&asset_id);
        if known.is_some_and(|known| known.last_seen.is_same(asset)) {
            continue;
        }
        let has_new_mistakes =
            known.is_none_or(|known| known.last_seen.brain().err() != asset.brain().err());
        let mut known = match appetite.brains.known.remove(&asset_id) {
            Some(known) => known,
            None => appetite.brains.name(asset, server.get_path(asset_id)),
        };
        known.last_seen = asset.clone();
        let brain = asset.brain().map_err(Clone::clone);
        match brain.and_then(|brain| brain.with_name(&numbered(&known.stem, known.number))) {
            // A brain with no mistakes can still disagree with another on a grid.
            Ok(named) => match appetite.install(&named) {
                Ok(id) => known.id = Some(id),
                Err(error) => tracing::error!("the brain `{}` is refused: {error}", named.name()),
            },
            Err(_) if !has_new_mistakes => {}
            Err(error) if known.id.is_some() => tracing::error!("the old brain runs on: {error}"),
            Err(error) if may_be_no_brain(&server, asset_id) => known.unreported = Some(error),
            Err(error) => report_wait(&error),
        }
        appetite.brains.known.insert(asset_id, known);
    }
}

/// With processed assets, `load_folder` takes every `.toml` file for a brain.
fn may_be_no_brain(server: &AssetServer, asset: AssetId<BrainAsset>) -> bool {
    let is_plain = |path: AssetPath| !path.to_string().ends_with(".brain.toml");
    server.mode() == AssetServerMode::Processed && server.get_path(asset).is_some_and(is_plain)
}

fn report_wait(error: &BrainError) {
    tracing::error!("agents wait until this brain is mended: {error}");
}

impl Brains {
    /// The brain for an agent, or `None` if the agent must wait.
    pub fn for_agent(&mut self, asset: AssetId<BrainAsset>) -> Option<BrainId> {
        let known = self.known.get_mut(&asset)?;
        if let (None, Some(error)) = (known.id, known.unreported.take()) {
            report_wait(&error);
        }
        known.id
    }

    /// A brain is named by its path, so that two files of one name never collide.
    fn name(&mut self, asset: &BrainAsset, path: Option<AssetPath>) -> KnownBrain {
        let stem: String = match path {
            // A name cannot hold a slash.
            Some(path) => path.to_string().replace('/', "\\"),
            None => asset.brain().map_or("brain", Brain::name).into(),
        };
        let (highest, free) = self.numbers.entry(stem.clone()).or_default();
        let number = loop {
            let number = free.pop_first().unwrap_or(*highest + 1);
            *highest = number.max(*highest);
            // Another brain's own name may end in this number.
            if self.names.insert(numbered(&stem, number)) {
                break number;
            }
        };
        KnownBrain {
            last_seen: asset.clone(),
            stem,
            number,
            id: None,
            unreported: None,
        }
    }

    /// Frees the names of dropped assets, so that a file that is loaded again gets its old name.
    fn forget_dropped(&mut self, assets: &Assets<BrainAsset>) {
        for (_, dropped) in self.known.extract_if(|&id, _| !assets.contains(id)) {
            self.names.remove(&numbered(&dropped.stem, dropped.number));
            let (_, free) = self.numbers.entry(dropped.stem).or_default();
            free.insert(dropped.number);
        }
    }
}

fn numbered(stem: &str, number: usize) -> String {
    match number {
        1 => stem.into(),
        _ => format!("{stem} {number}"),
    }
}

impl Appetite {
    fn install(&mut self, brain: &Brain) -> Result<BrainId, Error> {
        let id = match self.crowd.add_brain(brain.clone()) {
            Err(Error::BrainExists(_)) => self.crowd.reload(brain.clone())?,
            added => added?,
        };
        self.declare_grids(brain);
        for kind in brain.kinds().filter(|kind| kind.forget().is_some()) {
            let handle = self.crowd.handle(kind.name())?;
            self.remembered.insert(kind.name().into(), handle);
        }
        self.steps.remove(&id);
        self.must_reread = true;
        Ok(id)
    }
}
