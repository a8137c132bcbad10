//! Calls the scripts that answer for lazy values, and keeps one that is broken from flooding the log.
//!
//! Godot prints each script error itself, so errors are muted while a sensor that has had one runs.
//! A muted error cannot be seen, and its function returns 0 or false. So a fault is kept until a reload.

use super::brain_view::{BrainView, LazyValue};
use crate::convert::list;
use crate::refusal::log_once;
use crate::value::Value;
use godot::classes::{Engine, GDScript, Os};
use godot::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

/// The lazy value's name, and the sensor's script.
type SensorKey = (String, Option<InstanceId>);

#[derive(Default)]
pub struct SensorCalls {
    /// Notes script errors. A game with no sensors never gets this logger.
    logger: OnceCell<Gd<Object>>,
    error_count: Cell<i64>,
    /// The sensors whose call has failed, each with its script error, if any.
    failed: RefCell<HashMap<SensorKey, Option<String>>>,
    /// What may be wrong with the answers since `begin`, by the name of the lazy value.
    met: RefCell<BTreeMap<String, String>>,
}

impl SensorCalls {
    /// Begins a tick or an explanation. Errors from before now are no sensor's fault.
    pub fn begin(&self) {
        self.new_error();
        self.met.take();
    }

    /// The name and the fault of each sensor that has given a doubtful answer since `begin`.
    pub fn take_faults(&self) -> BTreeMap<String, String> {
        self.met.take()
    }

    /// The next error of each sensor is logged again.
    pub fn forget_faults(&self) {
        self.failed.take();
    }

    pub fn call(
        &self,
        view: &BrainView,
        lazy: &LazyValue,
        sensor: &Callable,
        arguments: &[Variant],
    ) -> Option<f32> {
        let name = &lazy.name;
        let key = || (name.clone(), sensor.object().map(script_of));
        let failed = self.failed.borrow();
        let known = (!failed.is_empty())
            .then(|| failed.get(&key()).cloned())
            .flatten();
        drop(failed);

        let logger = self.logger.get_or_init(add_logger);
        let call = || match sensor.get_argument_count().cmp(&arguments.len()) {
            Ordering::Less => Variant::nil(),
            Ordering::Equal => sensor.call(arguments),
            // The further arguments may have defaults. If not, only a call from a script has an error.
            Ordering::Greater => Callable::from_object_method(logger, "call_sensor").call(&[
                sensor.to_variant(),
                list(arguments.iter().cloned()).to_variant(),
            ]),
        };
        let answer = if known.is_some() { muted(call) } else { call() };
        let value = Value::of(&answer);
        let value = value.and_then(|it| it.number(|value| view.named_value(name, value)).ok());

        let new_error = self.new_error();
        if new_error.is_some() {
            godot_print!(
                "Appetite: the sensor for `{name}` hit the error above. It will still be asked, but its errors are not printed again until a brain is reloaded."
            );
        }
        if known.is_none() && (new_error.is_some() || answer.is_nil()) {
            self.failed.borrow_mut().insert(key(), new_error.clone());
        }
        // Only a function that has run to its end returns something other than 0, false or null.
        let error = new_error.or(known.flatten().filter(|_| !answer.booleanize()));
        let fault = match (error, value) {
            (None, Some(_)) => return value,
            (Some(error), _) => {
                format!("has hit a script error, so its answer may be wrong: {error}")
            }
            (None, None) => {
                let fault = format!(
                    "must take {} arguments, and return a number or a bool, or the name of one of its `values`",
                    arguments.len()
                );
                log_once(&format!("the sensor for `{name}` {fault}"));
                fault
            }
        };
        let fault = format!("The sensor for `{name}` {fault}");
        self.met.borrow_mut().insert(name.clone(), fault);
        value
    }

    /// The latest error of any script, if there has been one since the last call.
    fn new_error(&self) -> Option<String> {
        let logger = self.logger.get()?;
        let count = logger.get("count").try_to().unwrap_or(0);
        (self.error_count.replace(count) != count).then(|| logger.get("latest").to_string())
    }
}

impl Drop for SensorCalls {
    fn drop(&mut self) {
        if let Some(logger) = self.logger.take() {
            Os::singleton().call("remove_logger", &[logger.to_variant()]);
        }
    }
}

fn muted(call: impl FnOnce() -> Variant) -> Variant {
    let mut engine = Engine::singleton();
    let was_printing = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let answer = call();
    engine.set_print_error_messages(was_printing);
    answer
}

fn script_of(object: Gd<Object>) -> InstanceId {
    let script = object.get_script();
    script.map_or(object.instance_id(), |script| script.instance_id())
}

fn add_logger() -> Gd<Object> {
    let mut script = GDScript::new_gd();
    script.set_source_code(include_str!("script_errors.gd"));
    script.reload();
    let logger = script.call("new", &[]);
    Os::singleton().call("add_logger", std::slice::from_ref(&logger));
    logger.to()
}
