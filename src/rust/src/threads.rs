//! Parallel work that R can interrupt and that survives a fork.

use crate::reply::reply;
use caretrs_core::error::catch_panic;
use caretrs_core::memory::threads_that_fit;
use caretrs_core::{Cancel, Error, Result};
use extendr_api::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

extern "C" {
    fn R_CheckUserInterrupt();
    fn R_ToplevelExec(function: unsafe extern "C" fn(*mut c_void), data: *mut c_void) -> c_int;
}

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Whether a poll has taken a Ctrl-C from R that no job has yet reported.
static PRESSED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_R_THREAD: Cell<bool> = const { Cell::new(false) };
    static LAST_POLL: Cell<Instant> = Cell::new(Instant::now());
}

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `work` on a rayon pool of its own, and stops it at Ctrl-C. Call it on R's thread.
///
/// All rayon calls must happen in here: once rayon's global pool has started, a forked child
/// waits for threads that it does not have. `work` must not touch R.
pub fn parallel<T: Send>(
    threads: i32,
    work: impl FnOnce(&Cancel) -> Result<T> + Send,
) -> Result<T> {
    let threads = threads_that_fit(threads.max(1) as usize);
    let mut result = Err(Error::Interrupted);
    let run = |cancel: Cancel| {
        let job = || result = catch_panic(|| work(&cancel));
        run_in_pool(Box::new(job), threads)
    };
    if rayon::current_thread_index().is_some() {
        // R runs its event handlers while it is polled, and one of them has called us again.
        // A thread can serve only one pool.
        let outcome = std::thread::scope(|scope| scope.spawn(|| run(Cancel::default())).join());
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        return result;
    }
    IS_R_THREAD.set(true);
    run(Cancel::asking(interrupted_lately))?;
    match PRESSED.swap(false, Ordering::Relaxed) {
        true => Err(Error::Interrupted),
        false => result,
    }
}

/// The calling thread is one of the workers. If it slept instead, Linux would often put two new
/// threads on one core for some milliseconds. It does not wait for the others to end.
fn run_in_pool(job: Job, threads: usize) -> Result<()> {
    let mut own = None;
    let start = |worker: ThreadBuilder| {
        match worker.index() {
            0 => own = Some(worker),
            _ => drop(std::thread::Builder::new().spawn(|| worker.run())?),
        }
        Ok(())
    };
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let pool = (builder.spawn_handler(start).build())
        .map_err(|error| Error::input(format!("Cannot start {threads} threads: {error}.")))?;
    // SAFETY: a worker returns only when its pool is dropped and every job is done, so the job
    // does not outlive this function.
    pool.spawn(unsafe { std::mem::transmute::<Job, Job<'static>>(job) });
    drop(pool);
    own.expect("a pool has a first worker").run();
    Ok(())
}

/// As [`interrupted`], but for any worker, and cheap enough for inner loops.
fn interrupted_lately() -> bool {
    if poll_is_due() {
        match IS_R_THREAD.get() {
            true => poll(),
            // R's thread may be asleep for want of work.
            false => rayon::spawn_broadcast(|_| poll()),
        }
    }
    PRESSED.load(Ordering::Relaxed)
}

/// R runs its event handlers when it is polled, which can be slow.
fn poll_is_due() -> bool {
    let due = LAST_POLL.get().elapsed() > POLL_INTERVAL;
    if due {
        LAST_POLL.set(Instant::now());
    }
    due
}

fn poll() {
    if IS_R_THREAD.get() && interrupted() {
        PRESSED.store(true, Ordering::Relaxed);
    }
}

/// Whether the user has pressed Ctrl-C. Call it on R's thread only.
fn interrupted() -> bool {
    unsafe extern "C" fn check(_: *mut c_void) {
        R_CheckUserInterrupt();
    }
    // SAFETY: `R_ToplevelExec` stops the jump of an interrupt before it crosses a frame of ours
    // that owns anything.
    unsafe { R_ToplevelExec(check, std::ptr::null_mut()) == 0 }
}

/// Watches for Ctrl-C in serial work on R's thread.
pub fn serial_cancel() -> Cancel {
    Cancel::asking(|| poll_is_due() && interrupted())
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
