//! The places of one run, and what the crowd is told of them.

use super::columns::told;
use crate::random::Random;
use crate::scenario::plan::{Amount, Interval, Place, Plan};
use appetite::{Brain, Crowd, Error, Field, InputInfo, Kind, Target};
use glam::Vec2;
use std::sync::Arc;
use std::time::Duration;

pub(super) struct Sites {
    plan: Arc<Plan>,
    /// By target id.
    all: Vec<Site>,
    /// For the places that respawn.
    random: Random,
}

/// One place.
pub(super) struct Site {
    /// An index into the plan's places.
    pub plan_index: usize,
    pub position: Vec2,
    /// In the order of that place's fields. `f64`, so that a slow drift is not lost in rounding.
    fields: Vec<f64>,
    presence: Presence,
    /// Whether a field has changed since the crowd was told.
    has_changed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    OnMap,
    Carried,
    UsedUp { until: Option<Duration> },
}

/// A field that a hazard sets. Each agent has its own route to a place, so the value goes in a goal.
pub(super) struct Route {
    pub site: usize,
    /// The first of the plan's hazards that sets the field.
    pub hazard: usize,
    pub kind: Kind,
    pub field: Field,
    pub range: Interval,
}

impl Site {
    fn draw(plan: &Plan, plan_index: usize, random: &mut Random) -> Self {
        let place = &plan.places[plan_index];
        let position = plan.walls.nearest_free(place.at.draw(random));
        let fields = place.fields.iter().map(|it| it.value.draw(random).into());
        Self {
            plan_index,
            position,
            fields: fields.collect(),
            presence: Presence::OnMap,
            has_changed: false,
        }
    }

    pub fn is_on_map(&self) -> bool {
        self.presence == Presence::OnMap
    }

    /// Moves a field within its range, and gives how far it went.
    fn shift(&mut self, place: &Place, field: usize, amount: f64) -> f64 {
        let Interval { low, high } = place.fields[field].range;
        let before = self.fields[field];
        self.fields[field] = (before + amount).clamp(low.into(), high.into());
        self.has_changed |= self.fields[field] != before;
        (self.fields[field] - before).abs()
    }
}

impl Sites {
    pub fn draw(plan: &Arc<Plan>, random: &mut Random, for_respawns: Random) -> Self {
        let mut all = Vec::new();
        for (index, place) in plan.places.iter().enumerate() {
            all.extend((0..place.count).map(|_| Site::draw(plan, index, random)));
        }
        Self {
            plan: plan.clone(),
            all,
            random: for_respawns,
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, site: usize) -> Option<&Site> {
        self.all.get(site)
    }

    pub fn on_map(&self) -> impl Iterator<Item = &Site> {
        self.all.iter().filter(|site| site.is_on_map())
    }

    pub fn place(&self, site: usize) -> &Place {
        &self.plan.places[self.all[site].plan_index]
    }

    pub fn field(&self, site: usize, name: &str) -> Option<f64> {
        Some(self.get(site)?.fields[self.place(site).field(name)?])
    }

    /// Changes a field, if the site has it. Returns how far the value moved.
    pub fn change(&mut self, site: usize, field: &str, amount: &Amount) -> f64 {
        let site = &mut self.all[site];
        let place = &self.plan.places[site.plan_index];
        let field = place.field(field);
        field.map_or(0.0, |field| {
            let amount = amount.for_value(site.fields[field], &place.fields[field].names);
            site.shift(place, field, amount)
        })
    }

    pub fn pick_up(&mut self, site: usize, crowd: &mut Crowd) -> Result<(), Error> {
        self.all[site].presence = Presence::Carried;
        self.describe(site, crowd)
    }

    pub fn put_down(&mut self, site: usize, at: Vec2, crowd: &mut Crowd) -> Result<(), Error> {
        self.all[site].position = at;
        self.all[site].presence = Presence::OnMap;
        self.describe(site, crowd)
    }

    pub fn use_up(&mut self, site: usize, now: Duration, crowd: &mut Crowd) -> Result<(), Error> {
        let respawn = self.place(site).respawn;
        let wait = respawn.map(|it| Duration::from_secs_f32(it.draw(&mut self.random)));
        // A tick must find the place gone, or runs on the old one would go on with the new.
        let until = wait.map(|wait| now + wait.max(self.plan.tick));
        self.all[site].presence = Presence::UsedUp { until };
        self.describe(site, crowd)
    }

    /// Lets fields drift for a tick, and brings back the places whose time has come.
    pub fn replenish(&mut self, now: Duration) {
        let seconds = self.plan.tick.as_secs_f64();
        for site in &mut self.all {
            if matches!(site.presence, Presence::UsedUp { until: Some(time) } if time <= now) {
                *site = Site::draw(&self.plan, site.plan_index, &mut self.random);
                site.has_changed = true;
            }
            let place = &self.plan.places[site.plan_index];
            for (index, field) in place.fields.iter().enumerate() {
                if field.per_second != 0.0 {
                    site.shift(place, index, f64::from(field.per_second) * seconds);
                }
            }
        }
    }

    pub fn describe_all(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        (0..self.all.len()).try_for_each(|site| self.describe(site, crowd))
    }

    pub fn describe_changes(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        for site in 0..self.all.len() {
            if self.all[site].has_changed && self.all[site].is_on_map() {
                self.describe(site, crowd)?;
            }
        }
        Ok(())
    }

    /// Tells the crowd as much of a site as its brains have a use for.
    fn describe(&mut self, id: usize, crowd: &mut Crowd) -> Result<(), Error> {
        self.all[id].has_changed = false;
        let site = &self.all[id];
        let place = self.place(id);
        let Ok(kind) = crowd.handle::<Kind>(&place.kind) else {
            return Ok(());
        };
        if !site.is_on_map() {
            return crowd.remove_target(kind, id as u64);
        }
        let names = place.fields.iter().map(|field| field.name.as_str());
        let fields = Vec::from_iter(names.zip(&site.fields).filter_map(|(name, &value)| {
            let declared = crowd
                .brains()
                .find_map(|brain| declared(brain, place, name))?;
            Some((name, told(value, declared.is_whole())))
        }));
        let mut target = Target::new(kind, id as u64).fields(&fields);
        if self.plan.map.is_some() {
            target = target.at(site.position.to_array());
        }
        if let Some(capacity) = place.capacity {
            target = target.capacity(capacity);
        }
        crowd.set_target(target)
    }
}

/// The routes that agents with this brain must be told of.
pub(super) fn routes(sites: &Sites, brain: &Brain, crowd: &Crowd) -> Result<Vec<Route>, Error> {
    let mut routes = Vec::new();
    for site in 0..sites.all.len() {
        let place = sites.place(site);
        for field in &place.fields {
            let mut hazards = sites.plan.hazards.iter();
            if let Some(hazard) = hazards.position(|it| it.field.as_ref() == Some(&field.name))
                && declared(brain, place, &field.name).is_some()
            {
                routes.push(Route {
                    site,
                    hazard,
                    kind: crowd.handle(&place.kind)?,
                    field: crowd.handle(&field.name)?,
                    range: field.range,
                });
            }
        }
    }
    Ok(routes)
}

fn declared<'a>(brain: &'a Brain, place: &Place, field: &str) -> Option<InputInfo<'a>> {
    brain
        .kind(&place.kind)?
        .fields()
        .find(|each| each.name() == field && !each.is_measured())
}
