//! The names that steps use, made once, since making a `StringName` searches the engine's table.

use godot::prelude::*;

macro_rules! names {
    ($($name:ident),* $(,)?) => {
        pub struct Names {
            $(pub $name: StringName,)*
        }

        impl Default for Names {
            fn default() -> Self {
                Self { $($name: stringify!($name).into(),)* }
            }
        }
    };
}

names! {
    // Of an agent.
    action_process,
    action_started,
    step_started,
    // Of a signal.
    emit,
    // Of a step node.
    step,
    _begin_step,
    _end_step,
    _execute,
    // Of a move step.
    allow_partial_path,
    arrive_distance,
    arrive_height,
    speed,
    stuck_seconds,
    turn_speed,
    // Of a navigation agent.
    avoidance_enabled,
    get_current_navigation_path,
    get_next_path_position,
    is_navigation_finished,
    path_max_distance,
    target_position,
    velocity,
    velocity_computed,
}
