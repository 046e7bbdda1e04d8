//! Parallel work that R can interrupt and that survives a fork.

use crate::reply::reply;
use caretrs_core::error::catch_panic;
use caretrs_core::memory::threads_that_fit;
use caretrs_core::{Cancel, Error, Result};
use extendr_api::prelude::*;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::mpsc::{channel, RecvTimeoutError};
use std::time::{Duration, Instant};

extern "C" {
    fn R_CheckUserInterrupt();
    fn R_ToplevelExec(function: unsafe extern "C" fn(*mut c_void), data: *mut c_void) -> c_int;
}

const POLL_INTERVAL: Duration = Duration::from_millis(50);

type Job<'a> = Box<dyn FnOnce(&Cancel) + Send + 'a>;

/// Runs `work` on a rayon pool of its own, and stops it at Ctrl-C.
///
/// All rayon calls must happen in here: once rayon's global pool has started, a forked child
/// waits for threads that it does not have. `work` must not touch R.
pub fn parallel<T: Send>(
    threads: i32,
    work: impl FnOnce(&Cancel) -> Result<T> + Send,
) -> Result<T> {
    let threads = threads_that_fit(threads.max(1) as usize);
    let mut result = Err(Error::Interrupted);
    let job: Job = Box::new(|cancel| {
        let value = catch_panic(|| work(cancel));
        result = cancel.check().and(value);
    });
    // R runs its event handlers while it is polled, and one of them may call us again.
    let started = match threads <= 1 && rayon::current_thread_index().is_none() {
        true => run_here(job),
        false => run_watched(job, threads),
    };
    started.map_err(|error| Error::input(format!("Cannot start {threads} threads: {error}.")))?;
    result
}

/// R's thread waits for the job, and watches for Ctrl-C. It does not wait for the idle workers to
/// end: on a busy machine, one that has never had its turn would cost milliseconds.
fn run_watched(job: Job, threads: usize) -> std::result::Result<(), ThreadPoolBuildError> {
    let (pool, cancel) = (
        ThreadPoolBuilder::new().num_threads(threads).build()?,
        &Cancel::default(),
    );
    pool.in_place_scope(|scope| {
        let (running, finished) = channel::<()>();
        scope.spawn(move |_| {
            job(cancel);
            drop(running);
        });
        while finished.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if interrupted() {
                cancel.request();
            }
        }
    });
    Ok(())
}

/// R's thread is the pool's only worker. That takes two microseconds, where new threads take a
/// hundred.
fn run_here(job: Job) -> std::result::Result<(), ThreadPoolBuildError> {
    let mut workers = Vec::new();
    let builder = ThreadPoolBuilder::new().num_threads(1);
    let keep = |worker| {
        workers.push(worker);
        Ok(())
    };
    let pool = builder.spawn_handler(keep).build()?;
    // SAFETY: a worker returns only when its pool is dropped and every job is done, so the job
    // does not outlive this function.
    let job: Job<'static> = unsafe { std::mem::transmute(job) };
    pool.spawn(|| job(&Cancel::asking(interrupted_lately)));
    drop(pool);
    workers.into_iter().for_each(rayon::ThreadBuilder::run);
    Ok(())
}

/// As [`interrupted`], but cheap enough for inner loops.
fn interrupted_lately() -> bool {
    thread_local!(static LAST_POLL: Cell<Instant> = Cell::new(Instant::now()));
    let due = LAST_POLL.get().elapsed() > POLL_INTERVAL;
    if due {
        LAST_POLL.set(Instant::now());
    }
    due && interrupted()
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
