//! The classes that scripts see. Their doc comments are the class reference in the editor's help.
//!
//! A method that may run a script takes `gd_self`, and binds its object only to copy a field.
#![allow(missing_docs, reason = "Godot's macros make public items of their own")]

mod agent;
mod binding_rows;
mod optional;
mod run;
mod sensor;
mod singleton;
mod target;

use agent::AppetiteAgent;
use run::AppetiteRun;

use godot::classes::Engine;

fn is_in_editor() -> bool {
    use godot::obj::Singleton;
    Engine::singleton().is_editor_hint()
}
