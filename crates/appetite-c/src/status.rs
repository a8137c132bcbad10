//! How a call says that it failed.

use crate::raw::c_string;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Later versions may add failures.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok = 0,
    /// A pointer was NULL.
    NullPointer = 1,
    /// Text was not UTF-8.
    BadText = 2,
    /// A struct's `size`, an index, a name's number, a priority, a time, a facing, an awareness or a radius made no sense.
    BadArgument = 3,
    /// An array was too short. The count says how long it must be.
    ShortBuffer = 4,
    /// The crowd or the brain refused: an unknown id or name, an id in use, a full target, a value that is measured.
    Refused = 5,
    /// A brain has mistakes, or its file cannot be read. The message shows each with its line.
    BadBrain = 6,
    /// A save is damaged, too new, or needs a brain that the crowd lacks.
    BadSave = 7,
    /// A save or a recording could not be read or written, or threads could not be started.
    System = 8,
    /// The crowd is in another call: this one came from its sensor, or from another thread.
    Busy = 9,
    /// A fault in Appetite. The crowd can then only be freed.
    Internal = 10,
}

pub(crate) struct Failure(pub Status, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// Why the last call on this thread that failed did so. It is never NULL, and lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_last_error() -> *const c_char {
    // A thread that is ending has lost its message.
    MESSAGE
        .try_with(|message| message.borrow().as_ptr())
        .unwrap_or(c"".as_ptr())
}

#[inline]
pub(crate) fn guard(work: impl FnOnce() -> Result) -> Status {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text
                .or(panic.downcast_ref::<&str>().copied())
                .unwrap_or_default();
            Failure(
                Status::Internal,
                format!("a fault in Appetite, which is worth reporting: {text}"),
            )
        }
    };
    _ = MESSAGE.try_with(|kept| kept.replace(c_string(&message)));
    status
}

impl Status {
    pub(crate) fn because<T>(self, message: impl ToString) -> Result<T> {
        Err(Failure(self, message.to_string()))
    }
}

impl From<appetite::Error> for Failure {
    fn from(error: appetite::Error) -> Self {
        use appetite::Error::{BadAwareness, BadFacing, BadRadius, PriorityNotFinite, TickTooLong};
        match error {
            TickTooLong | PriorityNotFinite | BadFacing | BadAwareness | BadRadius => {
                Self(Status::BadArgument, error.to_string())
            }
            _ => Self(Status::Refused, error.to_string()),
        }
    }
}

impl From<appetite::BrainError> for Failure {
    fn from(error: appetite::BrainError) -> Self {
        Self(Status::BadBrain, error.to_string())
    }
}

impl From<appetite::SaveError> for Failure {
    fn from(error: appetite::SaveError) -> Self {
        use appetite::SaveError::{Unreadable, Unwritable};
        let is_of_file = matches!(error, Unreadable { .. } | Unwritable { .. });
        Self(
            if is_of_file {
                Status::System
            } else {
                Status::BadSave
            },
            error.to_string(),
        )
    }
}
