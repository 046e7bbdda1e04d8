//! Stopping long computations.

use crate::{Error, Result};
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that long loops check several times a second.
#[derive(Debug, Default)]
pub struct Cancel {
    requested: AtomicBool,
    ask: Option<fn() -> bool>,
}

impl Cancel {
    /// For work that no other thread watches: each check calls `ask`, until it says to stop.
    pub fn asking(ask: fn() -> bool) -> Self {
        Self {
            ask: Some(ask),
            ..Self::default()
        }
    }

    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.requested.load(Ordering::Relaxed) || self.ask.is_some_and(|ask| ask()) {
            self.request();
            return Err(Error::Interrupted);
        }
        Ok(())
    }
}
