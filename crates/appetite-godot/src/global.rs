//! The game's one runtime, and the hooks by which Godot drives and monitors it.

use crate::convert::{scene_tree, singleton};
use crate::refusal::{forget_logged_errors, log_refusal_once};
use crate::runtime::{Runtime, Stats};
use godot::classes::{EngineDebugger, Performance, ResourceLoader};
use godot::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

const DEBUGGER_LINK: &str = "res://addons/appetite/debugger/link.gd";

type Monitor = (&'static str, fn(Stats) -> f64);
const MONITORS: [Monitor; 3] = [
    ("appetite/agents", |stats| stats.agents as f64),
    ("appetite/turns", |stats| stats.turns as f64),
    ("appetite/tick_ms", |stats| stats.tick.as_secs_f64() * 1e3),
];

struct Hooks {
    tree: Gd<SceneTree>,
    on_frame: Callable,
    _debugger_link: Option<Variant>,
}

thread_local! {
    static RUNTIME: RefCell<Option<Rc<Runtime>>> = const { RefCell::new(None) };
    static HOOKS: RefCell<Option<Hooks>> = const { RefCell::new(None) };
}

pub fn runtime() -> Rc<Runtime> {
    RUNTIME.with_borrow_mut(|runtime| runtime.get_or_insert_default().clone())
}

/// Drops the runtime, with every Godot object that it holds.
pub fn reset() {
    drop(HOOKS.take());
    drop(RUNTIME.take());
    forget_logged_errors();
}

/// Godot frees a singleton after it has shut GDScript down, and aborts if that frees a lambda.
pub fn disconnect_lambdas() {
    let mut singleton = singleton();
    for signal in singleton.get_signal_list().iter_shared() {
        let name = StringName::from(&signal.get_or_nil("name").to_string());
        for connection in singleton.get_signal_connection_list(&name).iter_shared() {
            let callable: Callable = connection.get_or_nil("callable").to();
            // A connection that is reference counted takes several tries.
            while callable.is_custom() && singleton.is_connected(&name, &callable) {
                singleton.disconnect(&name, &callable);
            }
        }
    }
}

/// Has Godot tick the runtime from now on. The first agent to enter the tree calls this.
pub fn install_hooks() {
    let Some(mut tree) = scene_tree().filter(|_| HOOKS.with_borrow(Option::is_none)) else {
        return;
    };
    let on_frame = Callable::from_fn("appetite_tick", |_| {
        let runtime = runtime();
        let root = scene_tree().and_then(|tree| tree.get_root());
        if let Some(root) = root.filter(|_| runtime.settings.auto_tick.get()) {
            // This delta is scaled by `Engine.time_scale` already.
            log_refusal_once(runtime.tick(root.get_physics_process_delta_time()));
        }
    });
    tree.connect("physics_frame", &on_frame);
    for (name, read) in MONITORS {
        let monitor = Callable::from_fn(name, move |_| read(runtime().stats.get()));
        Performance::singleton().add_custom_monitor(name, &monitor);
    }
    let mut loader = ResourceLoader::singleton();
    let has_debugger = EngineDebugger::singleton().is_active() && loader.exists(DEBUGGER_LINK);
    let script = has_debugger.then(|| loader.load(DEBUGGER_LINK)).flatten();
    let _debugger_link = script.map(|mut script| script.call("new", &[]));
    HOOKS.set(Some(Hooks {
        tree,
        on_frame,
        _debugger_link,
    }));
}

impl Drop for Hooks {
    fn drop(&mut self) {
        if self.tree.is_instance_valid() {
            self.tree.disconnect("physics_frame", &self.on_frame);
        }
        for (name, _) in MONITORS {
            Performance::singleton().remove_custom_monitor(name);
        }
    }
}
