//! The places of one run, and what the crowd is told of them.

use crate::random::Random;
use crate::scenario::plan::{Place, Plan, Spread};
use appetite::{Brain, Crowd, Error, Field, Kind, Target};
use glam::Vec2;

/// One place. Its index among them all is its target id.
pub(super) struct Site {
    /// Which of the plan's places it is one of.
    pub sort: usize,
    pub position: Vec2,
    /// In the order of that place's fields.
    pub fields: Vec<f32>,
}

/// A field that a hazard sets. Each agent has its own way to a place, so the value goes in a goal.
pub(super) struct Way {
    pub site: usize,
    /// The first of the plan's hazards that sets it.
    pub hazard: usize,
    pub kind: Kind,
    pub field: Field,
    pub range: Spread,
}

pub(super) fn draw(plan: &Plan, random: &mut Random) -> Vec<Site> {
    let mut sites = Vec::new();
    for (sort, place) in plan.places.iter().enumerate() {
        sites.extend((0..place.count).map(|_| {
            Site {
                sort,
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
        let place = &plan.places[site.sort];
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

/// The ways that agents with this brain must be told of.
pub(super) fn ways(
    sites: &[Site],
    plan: &Plan,
    brain: &Brain,
    crowd: &Crowd,
) -> Result<Vec<Way>, Error> {
    let mut ways = Vec::new();
    for (site, Site { sort, .. }) in sites.iter().enumerate() {
        let place = &plan.places[*sort];
        for field in &place.fields {
            let mut hazards = plan.hazards.iter();
            if let Some(hazard) = hazards.position(|it| it.field.as_ref() == Some(&field.name))
                && reads(brain, place, &field.name)
            {
                ways.push(Way {
                    site,
                    hazard,
                    kind: crowd.handle(&place.kind)?,
                    field: crowd.handle(&field.name)?,
                    range: field.range,
                });
            }
        }
    }
    Ok(ways)
}

fn reads(brain: &Brain, place: &Place, field: &str) -> bool {
    let kind = brain.kind(&place.kind);
    kind.is_some_and(|kind| kind.fields().any(|each| each.name() == field))
}
