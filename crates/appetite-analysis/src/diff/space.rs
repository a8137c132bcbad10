//! All the situations that either of two brains may meet, as points with one number for each dimension.

use crate::bounds::Bounds;
use crate::case::{Case, CaseTarget, carried_over};
use crate::landmarks::{Reads, choice_terms, horizons, landmarks, truth_tests, with_kind};
use crate::percepts;
use crate::prover::{FAR, most_taken};
use appetite::internals::{Definition, Kind, Percept, Term, Variable, mix};
use std::collections::{BTreeMap, HashMap};

/// Multiples of these primes' square roots fill a cube evenly. Further dimensions are random, as larger
/// primes need more samples than there are before they do better.
const PRIMES: [u8; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

/// The value of a switch that is left as each brain has it. Off is 0, and on is 1.
const UNTOUCHED: f32 = -1.0;

pub(super) struct Space<'a> {
    pub dimensions: Vec<Dimension<'a>>,
    /// For each kind, how many targets are there if any is. They are alike, and enough for any option's needs.
    pub copies: HashMap<&'a str, usize>,
    /// For each kind whose `seen` is read, that dimension.
    seen: HashMap<&'a str, usize>,
    /// The old brain's layout, and the new brain's.
    layouts: [Layout<'a>; 2],
    seed: u64,
}

pub(super) struct Dimension<'a> {
    pub meaning: Meaning<'a>,
    pub low: f32,
    pub high: f32,
    /// The value that an example can leave out.
    pub default: f32,
    /// Values at which a difference may hide that has no area.
    landmarks: Vec<f32>,
    /// How both brains together read the value.
    reads: Reads,
    /// Whether each brain that has it declares it whole.
    is_whole: bool,
    /// The named values of both brains. Each stands for its index here.
    names: Vec<&'a str>,
}

/// What a dimension stands for. Names are used, as the two brains number things differently.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Meaning<'a> {
    Input(&'a str),
    /// A target of this kind is there from 0.5 up.
    Present(&'a str),
    Distance(&'a str),
    Field(&'a str, &'a str),
    Percept(&'a str, Percept),
    Switch(&'a str),
}

/// Which dimension gives each of one brain's values.
struct Layout<'a> {
    brain: &'a Definition,
    inputs: Vec<usize>,
    kinds: Vec<KindLayout>,
}

struct KindLayout {
    present: usize,
    distance: usize,
    fields: Vec<usize>,
    /// Those that a choice can depend on.
    percepts: BTreeMap<Percept, usize>,
}

#[derive(Default)]
struct Builder<'a> {
    dimensions: Vec<Dimension<'a>>,
    places: HashMap<Meaning<'a>, usize>,
}

impl<'a> Space<'a> {
    pub fn new(brains: [&'a Definition; 2], seed: u64) -> Self {
        let mut builder = Builder::default();
        let layouts = brains.map(|brain| builder.lay_out(brain));
        for switch in switches(brains) {
            let place = builder.add(Meaning::Switch(switch), [UNTOUCHED; 3]);
            builder.dimensions[place].landmarks.extend([0.0, 1.0]);
        }
        for Dimension {
            meaning,
            low,
            high,
            landmarks,
            is_whole,
            ..
        } in &mut builder.dimensions
        {
            if let Meaning::Input(_) | Meaning::Field(..) | Meaning::Percept(..) = meaning {
                landmarks.retain(|value| (*low..=*high).contains(value));
            }
            landmarks.retain(|value| !*is_whole || value.fract() == 0.0);
            landmarks.sort_by(f32::total_cmp);
            landmarks.dedup();
        }
        let mut copies = HashMap::new();
        for brain in brains {
            for (kind, taken) in brain.kinds.iter().zip(most_taken(brain)) {
                let most = copies.entry(&*kind.name).or_insert(taken);
                *most = taken.max(*most);
            }
        }
        let seen = builder
            .places
            .iter()
            .filter_map(|(meaning, &place)| match *meaning {
                Meaning::Percept(kind, Percept::Seen) => Some((kind, place)),
                _ => None,
            });
        Self {
            seen: seen.collect(),
            dimensions: builder.dimensions,
            copies,
            layouts,
            seed,
        }
    }

    /// One of a sequence of points that is evenly spread, wherever it is cut off.
    pub fn sample(&self, index: u64) -> Vec<f32> {
        let value = |(place, dimension): (usize, &Dimension)| {
            let fraction = match PRIMES.get(place) {
                Some(&prime) => self.random(0, place) + index as f64 * f64::from(prime).sqrt(),
                None => self.random(index, place),
            };
            dimension.value(fraction.fract())
        };
        self.dimensions.iter().enumerate().map(value).collect()
    }

    /// A sample with some of its values moved to landmarks: few in one probe, and all in another.
    pub fn probe(&self, index: u64) -> Vec<f32> {
        let mut point = self.sample(index);
        let moved = [0.2, 0.5, 0.8, 1.0][index as usize % 4];
        for (place, (value, dimension)) in point.iter_mut().zip(&self.dimensions).enumerate() {
            let pick = self.random(!index, place) / moved * dimension.landmarks.len() as f64;
            *value = *dimension.landmarks.get(pick as usize).unwrap_or(value);
        }
        point
    }

    /// A point as the old brain and the new meet it, less what each does not know or has by default.
    pub fn cases(&self, point: &[f32]) -> [Case; 2] {
        [0, 1].map(|side| self.case(side, point))
    }

    /// The same for one of the two brains.
    pub fn case(&self, side: usize, point: &[f32]) -> Case {
        let values = |declared: &[Variable], places: &[usize]| {
            let values = declared.iter().zip(places).map(|(variable, &place)| {
                let value = point[place];
                let name = self.dimensions[place].name(value);
                (variable, carried_over(variable, name, value))
            });
            let unusual = values.filter(|(variable, value)| *value != variable.default);
            Vec::from_iter(unusual.map(|(variable, value)| (variable.name.clone(), value)))
        };
        let switch = |(dimension, &value): (&Dimension, &f32)| match dimension.meaning {
            Meaning::Switch(name) if value != UNTOUCHED => Some((name.into(), value > 0.0)),
            _ => None,
        };
        let layout = &self.layouts[side];
        let kinds = layout.brain.kinds.iter().zip(&layout.kinds);
        let present = kinds.filter(|(_, places)| point[places.present] >= 0.5);
        Case {
            inputs: values(&layout.brain.inputs, &layout.inputs),
            targets: Vec::from_iter(present.flat_map(|(kind, places)| {
                (1..=self.copies[&*kind.name] as u64).map(|id| CaseTarget {
                    kind: kind.name.clone(),
                    id: id.into(),
                    distance: point[places.distance],
                    fields: [
                        values(&kind.fields, &places.fields),
                        self.percepts(kind, places, point),
                    ]
                    .concat(),
                })
            })),
            switches: self
                .dimensions
                .iter()
                .zip(point)
                .filter_map(switch)
                .collect(),
            ..Case::default()
        }
    }

    /// A target's percepts at a point, less those that it has by default.
    fn percepts(&self, kind: &Kind, places: &KindLayout, point: &[f32]) -> Vec<(String, f32)> {
        // Either brain may be the one that reads `seen`.
        let is_seen = kind.sight.is_some()
            && self
                .seen
                .get(&*kind.name)
                .is_some_and(|&it| point[it] == 1.0);
        let values = places
            .percepts
            .iter()
            .map(|(&percept, &place)| match percept {
                Percept::Seen => (percept, is_seen.into()),
                Percept::Age if is_seen => (percept, 0.0),
                _ => (percept, point[place]),
            });
        let unusual = values.filter(|&(percept, value)| value != percept.default());
        Vec::from_iter(unusual.map(|(percept, value)| (percepts::key(kind, percept), value)))
    }

    /// From 0 up to 1.
    fn random(&self, index: u64, place: usize) -> f64 {
        (mix(mix(mix(self.seed) ^ index) ^ place as u64) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

impl Dimension<'_> {
    fn name(&self, value: f32) -> Option<&str> {
        let name = self.names.get(value as usize).copied();
        name.filter(|_| value as usize as f32 == value)
    }

    /// The value that a fraction from 0 up to 1 stands for.
    fn value(&self, fraction: f64) -> f32 {
        let bounds = Bounds::new(self.low, self.high);
        if let Meaning::Percept(_, Percept::Awareness) = self.meaning {
            // Awareness stops at 1 and stays there, so `awareness >= 1` is no rare thing.
            (2.0 * fraction).min(1.0) as f32
        } else if self.is_whole || bounds != Bounds::UNIT || self.reads.truth_tests == 0 {
            bounds.along(fraction, self.is_whole)
        } else if self.reads.is_flag() {
            (fraction >= 0.5).into()
        } else {
            // The value may be a flag or an amount, so half of the samples lie at its ends.
            (2.0 * fraction - 0.5).clamp(0.0, 1.0) as f32
        }
    }
}

impl<'a> Builder<'a> {
    fn lay_out(&mut self, brain: &'a Definition) -> Layout<'a> {
        let inputs = brain.inputs.iter();
        let inputs =
            Vec::from_iter(inputs.map(|it| self.add_variable(Meaning::Input(&it.name), it)));
        let mut kinds = Vec::new();
        let read = percepts::read_by(brain);
        for ((kind, horizon), read) in brain.kinds.iter().zip(horizons(brain)).zip(read) {
            // A grid lacks a point only when all are taken, which is left to the probes.
            let least = kind.grid.is_some().into();
            let present = self.add(Meaning::Present(&kind.name), [least, 1.0, 0.0]);
            let distance = self.add(Meaning::Distance(&kind.name), [0.0, horizon, 0.0]);
            self.dimensions[distance].landmarks.push(FAR);
            let field =
                |it: &'a Variable| self.add_variable(Meaning::Field(&kind.name, &it.name), it);
            let fields = kind.fields.iter().map(field).collect();
            let percepts = read
                .into_iter()
                .filter_map(|percept| Some((percept, self.add_percept(kind, percept)?)));
            kinds.push(KindLayout {
                percepts: percepts.collect(),
                present,
                distance,
                fields,
            });
        }
        for action in &brain.actions {
            let place = |term| match with_kind(action.kind, term) {
                (_, Term::Input(input)) => Some(inputs[input]),
                (Some(kind), Term::Field(field)) => Some(kinds[kind].fields[field]),
                (Some(kind), Term::Distance) => Some(kinds[kind].distance),
                (Some(kind), Term::Percept(percept)) => kinds[kind].percepts.get(&percept).copied(),
                _ => None,
            };
            for (term, value) in landmarks(action) {
                if let Some(place) = place(term).filter(|_| term != Term::Distance || value >= 0.0)
                {
                    self.dimensions[place].landmarks.push(value);
                }
            }
            for place in choice_terms(action).filter_map(place) {
                self.dimensions[place].reads.all += 1;
            }
            for place in truth_tests(action).filter_map(place) {
                self.dimensions[place].reads.truth_tests += 1;
            }
        }
        Layout {
            brain,
            inputs,
            kinds,
        }
    }

    fn add_percept(&mut self, kind: &'a Kind, percept: Percept) -> Option<usize> {
        let range = kind.range_of(percept)?;
        let meaning = Meaning::Percept(&kind.name, percept);
        let place = self.add(meaning, [range.low, range.high, percept.default()]);
        self.dimensions[place].is_whole = percept == Percept::Seen;
        Some(place)
    }

    fn add_variable(&mut self, meaning: Meaning<'a>, variable: &'a Variable) -> usize {
        let is_new = !self.places.contains_key(&meaning);
        let place = self.add(
            meaning,
            [variable.range.low, variable.range.high, variable.default],
        );
        let dimension = &mut self.dimensions[place];
        dimension.is_whole = variable.is_whole() && (is_new || dimension.is_whole);
        for name in &variable.values {
            if !dimension.names.contains(&&**name) {
                dimension.high = dimension.high.max(dimension.names.len() as f32);
                dimension.names.push(name);
            }
        }
        place
    }

    /// Adds a dimension, or widens the one that the other brain has added.
    fn add(&mut self, meaning: Meaning<'a>, [low, high, default]: [f32; 3]) -> usize {
        let place = *self.places.entry(meaning).or_insert(self.dimensions.len());
        if place == self.dimensions.len() {
            self.dimensions.push(Dimension {
                meaning,
                low,
                high,
                default,
                landmarks: Vec::new(),
                reads: Reads::default(),
                is_whole: false,
                names: Vec::new(),
            });
        }
        let dimension = &mut self.dimensions[place];
        (dimension.low, dimension.high) = (dimension.low.min(low), dimension.high.max(high));
        dimension.landmarks.extend([low, high, default]);
        if low < 0.0 && high > 0.0 {
            dimension.landmarks.push(0.0);
        }
        place
    }
}

/// The switches worth trying: groups, and actions that start off, if both brains have them.
fn switches(brains: [&Definition; 2]) -> Vec<&str> {
    let [old, new] = brains.map(|brain| {
        let groups = brain.groups.iter().map(|group| (&*group.name, true));
        let actions = brain.actions.iter().map(|it| (&*it.name, !it.enabled));
        Vec::from_iter(groups.chain(actions))
    });
    let new = HashMap::<_, _>::from_iter(new);
    let is_worth_trying =
        |&(name, old): &(&str, bool)| new.get(name).is_some_and(|&new| old || new);
    old.into_iter()
        .filter(is_worth_trying)
        .map(|(name, _)| name)
        .collect()
}
