//! Answers for lazy values, from the game's scripts.

use super::minds::Lazy;
use super::{Member, Stage};
use crate::convert::number;
use appetite::Sense;
use godot::classes::{GDScript, Os};
use godot::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;

/// Keeps a sensor that has failed from failing again on every frame, and for every agent.
#[derive(Default)]
pub struct Watch {
    logger: OnceCell<Variant>,
    errors: Cell<i64>,
    /// Each by the value that it answers for, and its script.
    broken: RefCell<HashSet<(String, Option<InstanceId>)>>,
}

impl Stage {
    pub(super) fn sense(&self, sense: Sense) -> f32 {
        let member = self.member(sense.agent().get());
        let view = member.as_ref().and_then(|member| member.view());
        let lazy = view
            .as_ref()
            .and_then(|view| view.lazy.get(&(sense.input(), sense.kind(), sense.field())));
        let value = member
            .as_ref()
            .zip(lazy)
            .and_then(|(member, lazy)| self.fetch(member, lazy, sense));
        value.unwrap_or(sense.last_set())
    }

    fn fetch(&self, member: &Member, lazy: &Lazy, sense: Sense) -> Option<f32> {
        let target = sense.target().map(|id| self.thing(id.get()));
        if target.as_ref().is_some_and(Variant::is_nil) || !member.actor.is_instance_valid() {
            return None;
        }
        let sensor = member
            .sensors
            .borrow()
            .get(&lazy.name)
            .cloned()
            .or_else(|| lazy.sensor.clone());
        if let Some(sensor) = sensor.filter(Callable::is_valid) {
            return self.consult(
                lazy,
                &sensor,
                &[member.node.to_variant(), target.unwrap_or_default()],
            );
        }
        if member.actor.has_method(&lazy.method) {
            return self.consult(
                lazy,
                &Callable::from_object_method(&member.actor, &lazy.method),
                target.as_slice(),
            );
        }
        let Some((target, (kind, id))) = target.zip(sense.kind().zip(sense.target())) else {
            return member.own_value(&lazy.property);
        };
        let field = sense.name();
        let kind_name = lazy.name.rsplit_once('.')?.0;
        let in_goal = member
            .goals
            .borrow()
            .get(&(kind, id.get()))
            .is_some_and(|goal| goal.fields.iter().any(|it| it == field));
        let in_place = self
            .place(kind_name, id.get())
            .is_some_and(|place| place.given.borrow().contains_key(field));
        self.property(
            &target.try_to().ok().filter(|_| !in_goal && !in_place)?,
            &lazy.property,
        )
    }

    fn consult(&self, lazy: &Lazy, sensor: &Callable, arguments: &[Variant]) -> Option<f32> {
        let watch = &self.watch;
        let name = &lazy.name;
        let identity = || {
            (
                name.clone(),
                sensor.object().map(|object| {
                    object
                        .get_script()
                        .map_or(object.instance_id(), |it| it.instance_id())
                }),
            )
        };
        let is_broken =
            !watch.broken.borrow().is_empty() && watch.broken.borrow().contains(&identity());
        if is_broken {
            return None;
        }
        watch.begin();
        // A callable that Godot cannot call with these says so itself, and gives null.
        let fits = sensor.get_argument_count() >= arguments.len();
        let value = fits.then(|| number(&sensor.call(arguments))).flatten();
        let has_failed = watch.look();
        if !has_failed && value.is_some() {
            return value;
        }
        watch.broken.borrow_mut().insert(identity());
        let fate = "It will not be asked again until a brain is reloaded.";
        match has_failed {
            true => godot_print!("Appetite: the sensor for `{name}` hit the error above. {fate}"),
            false => {
                let count = arguments.len();
                self.complain_once(&format!("the sensor for `{name}` must take {count} arguments, and return a number or a bool. {fate}"));
            }
        }
        None
    }
}

impl Watch {
    /// Listens from now on. A game with no sensors never has a logger added.
    fn begin(&self) {
        self.logger.get_or_init(|| {
            let mut script = GDScript::new_gd();
            script.set_source_code(include_str!("script_errors.gd"));
            script.reload();
            let logger = script.call("new", &[]);
            Os::singleton().call("add_logger", std::slice::from_ref(&logger));
            logger
        });
    }

    /// Whether any script has hit an error since the last look.
    pub fn look(&self) -> bool {
        let logger = self
            .logger
            .get()
            .and_then(|logger| logger.try_to::<Gd<Object>>().ok());
        let errors = logger.map_or(0, |logger| logger.get("count").try_to().unwrap_or(0));
        self.errors.replace(errors) != errors
    }

    pub fn forgive(&self) {
        self.broken.take();
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(logger) = self.logger.take() {
            Os::singleton().call("remove_logger", &[logger]);
        }
    }
}
