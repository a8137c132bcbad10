//! A situation that the user sets up by hand: inputs, targets, switches and what is running.

use super::slider::{self, slider};
use super::theme::Palette;
use super::widgets::{self, Icon};
use super::words;
use crate::scene::{TargetNames, values_mut};
use appetite::internals::Definition;
use appetite::{Brain, TargetId};
use appetite_analysis::{Axis, Case, CaseTarget, Stretch};
use egui::{CollapsingHeader, ComboBox, DragValue, Sides, Ui};
use std::collections::HashMap;

pub struct Situation<'a> {
    pub brain: &'a Brain,
    /// Has a value for each of the brain's inputs and fields.
    pub case: &'a mut Case,
    pub sweeps: Option<&'a HashMap<String, Vec<Stretch>>>,
    pub palette: &'a Palette,
    /// Receives the axes whose sliders are in view.
    pub visible: &'a mut Vec<String>,
}

/// Default inputs, and one target of each kind not far off, or as many as needs want.
pub fn usual(brain: &Brain) -> Case {
    let mut case = Case::default();
    for kind in brain.kinds() {
        add_target(brain, &mut case, kind.name());
    }
    case.add_copies_for_needs(brain);
    case
}

/// Every value of a case, named as an [`Axis`].
pub fn axes(case: &Case) -> Vec<String> {
    let inputs = case.inputs.iter().map(|(name, _)| name.clone());
    let targets = case.targets.iter().flat_map(|target| {
        let fields = target.fields.iter().map(|(name, _)| name.as_str());
        ["distance"]
            .into_iter()
            .chain(fields)
            .map(|value| axis_name(case, target, value))
    });
    inputs.chain(targets).collect()
}

/// Gives a case the new name of what its brain declares at a path.
pub fn rename(case: &mut Case, path: &[String], new: &str) {
    let targets = case.targets.iter_mut();
    let running = case.running.iter_mut().map(|(action, _)| action);
    let switches = case.switches.iter_mut().map(|(name, _)| name);
    let names: Vec<&mut String> = match &Vec::from_iter(path.iter().map(String::as_str))[..] {
        ["inputs", _] => case.inputs.iter_mut().map(|(name, _)| name).collect(),
        ["groups", _] => switches.collect(),
        ["actions", _] => {
            let since = case.since.iter_mut().map(|(action, _)| action);
            let needs = case.needs_met.iter_mut().map(|(action, _)| action);
            running.chain(switches).chain(since).chain(needs).collect()
        }
        ["targets", _] => targets.map(|target| &mut target.kind).collect(),
        ["targets", kind, "fields", _] => {
            let fields = targets
                .filter(|it| it.kind == *kind)
                .flat_map(|it| &mut it.fields);
            fields.map(|(name, _)| name).collect()
        }
        _ => Vec::new(),
    };
    for name in names.into_iter().filter(|name| path.last() == Some(name)) {
        *name = new.into();
    }
}

fn axis_name(case: &Case, target: &CaseTarget, value: &str) -> String {
    match case
        .targets
        .iter()
        .filter(|it| it.kind == target.kind)
        .count()
    {
        1 => format!("{}.{value}", target.kind),
        _ => format!("{}:{}.{value}", target.kind, target.id),
    }
}

pub fn add_target(brain: &Brain, case: &mut Case, kind: &str) {
    let is_free = |id: &TargetId| {
        case.targets
            .iter()
            .all(|it| it.kind != kind || it.id != *id)
    };
    let id = (1..).map(TargetId::from).find(is_free).unwrap_or(0.into());
    let mut target = CaseTarget::new(kind, id, 0.0);
    let mut alone = Case::default();
    alone.targets.push(target.clone());
    if let Ok(axis) = Axis::named(&format!("{kind}.distance"), brain, &alone) {
        target.distance = axis.value(0.1);
    }
    case.targets.push(target);
}

impl Situation<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        self.running(ui);
        self.past(ui);
        self.switches(ui);
        widgets::section(ui, "Inputs");
        if self.case.inputs.is_empty() {
            widgets::hint(
                ui,
                "This brain has none. Add one under Inputs, at the right.",
            );
        }
        for index in 0..self.case.inputs.len() {
            let (name, value) = self.case.inputs[index].clone();
            self.case.inputs[index].1 = self.row(ui, &name, &name, value);
        }
        if self.brain.kinds().len() > 0 {
            widgets::section(ui, "Targets");
            self.targets(ui);
        }
    }

    fn row(&mut self, ui: &mut Ui, label: &str, axis: &str, value: f32) -> f32 {
        let Ok(axis) = Axis::named(axis, self.brain, self.case) else {
            return value;
        };
        let stretches = self.sweeps.and_then(|sweeps| sweeps.get(&axis.name));
        let winners = stretches.map(|stretches| (&stretches[..], self.palette));
        let row = ui.horizontal(|ui| slider(ui, label, &axis, value, winners, 0.0));
        ui.add_space(2.0);
        self.visible
            .extend(ui.is_rect_visible(row.response.rect).then_some(axis.name));
        row.inner.unwrap_or(value)
    }

    fn targets(&mut self, ui: &mut Ui) {
        let mut gone = None;
        let names = TargetNames::default().with_grids_of(self.brain);
        for index in 0..self.case.targets.len() {
            let mut target = self.case.targets[index].clone();
            let title = names.title(&target.kind, target.id);
            let name = |ui: &mut Ui| widgets::line(ui, egui::RichText::new(&title).strong());
            let remove =
                |ui: &mut Ui| widgets::icon_button(ui, Icon::Cross, &format!("Take {title} away"));
            ui.add_space(-4.0);
            if Sides::new()
                .shrink_left()
                .show(ui, name, remove)
                .1
                .clicked()
            {
                gone = Some(index);
            }
            ui.add_space(-6.0);
            let axis = axis_name(self.case, &target, "distance");
            target.distance = self.row(ui, "distance", &axis, target.distance).max(0.0);
            for field in 0..target.fields.len() {
                let (name, value) = &target.fields[field];
                let axis = axis_name(self.case, &target, name);
                target.fields[field].1 = self.row(ui, name, &axis, *value);
            }
            self.case.targets[index] = target;
        }
        if let Some(index) = gone {
            self.case.targets.remove(index);
        }
        ui.menu_button("Add a target", |ui| {
            for kind in self.brain.kinds() {
                if ui.button(kind.name()).clicked() {
                    add_target(self.brain, self.case, kind.name());
                }
            }
        });
    }

    fn running(&mut self, ui: &mut Ui) {
        let brain = self.brain;
        let names = TargetNames::default().with_grids_of(brain);
        let title = |running: &Option<(String, Option<TargetId>)>| match running {
            Some((action, Some(target))) => match brain.action(action).and_then(|it| it.target()) {
                Some(kind) if kind.grid().is_some() => {
                    format!("{action}, on {}", names.title(kind.name(), *target))
                }
                _ => format!("{action}, on {target}"),
            },
            Some((action, None)) => action.clone(),
            None => "nothing".into(),
        };
        ui.horizontal(|ui| {
            let label = slider::label(ui, "running");
            let list = ComboBox::from_id_salt("running").selected_text(title(&self.case.running));
            let list = list.truncate().show_ui(ui, |ui| {
                let options = self.brain.actions().flat_map(|action| {
                    let targets = self.case.targets.iter();
                    let targets = targets.filter(move |it| {
                        action.target().is_some_and(|kind| kind.name() == it.kind)
                    });
                    let alone = action.target().is_none().then_some(None);
                    (targets.map(|it| Some(it.id)).chain(alone))
                        .map(move |id| Some((action.name().into(), id)))
                });
                for option in Vec::from_iter([None].into_iter().chain(options)) {
                    ui.selectable_value(&mut self.case.running, option.clone(), title(&option));
                }
            });
            list.response
                .labelled_by(label.id)
                .on_hover_text("What is running has an edge: its commitment, or its hold.");
        });
    }

    /// How far the running action has come, and what a counterexample or an agent brought of its past.
    fn past(&mut self, ui: &mut Ui) {
        let case = &mut *self.case;
        fn seconds(seconds: &mut f32) -> DragValue<'_> {
            DragValue::new(seconds)
                .range(0.0..=f32::INFINITY)
                .speed(0.1)
                .max_decimals(2)
                .suffix(" s")
        }
        let running = case
            .running
            .as_ref()
            .and_then(|(name, _)| self.brain.action(name));
        if let Some(action) = running {
            ui.horizontal(|ui| {
                slider::label(ui, "elapsed");
                ui.add(seconds(&mut case.elapsed))
                    .accessible_name("Elapsed");
                let steps = Vec::from_iter(action.steps().map(|step| step.name()));
                if let [first, _, ..] = steps[..] {
                    let list = ComboBox::from_id_salt("step")
                        .selected_text(format!("step {}", case.step.as_deref().unwrap_or(first)));
                    list.truncate().show_ui(ui, |ui| {
                        for step in steps {
                            ui.selectable_value(&mut case.step, Some(step.into()), step);
                        }
                    });
                }
            });
        }
        if case.since.is_empty() && case.needs_met.is_empty() {
            return;
        }
        let count = words::counted(case.since.len() + case.needs_met.len(), "fact");
        CollapsingHeader::new(format!("Its past: {count}"))
            .id_salt("past")
            .show(ui, |ui| {
                let forget = |ui: &mut Ui, what: String| {
                    widgets::icon_button(ui, Icon::Cross, &format!("Forget {what}")).clicked()
                };
                case.since.retain_mut(|(action, since)| {
                    let row = ui.horizontal(|ui| {
                        ui.add(seconds(since));
                        ui.label(format!("since {action}"));
                        forget(ui, format!("the last use of {action}"))
                    });
                    !row.inner
                });
                case.needs_met.retain_mut(|(action, is_met)| {
                    let row = ui.horizontal(|ui| {
                        ui.checkbox(is_met, format!("{action} can have its needs"));
                        forget(ui, format!("the needs of {action}"))
                    });
                    !row.inner
                });
            });
    }

    /// A checkbox for each group, and for any action that is off.
    fn switches(&mut self, ui: &mut Ui) {
        let groups = self.brain.groups().len();
        let mut switches = Vec::from_iter(Definition::of(self.brain).switches());
        let is_untouched = |&mut (name, usual): &mut (&str, bool)| {
            usual && self.case.switches.iter().all(|it| it.0 != name)
        };
        switches.extract_if(groups.., is_untouched).for_each(drop);
        if switches.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (name, usual) in switches {
                let given = self.case.switches.iter().rfind(|(given, _)| given == name);
                let mut is_on = given.map_or(usual, |&(_, is_on)| is_on);
                if ui.checkbox(&mut is_on, name).changed() {
                    self.case.switches.retain(|(given, _)| given != name);
                    self.case.switches.push((name.into(), is_on));
                }
            }
        });
    }
}

/// The value that an axis of [`axes`] stands for.
pub fn value<'a>(case: &'a mut Case, axis: &str) -> Option<&'a mut f32> {
    let index = axes(case).iter().position(|name| name == axis)?;
    values_mut(case).nth(index)
}
