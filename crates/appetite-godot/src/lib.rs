//! Appetite for Godot: the native half of the addon in `engines/godot`.
//!
//! `classes` are what scripts see, and `runtime` is the one crowd behind them. A script can do anything
//! whenever it is called, even free the node that called it. So no borrow or bind is ever held while
//! a script runs, except of the crowd while the crowd asks a sensor.

mod bindings;
mod body;
mod brain_files;
mod classes;
mod convert;
mod declarations;
mod explanations;
mod global;
mod refusal;
mod runtime;
mod value;
mod warnings;

/// The extension has a heap of its own. Linux's `malloc` would put each agent's data between the game's nodes,
/// which spreads both over more pages, and makes a frame of thousands of agents about a tenth slower.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[allow(unsafe_code, reason = "Godot's entry point is an unsafe trait")]
mod entry {
    use godot::init::InitStage;
    use godot::prelude::*;

    struct Extension;

    #[gdextension]
    unsafe impl ExtensionLibrary for Extension {
        fn on_stage_deinit(stage: InitStage) {
            // Godot's objects must be dropped while the engine can still run their scripts.
            if stage == InitStage::MainLoop {
                crate::global::reset();
                crate::global::disconnect_lambdas();
            }
        }
    }
}
