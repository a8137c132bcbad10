//! The places of one run, and what the crowd is told of them.

use crate::random::Random;
use crate::scenario::plan::{Interval, Place, Plan};
use appetite::{Brain, Crowd, Error, Field, Kind, Target};
use glam::Vec2;

/// One place. Its index among all sites is its target id.
pub(super) struct Site {
    /// An index into the plan's places.
    pub plan_index: usize,
    pub position: Vec2,
    /// In the order of that place's fields.
    pub fields: Vec<f32>,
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

pub(super) fn draw(plan: &Plan, random: &mut Random) -> Vec<Site> {
    let mut sites = Vec::new();
    for (plan_index, place) in plan.places.iter().enumerate() {
        sites.extend((0..place.count).map(|_| {
            Site {
                plan_index,
                position: place.at.draw(random),
                fields: place
                    .fields
                    .iter()
                    .map(|it| it.value.draw(random))
                    .collect(),
            }
        }));
    }
    sites
}

/// Tells the crowd as much of each site as its brains have a use for.
pub(super) fn describe(sites: &[Site], plan: &Plan, crowd: &mut Crowd) -> Result<(), Error> {
    for (id, site) in (0_u64..).zip(sites) {
        let place = &plan.places[site.plan_index];
        let Ok(kind) = crowd.handle::<Kind>(&place.kind) else {
            continue;
        };
        let names = place.fields.iter().map(|field| field.name.as_str());
        let mut fields = Vec::from_iter(names.zip(site.fields.iter().copied()));
        fields.retain(|(name, _)| crowd.brains().any(|brain| reads(brain, place, name)));
        let mut target = Target::new(kind, id).fields(&fields);
        if plan.map.is_some() {
            target = target.at(site.position.to_array());
        }
        if let Some(capacity) = place.capacity {
            target = target.capacity(capacity);
        }
        crowd.set_target(target)?;
    }
    Ok(())
}

/// The routes that agents with this brain must be told of.
pub(super) fn routes(
    sites: &[Site],
    plan: &Plan,
    brain: &Brain,
    crowd: &Crowd,
) -> Result<Vec<Route>, Error> {
    let mut routes = Vec::new();
    for (site, Site { plan_index, .. }) in sites.iter().enumerate() {
        let place = &plan.places[*plan_index];
        for field in &place.fields {
            let mut hazards = plan.hazards.iter();
            if let Some(hazard) = hazards.position(|it| it.field.as_ref() == Some(&field.name))
                && reads(brain, place, &field.name)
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

fn reads(brain: &Brain, place: &Place, field: &str) -> bool {
    let kind = brain.kind(&place.kind);
    kind.is_some_and(|kind| kind.fields().any(|each| each.name() == field))
}
