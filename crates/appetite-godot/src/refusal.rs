//! Why something was not done, and how the game is told.

use godot::global::{Error, push_error, push_warning};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashSet;

thread_local!(static LOGGED: RefCell<HashSet<String>> = RefCell::default());

pub enum Refusal {
    Because(String),
    /// The crowd is in the middle of choosing.
    InSensor,
    /// The agent has no working brain, which has had its own error.
    AlreadyReported,
}

pub type Outcome<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn because<T>(message: impl Into<String>) -> Outcome<T> {
        Err(Self::Because(message.into()))
    }

    pub fn report(self) -> Error {
        match self {
            Self::Because(message) => {
                log_error(&message);
                Error::ERR_INVALID_PARAMETER
            }
            Self::InSensor => {
                log_once(
                    "a sensor runs while the crowd is choosing, so it can only answer: \
                     give commands from a signal's handler, or with `call_deferred`",
                );
                Error::ERR_BUSY
            }
            Self::AlreadyReported => Error::ERR_UNCONFIGURED,
        }
    }
}

impl From<appetite::Error> for Refusal {
    fn from(error: appetite::Error) -> Self {
        Self::Because(error.to_string())
    }
}

impl From<appetite::SaveError> for Refusal {
    fn from(error: appetite::SaveError) -> Self {
        Self::Because(error.to_string())
    }
}

pub fn log_error(message: &str) {
    push_error(&[format!("Appetite: {message}").to_variant()]);
}

/// For a fault that would otherwise be reported on every frame, or by every agent.
pub fn log_once(message: &str) {
    if LOGGED.with_borrow_mut(|logged| logged.insert(message.into())) {
        log_error(message);
    }
}

/// For what works, but is most likely not meant.
pub fn warn_once(message: &str) {
    if LOGGED.with_borrow_mut(|logged| logged.insert(message.into())) {
        push_warning(&[format!("Appetite: {message}").to_variant()]);
    }
}

/// As `warn_once`, for a message that names one of many nodes with the same fault.
pub fn warn_once_for(fault: String, message: impl FnOnce() -> String) {
    if LOGGED.with_borrow_mut(|logged| logged.insert(fault)) {
        warn_once(&message());
    }
}

pub fn log_refusal_once(outcome: Outcome) {
    if let Err(Refusal::Because(message)) = outcome {
        log_once(&message);
    }
}

pub fn forget_logged_errors() {
    LOGGED.take();
}

/// What a command returns to a script.
pub fn status(outcome: Outcome) -> Error {
    outcome.map_or_else(Refusal::report, |()| Error::OK)
}

/// What a question returns to a script. A refused question gets the type's default.
pub fn answer<T: Default>(outcome: Outcome<T>) -> T {
    outcome.map_err(Refusal::report).unwrap_or_default()
}
