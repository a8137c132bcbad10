//! Brains as assets, and keeping the crowd's up to date with them.

use crate::Appetite;
use crate::run::BrainView;
use appetite::{Brain, BrainError, BrainId};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetId, AssetLoader, AssetPath, AssetServer, Assets, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// A brain file with its includes, or a brain made in code.
///
/// A file that has mistakes loads too, so that Bevy goes on watching its includes. They are logged once.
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

/// What has come of one asset.
pub(crate) struct Shelved {
    last_seen: BrainAsset,
    name: String,
    /// `None` until it has once been free of mistakes.
    pub brain: Option<BrainId>,
}

pub(crate) fn shelve_brains(
    mut appetite: ResMut<Appetite>,
    assets: Res<Assets<BrainAsset>>,
    server: Res<AssetServer>,
) {
    for (id, asset) in assets.iter() {
        let known = appetite.shelf.get(&id);
        if known.is_some_and(|known| Arc::ptr_eq(&known.last_seen.0, &asset.0)) {
            continue;
        }
        let is_news =
            known.is_none_or(|known| known.last_seen.brain().err() != asset.brain().err());
        let (name, mut brain) = match appetite.shelf.remove(&id) {
            Some(known) => (known.name, known.brain),
            None => (appetite.free_name(id, asset, &assets, &server), None),
        };
        match asset
            .brain()
            .map_err(Clone::clone)
            .and_then(|brain| brain.with_name(&name))
        {
            Ok(named) => brain = appetite.install(named),
            Err(_) if !is_news => {}
            Err(mistakes) if brain.is_some() => {
                tracing::error!("the old brain runs on: {mistakes}")
            }
            Err(mistakes) => tracing::error!("agents wait until this brain is mended: {mistakes}"),
        }
        appetite.shelf.insert(
            id,
            Shelved {
                last_seen: asset.clone(),
                name,
                brain,
            },
        );
    }
}

impl Appetite {
    /// A brain goes by its asset's path, so that two files of one name never collide.
    fn free_name(
        &mut self,
        id: AssetId<BrainAsset>,
        asset: &BrainAsset,
        assets: &Assets<BrainAsset>,
        server: &AssetServer,
    ) -> String {
        // An asset that was dropped and is loaded again takes its old place.
        self.shelf.retain(|&id, _| assets.contains(id));
        let own = asset.brain().map_or("brain", Brain::name);
        // A name cannot hold a slash.
        let stem = server
            .get_path(id)
            .map_or(own.into(), |path| path.to_string().replace('/', "\\"));
        let mut names = (1..).map(|number| {
            if number == 1 {
                stem.clone()
            } else {
                format!("{stem} {number}")
            }
        });
        names
            .find(|name| self.shelf.values().all(|known| known.name != *name))
            .unwrap_or(stem)
    }

    fn install(&mut self, brain: Brain) -> Option<BrainId> {
        let added = self.crowd.add_brain(brain.clone());
        let id = added.or_else(|_| self.crowd.reload(brain.clone())).ok()?;
        self.views.insert(id, BrainView::new(&brain, &self.crowd));
        self.is_stale = true;
        Some(id)
    }
}
