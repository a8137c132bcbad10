//! How one brain's own numbering maps to the handles and the storage of a crowd.

use super::names::{ByHandle, Names};
use crate::brain::Brain;
use crate::crowd::agents::Scope;
use crate::crowd::targets::{Conditions, Targets, UNLIMITED};
use crate::event::Label;
use crate::ids::{Action, BrainId, Field, Input, Kind, Need, Switch};
use crate::spending::Spending;

pub(crate) struct Binding {
    pub brain: Brain,
    pub id: BrainId,
    /// Higher for a brain that was added later. Events come in this order.
    pub order: u64,
    /// In the brain's order, as are the other lists.
    pub inputs: Vec<(Input, InputStorage)>,
    pub input_storage: ByHandle<InputStorage>,
    /// The default of each of the table's input columns.
    pub defaults: Vec<f32>,
    pub actions: Vec<BoundAction>,
    /// For each action that has no target, no steps and no timeout, and does not remember its uses: its label.
    pub plain_labels: Vec<Option<Label>>,
    pub action_places: ByHandle<usize>,
    pub kinds: Vec<BoundKind>,
    pub kind_places: ByHandle<usize>,
    /// For each of the brain's filters: its class among the targets of its kind, if it has one of its own.
    pub filter_classes: Vec<Option<u32>>,
    /// Whether each switch is on for a new agent.
    pub switches: ByHandle<bool>,
}

/// Where an input's value is kept.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InputStorage {
    Column(usize),
    Shared,
    /// It is not kept at all.
    Measured,
}

pub(crate) struct BoundAction {
    /// The label of the action's first step.
    pub label: Label,
    /// The label of each step.
    pub steps: Vec<Label>,
    /// The switches of the action's groups, and then the action's own.
    pub switches: Vec<Switch>,
    pub enabled_at_first: bool,
    pub remembers_use: bool,
    pub spending: Spending,
    /// The action has a target, and takes a place on that target.
    pub claims: bool,
    /// For an order, which has no step.
    pub stepless_label: Label,
    /// The action reads `since_target`.
    pub remembers_targets: bool,
    /// For each step, or for the one that an action with no steps has.
    job_steps: Vec<JobStep>,
    pub needs: Vec<BoundNeed>,
    pub partner: Option<Action>,
}

#[derive(Clone, Copy)]
pub(crate) struct JobStep {
    pub exit: Option<Label>,
    pub to: Option<Need>,
}

#[derive(Clone, Copy)]
pub(crate) struct BoundNeed {
    pub label: Need,
    pub kind: Kind,
    pub invites_to: Option<Action>,
}

pub(crate) struct BoundKind {
    pub handle: Kind,
    pub capacity: u32,
    pub has_sight: bool,
    pub has_memories: bool,
    /// The class of the targets that have room, unless the kind has too many classes.
    pub class_with_room: Option<u32>,
    /// Each field's handle, and its column among the kind's.
    pub fields: Vec<(Field, usize)>,
}

impl Binding {
    /// Declares all that the brain names, and acquires its classes of targets.
    pub fn new(brain: Brain, order: u64, names: &mut Names, targets: &mut Targets) -> Self {
        let definition = brain.definition();
        let mut binding = Self {
            brain: brain.clone(),
            id: names.declare(&definition.name),
            order,
            inputs: Vec::new(),
            input_storage: ByHandle::default(),
            defaults: Vec::new(),
            actions: Vec::new(),
            plain_labels: Vec::new(),
            action_places: ByHandle::default(),
            kinds: Vec::new(),
            kind_places: ByHandle::default(),
            filter_classes: Vec::new(),
            switches: ByHandle::default(),
        };
        for input in &definition.inputs {
            let handle = names.declare(&input.name);
            let storage = if input.shared {
                InputStorage::Shared
            } else if input.measure.is_some() {
                InputStorage::Measured
            } else {
                InputStorage::Column(binding.defaults.len())
            };
            binding
                .defaults
                .extend(matches!(storage, InputStorage::Column(_)).then_some(input.default));
            binding.inputs.push((handle, storage));
            binding.input_storage.set(handle, storage);
        }
        for (place, kind) in definition.kinds.iter().enumerate() {
            let handle = names.declare(&kind.name);
            let store = targets.make_room_for(handle);
            let fields = kind.fields.iter().map(|field| names.declare(&field.name));
            let fields = fields
                .map(|field| (field, store.column_for(field)))
                .collect();
            let capacity = kind.capacity.map_or(UNLIMITED, |it| it.min(UNLIMITED));
            binding.kinds.push(BoundKind {
                handle,
                capacity,
                has_sight: kind.sight.is_some(),
                has_memories: kind.forget.is_some(),
                class_with_room: store.acquire_class(capacity, None),
                fields,
            });
            binding.kind_places.set(handle, place);
        }
        for place in 0..brain.programs().lookups.filters.len() {
            let class = binding.acquire_class(place, targets);
            binding.filter_classes.push(class);
        }
        let groups: Vec<Switch> = definition
            .groups
            .iter()
            .map(|group| names.declare(&group.name))
            .collect();
        for (&switch, group) in groups.iter().zip(&definition.groups) {
            binding.switches.set(switch, group.enabled);
        }
        for (place, action) in definition.actions.iter().enumerate() {
            let (handle, switch): (Action, Switch) =
                (names.declare(&action.name), names.declare(&action.name));
            let kind = action.kind.map(|kind| binding.kinds[kind].handle);
            let steps = action.steps.iter().zip(0..=u8::MAX).map(|(step, index)| {
                let step = names.declare(&step.name);
                names.label(handle, kind, Some(step), index)
            });
            let steps: Vec<_> = steps.collect();
            let stepless_label = names.label(handle, kind, None, 0);
            let needs = action.needs.iter().map(|need| BoundNeed {
                label: names.declare(&need.label),
                kind: binding.kinds[need.kind].handle,
                invites_to: need.action.as_ref().map(|name| names.mention(name)),
            });
            let needs = needs.collect();
            let job_steps = (0..steps.len().max(1)).map(|index| JobStep {
                exit: action.exit_at(index).map(|exit| {
                    let step = names.declare(&exit.name);
                    names.label(handle, kind, Some(step), index as u8)
                }),
                to: action
                    .steps
                    .get(index)
                    .and_then(|step| Some(names.declare(step.to.as_ref()?))),
            });
            let job_steps = job_steps.collect();
            let remembers_use = brain.programs().features[place].remembers_use;
            binding.actions.push(BoundAction {
                label: steps.first().copied().unwrap_or(stepless_label),
                stepless_label,
                remembers_targets: brain.programs().features[place].remembers_targets,
                job_steps,
                needs,
                partner: action.partner.as_ref().map(|name| names.mention(name)),
                switches: action
                    .groups
                    .iter()
                    .map(|&group| groups[group])
                    .chain([switch])
                    .collect(),
                remembers_use,
                spending: Spending::of(action),
                claims: action.claim && kind.is_some(),
                enabled_at_first: action.is_enabled_at_first(&definition.groups),
                steps,
            });
            let plain = kind.is_none()
                && action.steps.is_empty()
                && action.timeout.is_none()
                && !remembers_use;
            binding
                .plain_labels
                .push(plain.then_some(binding.actions[place].label));
            binding.action_places.set(handle, place);
            binding.switches.set(switch, action.enabled);
        }
        binding
    }

    /// `None` if the brain does not declare the kind.
    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> Option<&BoundKind> {
        self.kinds.get(self.kind_places.get(kind)?)
    }

    fn acquire_class(&self, place: usize, targets: &mut Targets) -> Option<u32> {
        let filter = &self.brain.programs().lookups.filters[place];
        filter.clauses.first()?;
        let kind = &self.kinds[filter.kind];
        let conditions = Conditions {
            brain: self.brain.clone(),
            filter: place,
            columns: kind.fields.iter().map(|&(_, column)| column).collect(),
        };
        let capacity = if filter.needs_room {
            kind.capacity
        } else {
            u32::MAX
        };
        targets[kind.handle].acquire_class(capacity, Some(conditions))
    }

    pub fn release_classes(&self, targets: &mut Targets) {
        let filters = self.brain.programs().lookups.filters.iter();
        let of_filters = filters
            .map(|it| &self.kinds[it.kind])
            .zip(&self.filter_classes);
        let of_kinds = self.kinds.iter().map(|kind| (kind, &kind.class_with_room));
        for (kind, class) in of_filters.chain(of_kinds) {
            class.inspect(|&class| targets[kind.handle].classes.release(class));
        }
    }
}

impl BoundAction {
    #[inline]
    pub fn job_step(&self, step: u8) -> JobStep {
        self.job_steps[usize::from(step)]
    }

    /// The scope of a bar on one target, or with no target on the whole action.
    #[inline]
    pub fn scope(&self, target: Option<u64>) -> Scope {
        Scope {
            action: self.label.action,
            kind: self.label.kind,
            target: self.label.kind.and(target),
            is_pick: false,
        }
    }

    #[inline]
    pub fn label(&self, step: u8) -> Label {
        if step == 0 {
            self.label
        } else {
            self.steps[usize::from(step)]
        }
    }
}
