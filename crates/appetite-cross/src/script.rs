//! A game that gives the same commands wherever it runs.

use crate::random::Random;
use crate::{Frame, Result};
use appetite::{Brain, Crowd, Save, Simd};

/// Brains, and what is done with them on each frame.
pub struct Script {
    /// What a difference is reported under.
    pub name: String,
    /// The brains at the start.
    pub brains: Vec<Brain>,
    /// How many frames the script runs for.
    pub frames: u64,
    pub(crate) seed: u64,
    pub(crate) populate: fn(&mut Crowd, &mut Random) -> Result,
    /// Keeps nothing between frames but the crowd, so a save is enough to resume from.
    pub(crate) frame: fn(&mut Crowd, &mut Random, u64) -> Result<Frame>,
}

impl Script {
    /// The crowd before the first frame.
    pub fn begin(&self, simd: Simd) -> Result<Crowd> {
        let mut crowd = self.empty_crowd(simd)?;
        crowd.set_seed(self.seed);
        (self.populate)(&mut crowd, &mut Random::new(self.seed))?;
        Ok(crowd)
    }

    /// Plays the frame of this number.
    pub fn play(&self, crowd: &mut Crowd, number: u64) -> Result<Frame> {
        (self.frame)(crowd, &mut Random::new(self.seed << 32 | number), number)
    }

    /// The frame before which the crowd is saved.
    pub(crate) fn saved_at(&self) -> u64 {
        self.frames / 2
    }

    pub(crate) fn resume(&self, simd: Simd, save: &Save) -> Result<Crowd> {
        let mut crowd = self.empty_crowd(simd)?;
        crowd.load(save)?;
        // The crowd that was saved has no resumed starts to match these.
        crowd.drain_events().for_each(drop);
        Ok(crowd)
    }

    fn empty_crowd(&self, simd: Simd) -> Result<Crowd> {
        let mut crowd = Crowd::new(0);
        crowd.set_simd(simd);
        for brain in &self.brains {
            crowd.add_brain(brain.clone())?;
        }
        Ok(crowd)
    }
}
