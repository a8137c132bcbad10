//! Brains as assets, and their loader.

use crate::includes::WatchedIncludes;
use appetite::{Brain, BrainError};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetLoader, AssetPath, AssetServer, AssetServerMode, Assets, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use std::collections::HashMap;
use std::path::PathBuf;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

/// A brain file with its includes, or a brain made in code.
///
/// A file that has mistakes loads too, so that Bevy goes on watching its includes. The mistakes are logged once.
///
/// Loading a brain without its type, as `load_folder` does, needs a name that ends in `.brain.toml`.
/// So does a brain in a game that has processed assets and its own loader for `.toml`.
/// With processed assets, an include's name must end in `.toml`, since Bevy leaves out a file that has no loader.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BrainAsset {
    brain: Arc<Result<Brain, BrainError>>,
    /// Whether an include is missing, or is one that Bevy may not watch.
    is_polled: bool,
}

impl BrainAsset {
    /// The brain, or what is wrong with its file.
    pub fn brain(&self) -> Result<&Brain, &BrainError> {
        self.brain.as_ref().as_ref()
    }

    /// Whether both come from one load of a file or one brain made in code, or a poll has found no change.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.brain, &other.brain) || self.is_polled && self.brain == other.brain
    }
}

impl From<Brain> for BrainAsset {
    fn from(brain: Brain) -> Self {
        Self {
            brain: Arc::new(Ok(brain)),
            is_polled: false,
        }
    }
}

/// Games' `.meta` files name this type by its path, so it cannot be moved or renamed.
#[derive(TypePath)]
pub(crate) struct BrainLoader {
    extensions: &'static [&'static str],
    watched: Mutex<WatchedIncludes>,
}

impl FromWorld for BrainLoader {
    /// Bevy's processor leaves out a file whose extension has no loader, and a load of that file never ends.
    /// So with processed assets this loader takes plain `.toml` too, unless the game has a loader for that.
    fn from_world(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>();
        // The search waits only for a loader that has been announced, and is not yet there.
        let search = pin!(server.get_asset_loader_with_extension("toml"));
        let rival = search.poll(&mut Context::from_waker(Waker::noop()));
        let extensions: &[&str] = match (server.mode(), rival) {
            (AssetServerMode::Processed, Poll::Ready(Err(_))) => &["brain.toml", "toml"],
            _ => &["brain.toml"],
        };
        Self {
            extensions,
            watched: Mutex::default(),
        }
    }
}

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
        let mut is_polled = false;
        loop {
            let mut wanted = Vec::new();
            let brain = Brain::parse_with(&path, &contents, |path| {
                includes.get(path).cloned().unwrap_or_else(|| {
                    wanted.push(path.to_owned());
                    Err(String::new())
                })
            });
            if wanted.is_empty() {
                return Ok(BrainAsset {
                    brain: Arc::new(brain),
                    is_polled,
                });
            }
            for path in wanted {
                let file = AssetPath::from_path_buf(PathBuf::from(&path))
                    .with_source(own.source().clone_owned());
                if file.is_unapproved() {
                    includes.insert(path, Err("it lies outside the assets' folder".into()));
                    continue;
                }
                let is_watched = self.watched.lock().is_ok_and(|mut it| it.add(&own, &file));
                let bytes = match is_watched {
                    true => context.read_asset_bytes(file).await,
                    false => context.begin_labeled_asset().read_asset_bytes(file).await,
                };
                is_polled |= !is_watched || bytes.is_err();
                includes.insert(path, bytes.map_err(|cause| cause.to_string()));
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        self.extensions
    }
}

/// Loads again the brains that have an include of whose changes Bevy would not tell.
pub(crate) fn poll_includes(assets: Res<Assets<BrainAsset>>, server: Res<AssetServer>) {
    if !server.watching_for_changes() {
        return;
    }
    for (id, _) in assets.iter().filter(|(_, asset)| asset.is_polled) {
        if let Some(path) = server.get_path(id) {
            server.reload(path);
        }
    }
}
