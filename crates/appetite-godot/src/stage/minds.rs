//! Each brain that agents use: where it comes from, and keeping it up to date.

use super::Stage;
use crate::classes::Appetite;
use crate::refusal::complain;
use crate::{brains, convert};
use appetite::{Action, Brain, Crowd, Error, Field, Input, Kind, Run, Step};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

/// A file, a resource, or the one laid over the other.
pub struct Mind {
    /// Its paths, as Godot writes them.
    pub name: String,
    file: String,
    resource: Option<(Gd<Resource>, Callable)>,
    /// The last that had no mistakes.
    view: RefCell<Option<Rc<BrainView>>>,
    is_stale: Rc<Cell<bool>>,
    files: RefCell<Vec<File>>,
    mistakes: RefCell<String>,
}

struct File {
    path: String,
    /// When the brain was read, and at the last look.
    loaded: Option<Vec<u8>>,
    seen: Option<Vec<u8>>,
}

/// A brain with its names in Godot's form, made once.
pub struct BrainView {
    pub brain: Brain,
    /// Those that are read before each turn.
    pub inputs: Vec<(Input, StringName)>,
    pub lazy: HashMap<LazyKey, Lazy>,
    /// An action with no steps has one, of its own name.
    steps: HashMap<(Action, Option<Step>, usize), Rc<StepView>>,
}

pub type LazyKey = (Option<Input>, Option<Kind>, Option<Field>);

pub struct Lazy {
    /// `input`, or `kind.field`.
    pub name: String,
    pub property: StringName,
    pub method: StringName,
    pub sensor: Option<Callable>,
}

pub struct StepView {
    pub action: StringName,
    pub kind: StringName,
    pub action_meta: VarDictionary,
    pub name: StringName,
    pub index: usize,
    pub meta: VarDictionary,
    /// The action's resource, if that has a script.
    pub handler: Option<Gd<Object>>,
}

/// What all the brains say of one kind of target.
pub struct KindView {
    pub handle: Kind,
    /// Those that some brain does not fetch lazily.
    pub fields: Vec<(Field, StringName)>,
}

impl Mind {
    pub fn view(&self) -> Option<Rc<BrainView>> {
        self.view.borrow().clone()
    }

    fn resource(&self) -> Option<&Gd<Resource>> {
        self.resource.as_ref().map(|(resource, _)| resource)
    }

    /// A change counts once two looks in a row have seen it, so a file that is half written is not read.
    fn has_changed_files(&self) -> bool {
        let mut changed = false;
        let mut steady = true;
        for file in &mut *self.files.borrow_mut() {
            let now = brains::contents(&file.path);
            changed |= now != file.loaded;
            steady &= now == file.seen;
            file.seen = now;
        }
        changed && steady
    }

    fn ask(&self, method: &str) -> VarDictionary {
        let resource = self
            .resource()
            .filter(|resource| resource.has_method(method));
        resource
            .map(|it| convert::untyped(&it.clone().call(method, &[])))
            .unwrap_or_default()
    }
}

impl Drop for Mind {
    fn drop(&mut self) {
        if let Some((resource, on_change)) = &mut self.resource {
            resource.disconnect("changed", on_change);
        }
    }
}

impl Stage {
    /// The crowd must be free.
    pub(super) fn mind(&self, file: &str, resource: Option<Gd<Resource>>) -> Rc<Mind> {
        let file = brains::full_path(file);
        let is_it = |mind: &&Rc<Mind>| mind.file == file && mind.resource() == resource.as_ref();
        if let Some(mind) = self.minds.borrow().iter().find(is_it) {
            return mind.clone();
        }
        let is_stale = Rc::new(Cell::new(false));
        let mind = Rc::new(Mind {
            name: self.free_name(&file, resource.as_ref()),
            resource: resource.map(|mut resource| {
                let is_stale = is_stale.clone();
                let on_change = Callable::from_fn("on_change", move |_| is_stale.set(true));
                resource.connect("changed", &on_change);
                (resource, on_change)
            }),
            file,
            is_stale,
            view: RefCell::default(),
            files: RefCell::default(),
            mistakes: RefCell::default(),
        });
        self.minds.borrow_mut().push(mind.clone());
        self.compile(&mind);
        mind
    }

    /// A brain is named by its paths. One that was made in code is numbered, and its number is used again.
    fn free_name(&self, file: &str, resource: Option<&Gd<Resource>>) -> String {
        let layer = resource.map(|resource| format!("+{}", resource.get_path()));
        let path = format!("{file}{}", layer.unwrap_or_default());
        let numbered = (1..).map(|number| format!("{path}#{number}"));
        let mut names = (!path.is_empty() && !path.ends_with('+'))
            .then(|| path.clone())
            .into_iter()
            .chain(numbered);
        let minds = self.minds.borrow();
        names
            .find(|name| minds.iter().all(|mind| mind.name != *name))
            .unwrap_or_default()
    }

    /// Compiles what has changed. `look` also checks the files, and `force` takes every file as changed.
    pub fn refresh_minds(&self, look: bool, force: bool) {
        let is_spare = |mind: &mut Rc<Mind>| Rc::strong_count(mind) == 1 && mind.resource.is_some();
        let spare = Vec::from_iter(self.minds.borrow_mut().extract_if(.., is_spare));
        drop(spare);
        let minds = self.minds.borrow().clone();
        for mind in minds {
            let is_due = force | mind.is_stale.take() | (look && mind.has_changed_files());
            if is_due && self.compile(&mind) {
                self.watch.forgive();
                self.members().iter().for_each(|member| member.settle(self));
                Appetite::emit("brain_reloaded", &[mind.name.to_variant()]);
            }
        }
    }

    /// Says whether the brain is another now. If it has mistakes, the old one runs on.
    fn compile(&self, mind: &Mind) -> bool {
        mind.is_stale.set(false);
        let loaded = brains::compose(&mind.file, mind.resource());
        let (sensors, handlers) = (mind.ask("_get_sensors"), mind.ask("_get_handlers"));
        // The editor's edits arrive between a script's lines, so it may have been read half changed.
        if mind.is_stale.get() && loaded.brain.is_err() {
            return false;
        }
        let file = |path: String| File {
            loaded: brains::contents(&path),
            seen: brains::contents(&path),
            path,
        };
        mind.files
            .replace(loaded.files.into_iter().map(file).collect());
        let brain = loaded.brain.and_then(|brain| {
            // A name in the crowd cannot hold a slash.
            brain
                .with_name(&mind.name.replace("res://", "").replace('/', "\\"))
                .map_err(|error| error.to_string())
        });
        let brain = match brain {
            Ok(brain) => brain,
            Err(mistakes) => {
                if mind.mistakes.replace(mistakes.clone()) != mistakes {
                    let fate = if mind.view().is_some() {
                        "the old brain runs on"
                    } else {
                        "an agent waits for its brain"
                    };
                    complain(&format!("{fate}: {mistakes}"));
                    Appetite::emit(
                        "brain_failed",
                        &[mind.name.to_variant(), mistakes.to_variant()],
                    );
                }
                return false;
            }
        };
        let was_broken = !mind.mistakes.take().is_empty();
        let is_new = mind.view().is_none_or(|view| view.brain != brain);
        let view = self.command(|crowd| {
            install(crowd, &brain)?;
            BrainView::new(brain, crowd, &sensors, &handlers)
        });
        mind.view.replace(view.ok().map(Rc::new));
        self.survey_kinds();
        is_new || was_broken
    }

    /// After the crowd has gone back to an earlier time, gives it today's brains again.
    pub(super) fn reinstall_minds(&self) {
        let views = Vec::from_iter(self.minds.borrow().iter().filter_map(|mind| mind.view()));
        for view in views {
            self.complain_of(self.command(|crowd| install(crowd, &view.brain)));
        }
    }

    /// Takes in what the brains declare, and gives the crowd what was waiting for that.
    fn survey_kinds(&self) {
        let Ok(crowd) = self.crowd() else { return };
        let mut kinds = HashMap::<String, KindView>::new();
        for kind in crowd.brains().flat_map(Brain::kinds) {
            let Ok(handle) = crowd.handle(kind.name()) else {
                continue;
            };
            let view = kinds.entry(kind.name().into()).or_insert(KindView {
                handle,
                fields: Vec::new(),
            });
            let eager = kind.fields().filter(|field| !field.is_lazy());
            for field in eager
                .filter_map(|field| Some((crowd.handle(field.name()).ok()?, field.name().into())))
            {
                view.fields
                    .extend((!view.fields.contains(&field)).then_some(field));
            }
        }
        drop(crowd);
        let old = self.kinds.replace(
            kinds
                .into_iter()
                .map(|(name, kind)| (name, Rc::new(kind)))
                .collect(),
        );
        self.early.borrow_mut().retain(|name, value| {
            self.command(|crowd| crowd.set_shared(name, *value))
                .is_err()
        });
        let is_news = |kind: &str| {
            self.kind(kind)
                .is_some_and(|new| old.get(kind).is_none_or(|old| old.fields != new.fields))
        };
        self.places()
            .iter()
            .filter(|place| is_news(&place.kind))
            .for_each(|place| place.read(self));
    }

    pub(super) fn kind(&self, name: &str) -> Option<Rc<KindView>> {
        self.kinds.borrow().get(name).cloned()
    }

    pub fn kind_names(&self) -> Vec<String> {
        self.kinds.borrow().keys().cloned().collect()
    }
}

fn install(crowd: &mut Crowd, brain: &Brain) -> Result<(), Error> {
    match crowd.add_brain(brain.clone()) {
        Err(Error::BrainExists(_)) if crowd.brain(brain.name())? == brain => Ok(()),
        Err(Error::BrainExists(_)) => crowd.reload(brain.clone()).map(drop),
        added => added.map(drop),
    }
}

impl BrainView {
    fn new(
        brain: Brain,
        crowd: &Crowd,
        sensors: &VarDictionary,
        handlers: &VarDictionary,
    ) -> Result<Self, Error> {
        let lazy = |name: String, property: &str| Lazy {
            sensor: sensors
                .get(name.as_str())
                .and_then(|sensor| sensor.try_to().ok()),
            property: property.into(),
            method: StringName::from(&format!("_sense_{property}")),
            name,
        };
        let mut view = Self {
            brain: brain.clone(),
            inputs: Vec::new(),
            lazy: HashMap::new(),
            steps: HashMap::new(),
        };
        for input in brain.inputs().filter(|input| !input.is_shared()) {
            let name = input.name();
            let handle = crowd.input(input.name())?;
            match input.is_lazy() {
                true => view
                    .lazy
                    .extend([((Some(handle), None, None), lazy(name.into(), name))]),
                false => view.inputs.push((handle, name.into())),
            }
        }
        for kind in brain.kinds() {
            for field in kind.fields().filter(|field| field.is_lazy()) {
                let key = (
                    None,
                    Some(crowd.handle(kind.name())?),
                    Some(crowd.handle(field.name())?),
                );
                view.lazy.insert(
                    key,
                    lazy(format!("{}.{}", kind.name(), field.name()), field.name()),
                );
            }
        }
        for action in brain.actions() {
            let steps = action
                .steps()
                .map(Some)
                .chain((action.steps().len() == 0).then_some(None));
            let action_meta = convert::meta(action.meta());
            for (index, step) in steps.enumerate() {
                let step_view = StepView {
                    action: action.name().into(),
                    kind: action.target().map_or("", |kind| kind.name()).into(),
                    action_meta: action_meta.clone(),
                    name: step.map_or(action.name(), |step| step.name()).into(),
                    index,
                    meta: convert::meta(step.and_then(|step| step.meta())),
                    handler: handlers
                        .get(action.name())
                        .and_then(|handler| handler.try_to().ok()),
                };
                let step = step.map(|step| crowd.handle(step.name())).transpose()?;
                view.steps.insert(
                    (crowd.action(action.name())?, step, index),
                    Rc::new(step_view),
                );
            }
        }
        Ok(view)
    }

    /// A load also tells of runs whose step the brain no longer has. Those have their names, and the action's script if it is still there.
    pub fn step(&self, run: Run, crowd: &Crowd) -> Rc<StepView> {
        let known = self
            .steps
            .get(&(run.action(), run.step(), run.step_index()));
        known.cloned().unwrap_or_else(|| {
            let action = crowd.name(run.action());
            let sibling = self
                .steps
                .iter()
                .find(|((action, ..), _)| *action == run.action());
            Rc::new(StepView {
                action: action.into(),
                kind: run.kind().map_or("", |kind| crowd.name(kind)).into(),
                action_meta: convert::meta(None),
                name: run.step().map_or(action, |step| crowd.name(step)).into(),
                index: run.step_index(),
                meta: convert::meta(None),
                handler: sibling.and_then(|(_, step)| step.handler.clone()),
            })
        })
    }
}
