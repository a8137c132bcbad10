//! One choice from given values, with no crowd.

mod scene;
mod situation;

pub use situation::Situation;

use crate::brain::Brain;
use crate::choose::{Chooser, Decision, Scratch};
use crate::error::Error;
use crate::explain::{Chosen, Explanation};
use crate::lanes::Simd;
use scene::SituationScene;

impl Brain {
    /// One choice, for a behavior tree's node or a turn-based game. `None` if nothing is eligible.
    ///
    /// ```
    /// # let brain: appetite::Brain = "inputs.hunger = [0, 100]\nactions.eat.consider.hunger = 'rising'".parse()?;
    /// let choice = brain.decide([("hunger", 80.0)])?;
    /// assert_eq!(choice.unwrap().action, "eat");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// As in a tick, a running option whose `until` holds is over before the choice is made.
    pub fn decide<'a>(&self, situation: impl Into<Situation<'a>>) -> Result<Option<Chosen>, Error> {
        let (scene, mut scratch) = self.set_up(&situation.into())?;
        let mut chooser = self.chooser(&scene, &mut scratch);
        chooser.choose();
        let decision = chooser.scratch.decisions().next();
        let choice = match (decision, scene.running) {
            (Some((_, Decision::Switch { choice, .. })), _) => {
                choice.map(|choice| (choice.action.into(), scene.id(choice.slot), choice.score))
            }
            (_, running) => {
                running.map(|(action, target)| (action, target.id, chooser.running_score(action)))
            }
        };
        Ok(choice.map(|(action, target, score)| Chosen::new(scene.brain, action, target, score)))
    }

    /// The same choice as [`decide`](Self::decide), with every option and every value behind it.
    pub fn explain<'a>(&self, situation: impl Into<Situation<'a>>) -> Result<Explanation, Error> {
        let (scene, mut scratch) = self.set_up(&situation.into())?;
        Ok(Explanation::new(
            scene.brain,
            self.chooser(&scene, &mut scratch).examine(),
            false,
        ))
    }

    fn set_up(&self, situation: &Situation) -> Result<(SituationScene<'_>, Scratch), Error> {
        let mut scene = SituationScene::new(self.definition(), situation)?;
        let mut scratch = Scratch::default();
        if scene.running.is_some() && self.chooser(&scene, &mut scratch).finished() != 0 {
            scene.finish(&self.programs().kernels);
        }
        Ok((scene, scratch))
    }

    fn chooser<'a>(
        &'a self,
        scene: &'a SituationScene,
        scratch: &'a mut Scratch,
    ) -> Chooser<'a, 'a> {
        let (brain, programs) = (self.definition(), self.programs());
        Chooser {
            brain,
            programs,
            simd: Simd::default(),
            scene,
            senses: None,
            scratch,
        }
    }
}
