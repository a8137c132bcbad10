//! What each agent did when, in bounded memory.

use appetite::AgentId;
use std::collections::{BTreeMap, HashMap};

const MOST_LANES: usize = 100_000;
/// The most bands, dithers and notes in all lanes together.
const MOST_ENTRIES: usize = 3_000_000;
const FIRST_RESOLUTION: u64 = 250_000_000;

/// Times are in nanoseconds.
pub struct Lanes {
    pub lanes: BTreeMap<AgentId, Lane>,
    pub actions: Vec<String>,
    /// A band no longer than this is merged into the next. Doubles whenever the lanes are full.
    pub resolution: u64,
    pub dithers: u64,
    /// Whether some agents came too late for a lane.
    pub is_crowded: bool,
    indices: HashMap<String, u32>,
    entries: usize,
    most_entries: usize,
}

#[derive(Default)]
pub struct Lane {
    pub bands: Vec<Band>,
    pub dithers: Vec<u64>,
    /// Includes the dithers that were too close together to keep.
    pub dither_count: u64,
    pub notes: Vec<(u64, Note)>,
}

/// A moment that begins no band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    ExitStep,
    DroppedOrder,
}

/// One run of an action, which lasts until the next band begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub start: u64,
    /// An index into [`Lanes::actions`]. `None` while the agent does nothing, or is gone.
    pub action: Option<u32>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self {
            lanes: BTreeMap::new(),
            actions: Vec::new(),
            resolution: 0,
            dithers: 0,
            is_crowded: false,
            indices: HashMap::new(),
            entries: 0,
            most_entries: MOST_ENTRIES,
        }
    }
}

impl Lanes {
    pub fn admit(&mut self, agent: AgentId) -> Option<&mut Lane> {
        if self.lanes.len() < MOST_LANES {
            return Some(self.lanes.entry(agent).or_default());
        }
        self.is_crowded |= !self.lanes.contains_key(&agent);
        self.lanes.get_mut(&agent)
    }

    pub fn add(&mut self, agent: AgentId, start: u64, action: Option<&str>, is_dither: bool) {
        let action = action.map(|name| match self.indices.get(name) {
            Some(&index) => index,
            None => {
                self.actions.push(name.into());
                *self
                    .indices
                    .entry(name.into())
                    .or_insert(self.actions.len() as u32 - 1)
            }
        });
        let resolution = self.resolution;
        self.dithers += u64::from(is_dither);
        let Some(lane) = self.admit(agent) else {
            return;
        };
        let before = lane.entries();
        lane.push(Band { start, action }, resolution);
        if is_dither {
            lane.dither_count += 1;
            lane.push_dither(start, resolution);
        }
        let added = lane.entries() - before;
        self.count(added);
    }

    pub fn note(&mut self, agent: AgentId, time: u64, note: Note) {
        let resolution = self.resolution;
        if let Some(lane) = self.admit(agent) {
            let is_added = lane.push_note((time, note), resolution);
            self.count(is_added.into());
        }
    }

    fn count(&mut self, added: usize) {
        self.entries += added;
        while self.entries > self.most_entries {
            self.coarsen();
        }
    }

    fn coarsen(&mut self) {
        self.resolution = FIRST_RESOLUTION.max(self.resolution.saturating_mul(2));
        for lane in self.lanes.values_mut() {
            for band in std::mem::take(&mut lane.bands) {
                lane.push(band, self.resolution);
            }
            for time in std::mem::take(&mut lane.dithers) {
                lane.push_dither(time, self.resolution);
            }
            for note in std::mem::take(&mut lane.notes) {
                lane.push_note(note, self.resolution);
            }
        }
        self.entries = self.lanes.values().map(Lane::entries).sum();
    }
}

impl Lane {
    /// The index of the band that covers a time.
    pub fn band_at(&self, time: u64) -> Option<usize> {
        let begun = self.bands.partition_point(|band| band.start <= time);
        begun.checked_sub(1)
    }

    /// When the agent's actions started.
    pub fn starts(&self) -> impl DoubleEndedIterator<Item = u64> {
        let bands = self.bands.iter();
        bands.filter_map(|band| band.action.and(Some(band.start)))
    }

    fn push(&mut self, band: Band, resolution: u64) {
        match self.bands.last_mut() {
            Some(last) if band.start - last.start <= resolution => last.action = band.action,
            _ => self.bands.push(band),
        }
    }

    fn push_dither(&mut self, time: u64, resolution: u64) {
        if self
            .dithers
            .last()
            .is_none_or(|last| time - last > resolution)
        {
            self.dithers.push(time);
        }
    }

    fn push_note(&mut self, note: (u64, Note), resolution: u64) -> bool {
        let is_apart = self
            .notes
            .last()
            .is_none_or(|last| note.0 - last.0 > resolution);
        self.notes.extend(is_apart.then_some(note));
        is_apart
    }

    fn entries(&self) -> usize {
        self.bands.len() + self.dithers.len() + self.notes.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_lanes_lose_short_bands_and_keep_long_ones() {
        const TENTH: u64 = 100_000_000;
        let mut lanes = Lanes {
            most_entries: 100,
            ..Lanes::default()
        };
        let agent = AgentId::from(1);
        for tick in 0..1000 {
            lanes.add(
                agent,
                tick * TENTH,
                Some(["eat", "flee"][tick as usize % 2]),
                true,
            );
        }
        lanes.add(agent, 1000 * TENTH, Some("sleep"), false);
        lanes.add(agent, 2000 * TENTH, None, false);

        let lane = &lanes.lanes[&agent];
        assert!(lane.entries() <= 100);
        assert_eq!(lane.dither_count, 1000);
        let band = lane.bands[lane.band_at(1500 * TENTH).unwrap()];
        assert_eq!(lanes.actions[band.action.unwrap() as usize], "sleep");
    }
}
