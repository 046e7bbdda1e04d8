//! What can go wrong, as values.

use std::fmt;
use std::panic::{catch_unwind, AssertUnwindSafe};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// The data or arguments do not allow the computation. The text is shown to the user.
    Input(String),
    /// As `Input`, with one column to blame. The caller, who knows its name, puts that in front.
    Column { index: usize, problem: String },
    /// The user asked to stop.
    Interrupted,
    /// A caught panic.
    Bug(String),
}

impl Error {
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// `problem` continues a sentence that begins with the column: "is constant".
    pub fn column(index: usize, problem: impl Into<String>) -> Self {
        let problem = problem.into();
        Self::Column { index, problem }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(message) => f.write_str(message),
            Self::Column { index, problem } => write!(f, "Column {} {problem}.", index + 1),
            Self::Interrupted => f.write_str("Interrupted."),
            Self::Bug(message) => write!(f, "Internal error in caretrs: {message}."),
        }
    }
}

impl std::error::Error for Error {}

/// Runs `work`, turning a panic into [`Error::Bug`].
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(Error::Bug(text.unwrap_or("panic").to_owned()))
    })
}
