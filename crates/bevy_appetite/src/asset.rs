//! Brains as assets, and keeping the crowd's brains up to date with the assets.

use crate::Appetite;
use appetite::{Brain, BrainError, BrainId, Error};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetId, AssetLoader, AssetPath, AssetServer, Assets, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

/// A brain file with its includes, or a brain made in code.
///
/// A file that has mistakes loads too, so that Bevy goes on watching its includes. The mistakes are logged once.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BrainAsset(Arc<Result<Brain, BrainError>>);

impl BrainAsset {
    /// The brain, or what is wrong with its file.
    pub fn brain(&self) -> Result<&Brain, &BrainError> {
        self.0.as_ref().as_ref()
    }
}

impl From<Brain> for BrainAsset {
    fn from(brain: Brain) -> Self {
        Self(Arc::new(Ok(brain)))
    }
}

#[derive(Default, TypePath)]
pub(crate) struct BrainLoader;

impl AssetLoader for BrainLoader {
    type Asset = BrainAsset;
    type Settings = ();
    type Error = std::io::Error;

    /// The parser cannot wait for an include, so it is run again until it has asked for nothing new.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> std::io::Result<BrainAsset> {
        let mut contents = Vec::new();
        let own = context.path().clone_owned();
        reader.read_to_end(&mut contents).await?;
        let path = own.path().to_string_lossy().replace('\\', "/");
        let mut includes = HashMap::<String, Result<Vec<u8>, String>>::new();
        loop {
            let mut wanted = Vec::new();
            let brain = Brain::parse_with(&path, &contents, |path| {
                includes.get(path).cloned().unwrap_or_else(|| {
                    wanted.push(path.to_owned());
                    Err(String::new())
                })
            });
            if wanted.is_empty() {
                return Ok(BrainAsset(Arc::new(brain)));
            }
            for path in wanted {
                let file = AssetPath::from_path_buf(PathBuf::from(&path))
                    .with_source(own.source().clone_owned());
                let bytes = match file.is_unapproved() {
                    true => Err("it lies outside the assets' folder".into()),
                    false => context
                        .read_asset_bytes(file)
                        .await
                        .map_err(|cause| cause.to_string()),
                };
                includes.insert(path, bytes);
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["brain.toml"]
    }
}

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
        if known.is_some_and(|known| Arc::ptr_eq(&known.last_seen.0, &asset.0)) {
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
            Err(error) => tracing::error!("agents wait until this brain is mended: {error}"),
        }
        appetite.brains.known.insert(asset_id, known);
    }
}

impl Brains {
    pub fn id(&self, asset: AssetId<BrainAsset>) -> Option<BrainId> {
        self.known.get(&asset)?.id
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
