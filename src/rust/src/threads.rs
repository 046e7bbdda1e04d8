//! Parallel work that R can interrupt and that survives a fork.

use crate::reply::reply;
use caretrs_core::error::catch_panic;
use caretrs_core::{Cancel, Error, Result};
use extendr_api::prelude::*;
use std::ffi::{c_int, c_void};
use std::sync::mpsc::{channel, RecvTimeoutError};
use std::time::Duration;

extern "C" {
    fn R_CheckUserInterrupt();
    fn R_ToplevelExec(function: unsafe extern "C" fn(*mut c_void), data: *mut c_void) -> c_int;
}

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` on a pool of its own while R's thread watches for Ctrl-C.
///
/// All rayon calls must happen in here: once rayon's global pool has started, a forked child
/// waits for threads that it does not have. `work` must not touch R. Starting the pool takes some
/// 100 microseconds, so tiny serial kernels run without it.
pub fn parallel<T: Send>(
    threads: i32,
    work: impl FnOnce(&Cancel) -> Result<T> + Send,
) -> Result<T> {
    let cancel = &Cancel::default();
    let supervise = |pool: &rayon::ThreadPool| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = channel();
            scope.spawn(move |_| _ = sender.send(catch_panic(|| work(cancel))));
            loop {
                match receiver.recv_timeout(POLL_INTERVAL) {
                    Ok(result) => return cancel.check().and(result),
                    Err(RecvTimeoutError::Timeout) if interrupted() => cancel.request(),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(error) => return Err(Error::Bug(error.to_string())),
                }
            }
        })
    };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1) as usize)
        .build_scoped(rayon::ThreadBuilder::run, supervise)
        .map_err(|error| Error::input(format!("Cannot start {threads} threads: {error}.")))?
}

/// Whether the user has pressed Ctrl-C. Call it on R's thread only.
pub fn interrupted() -> bool {
    unsafe extern "C" fn check(_: *mut c_void) {
        R_CheckUserInterrupt();
    }
    // SAFETY: `R_ToplevelExec` stops the jump of an interrupt before it crosses a frame of ours
    // that owns anything.
    unsafe { R_ToplevelExec(check, std::ptr::null_mut()) == 0 }
}

/// Watches for Ctrl-C in serial work on R's thread.
#[derive(Default)]
pub struct Patience(usize);

impl Patience {
    /// Counts `steps` of a few nanoseconds each, and asks R after every million.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.0 += steps;
        if self.0 > 1_000_000 {
            self.0 = 0;
            if interrupted() {
                return Err(Error::Interrupted);
            }
        }
        Ok(())
    }
}

/// The cores that this process may use, within any container quota or affinity mask.
#[extendr]
fn rs_available_cores() -> Robj {
    reply(|| Ok(std::thread::available_parallelism().map_or(1, |cores| cores.get() as i32)))
}

extendr_module! {
    mod threads;
    fn rs_available_cores;
}
