//! Appetite for Godot: the native half of the addon in `engines/godot`.
//!
//! `classes` are what scripts see, and `stage` is the one crowd behind them. A script can do anything
//! whenever it is called, even free the node that called it. So no borrow or bind is ever held while
//! one runs, except of the crowd while it asks a sensor.

mod brains;
mod classes;
mod convert;
mod refusal;
mod stage;
mod warnings;

#[allow(unsafe_code, reason = "Godot's entry point is an unsafe trait")]
mod entry {
    use godot::init::InitStage;
    use godot::prelude::*;

    struct Extension;

    #[gdextension]
    unsafe impl ExtensionLibrary for Extension {
        fn on_stage_deinit(stage: InitStage) {
            // Godot's objects must be let go while it still has its scripts.
            if stage == InitStage::MainLoop {
                crate::stage::Stage::strike();
            }
        }
    }
}
