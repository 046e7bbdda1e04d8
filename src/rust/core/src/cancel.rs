//! Stopping long computations.

use crate::{Error, Result};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

const STEPS_PER_CHECK: usize = 1 << 16;
/// What any turn counts as, so that an estimate that is far too low delays a check by few turns.
const LEAST_STEPS: usize = STEPS_PER_CHECK / 16;

/// A flag that long loops check several times a second.
#[derive(Debug, Default)]
pub struct Cancel {
    requested: AtomicBool,
    ask: Option<fn() -> bool>,
}

impl Cancel {
    /// Each check calls `ask`, until it says to stop.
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

    /// For loops whose turns are too short for a check each, which may read the clock. `steps` is
    /// roughly the nanoseconds of the turn.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        thread_local!(static UNCHECKED: Cell<usize> = const { Cell::new(0) });
        let unchecked = UNCHECKED.get().saturating_add(steps.max(LEAST_STEPS));
        let due = unchecked >= STEPS_PER_CHECK || self.requested.load(Ordering::Relaxed);
        UNCHECKED.set(if due { 0 } else { unchecked });
        match due {
            true => self.check(),
            false => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_within_a_few_turns_whatever_they_claim_to_cost() {
        let cancel = Cancel::asking(|| true);
        assert!((0..16).any(|_| cancel.spend(0).is_err()));
        assert!(cancel.spend(0).is_err());
        assert!(Cancel::asking(|| true).spend(usize::MAX).is_err());
    }
}
