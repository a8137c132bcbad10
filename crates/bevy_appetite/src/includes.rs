//! Which includes Bevy may watch.
//!
//! Bevy overflows its stack on a change to files that have read each other, and it never forgets such a read.

use bevy_asset::AssetPath;
use std::collections::{HashMap, HashSet};

/// For each brain, all that Bevy has ever watched for it.
#[derive(Default)]
pub(crate) struct WatchedIncludes(HashMap<AssetPath<'static>, HashSet<AssetPath<'static>>>);

impl WatchedIncludes {
    /// Adds an include and returns true, unless it would close a cycle.
    pub fn add(&mut self, brain: &AssetPath<'static>, include: &AssetPath<'static>) -> bool {
        let mut reached = HashSet::from([include]);
        let mut waiting = vec![include];
        while let Some(file) = waiting.pop() {
            let next = self.0.get(file).into_iter().flatten();
            waiting.extend(next.filter(|&it| reached.insert(it)));
        }
        if reached.contains(brain) {
            return false;
        }
        let includes = self.0.entry(brain.clone()).or_default();
        includes.insert(include.clone());
        true
    }
}
