//! Why something was not done, and how the game is told.

use godot::global::{Error, push_error};
use godot::prelude::*;

pub enum Refusal {
    Because(String),
    /// The crowd is in the middle of choosing.
    InSensor,
    /// The cause has been reported already, as a broken brain is.
    Known,
}

pub type Outcome<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn because<T>(message: impl Into<String>) -> Outcome<T> {
        Err(Self::Because(message.into()))
    }

    pub fn report(self) -> Error {
        match self {
            Self::Because(message) => {
                complain(&message);
                Error::ERR_INVALID_PARAMETER
            }
            Self::InSensor => {
                crate::stage::stage().complain_once(
                    "a sensor runs while the crowd is choosing, so it can only answer: \
                     give commands from a signal's handler, or with `call_deferred`",
                );
                Error::ERR_BUSY
            }
            Self::Known => Error::ERR_UNCONFIGURED,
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

pub fn complain(message: &str) {
    push_error(&[format!("Appetite: {message}").to_variant()]);
}

/// What a command returns to a script.
pub fn status(outcome: Outcome) -> Error {
    outcome.map_or_else(Refusal::report, |()| Error::OK)
}

/// What a question returns to a script: if it is refused, nothing much.
pub fn answer<T: Default>(outcome: Outcome<T>) -> T {
    outcome.map_err(Refusal::report).unwrap_or_default()
}
