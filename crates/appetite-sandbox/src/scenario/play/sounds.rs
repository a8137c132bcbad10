//! What agents hear: the sounds of steps, and those that nobody makes.
//!
//! Unless a sound is of an agent, its id comes after those of the places, so that it is taken for none of them.

use super::columns::told;
use super::world::ScenarioWorld;
use crate::scenario::plan::Sound;
use appetite::{Brain, Crowd, Error, Event, KindInfo, Stimulus};
use glam::Vec2;
use std::time::Duration;

impl ScenarioWorld {
    /// Makes those of the scenario's own sounds whose time has come.
    pub fn make_sounds(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        let plan = self.plan.clone();
        for (index, sound) in plan.sounds.iter().enumerate() {
            if self.sounds_due[index].is_some_and(|due| due <= self.now) {
                let at = plan.walls.nearest_free(sound.at.draw(&mut self.random));
                self.sounds_due[index] = self.emit(sound, self.sites.len() + index, at, crowd)?;
            }
        }
        Ok(())
    }

    /// Makes a step's sound, and gives the time of the next.
    pub fn emit_from(
        &mut self,
        agent: usize,
        sound: &Sound,
        crowd: &mut Crowd,
    ) -> Result<Option<Duration>, Error> {
        let id = match declarations(crowd, sound).any(KindInfo::is_agents) {
            true => agent,
            false => self.sites.len() + self.plan.sounds.len() + agent,
        };
        self.emit(sound, id, self.bodies[agent].position(), crowd)
    }

    /// Passes on what an agent remembers of the target of the step that an event begins.
    pub fn tell(&self, event: Event, radius: f32, crowd: &mut Crowd) -> Result<(), Error> {
        let group = self.group(event.agent().get() as usize);
        match event.kind().zip(event.target()) {
            Some((kind, id)) if group.remembers(crowd.name(kind)) => {
                crowd.tell(event.agent(), kind, id, radius)
            }
            _ => Ok(()),
        }
    }

    /// A brain that stands in may be deaf to the sound, or to some of its fields.
    fn emit(
        &mut self,
        sound: &Sound,
        id: usize,
        at: Vec2,
        crowd: &mut Crowd,
    ) -> Result<Option<Duration>, Error> {
        let fields = Vec::from_iter(sound.fields.iter().filter_map(|(name, value)| {
            let value = value.draw(&mut self.random).into();
            let mut fields = declarations(crowd, sound).flat_map(KindInfo::fields);
            let field = fields.find(|it| it.name() == name && !it.is_measured())?;
            Some((&**name, told(value, field.is_whole())))
        }));
        if declarations(crowd, sound).any(|kind| kind.forget().is_some()) {
            let stimulus = Stimulus::new(&*sound.kind, id as u64, at.to_array(), sound.radius);
            crowd.emit(stimulus.awareness(sound.awareness).fields(&fields))?;
        }
        let wait = sound.every.map(|it| it.draw(&mut self.random));
        // Half a tick early, so that the sound comes at the nearest tick.
        let wait = wait.map(|it| Duration::from_secs_f32(it).saturating_sub(self.plan.tick / 2));
        Ok(wait.map(|wait| self.now + wait))
    }
}

fn declarations<'a>(crowd: &'a Crowd, sound: &Sound) -> impl Iterator<Item = KindInfo<'a>> {
    crowd
        .brains()
        .filter_map(|brain: &Brain| brain.kind(&sound.kind))
}
