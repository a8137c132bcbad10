//! What steps do to inputs, places and counters.

use super::job::{Item, Object};
use super::task::Task;
use super::world::ScenarioWorld;
use crate::scenario::plan::{Change, Counted, Quantity, Subject};
use appetite::{Crowd, Error, Ticket};

impl ScenarioWorld {
    pub fn apply(&mut self, changes: &[Change], times: f64, agent: usize, task: &Task) {
        for change in changes {
            let amount = &change.amount.times(times).times(task.scale);
            let changed = match &change.quantity {
                Quantity::Input(input) => self.columns.change(*input, agent, amount),
                Quantity::Field(subject, field) => {
                    let sites = self.at_hand(subject, agent, task).into_iter();
                    let changed = sites.map(|(site, _)| self.sites.change(site, field, amount));
                    changed.sum()
                }
            };
            self.count(task.step, changed, |it| it.adds_up(change));
        }
    }

    pub fn count(&mut self, step: usize, amount: f64, is_meant: impl Fn(&Counted) -> bool) {
        for (counter, count) in self.plan.counters.iter().zip(&mut self.counts) {
            if counter.step == step && is_meant(&counter.counted) {
                *count += amount;
            }
        }
    }

    /// Whether all that finishing a step would touch is still there. Of two who reach for one place, only the first gets it.
    pub fn can_finish(&self, agent: usize, task: &Task) -> bool {
        let step = &self.plan.steps[task.step];
        let changed = step.on_finish.iter().filter_map(|it| Some(it.field()?.0));
        changed.chain(step.takes()).all(|subject| {
            let items = self.bodies[agent].job.items_of(subject, task.at);
            !items.is_empty() && items.iter().all(|item| self.site_at_hand(item).is_some())
        })
    }

    /// Does what finishing a step does. `ticket` is the run's present one, if the run goes on.
    pub fn finish(
        &mut self,
        agent: usize,
        task: &Task,
        ticket: Option<Ticket>,
        crowd: &mut Crowd,
    ) -> Result<(), Error> {
        let plan = self.plan.clone();
        let step = &plan.steps[task.step];
        self.count(task.step, 1.0, |it| *it == Counted::Finishes);
        self.apply(&step.on_finish, 1.0, agent, task);
        for subject in step.takes() {
            for (site, item) in self.at_hand(subject, agent, task) {
                let items = &mut self.bodies[agent].job.items;
                if step.uses_up.contains(subject) {
                    items.retain(|it| it.object != item.object);
                    self.sites.use_up(site, self.now, crowd)?;
                } else {
                    let same = items.iter_mut().filter(|it| it.object == item.object);
                    same.for_each(|it| it.is_carried = true);
                    self.sites.pick_up(site, crowd)?;
                }
                // A pick that is gone would end the run.
                if let Some(ticket) = ticket {
                    crowd.release_with(ticket, item.kind, site as u64)?;
                }
            }
        }
        Ok(())
    }

    /// Puts down all that an agent carries, where it stands.
    pub fn end_job(&mut self, agent: usize, crowd: &mut Crowd) -> Result<(), Error> {
        let body = &mut self.bodies[agent];
        for item in std::mem::take(&mut body.job).items {
            if let (Object::Site(site), true) = (item.object, item.is_carried) {
                self.sites.put_down(site, body.position(), crowd)?;
            }
        }
        Ok(())
    }

    fn at_hand(&self, subject: &Subject, agent: usize, task: &Task) -> Vec<(usize, Item)> {
        let items = self.bodies[agent].job.items_of(subject, task.at);
        let with_site = |item| Some((self.site_at_hand(&item)?, item));
        items.into_iter().filter_map(with_site).collect()
    }

    /// An item's site, unless that is used up or somebody else carries it.
    fn site_at_hand(&self, item: &Item) -> Option<usize> {
        let site = item.object.site()?;
        (item.is_carried || self.sites.get(site)?.is_on_map()).then_some(site)
    }
}
