//! Kernel rows, computed when first asked for and kept within a budget.

use super::kernel::{Kernel, Points};
use std::sync::{Mutex, PoisonError};

/// The memory of finished caches. Fresh pages would cost more than the rows that fill them.
#[derive(Default)]
pub struct Arenas(Mutex<Vec<Vec<f32>>>);

pub struct Cache<'c> {
    kernel: Kernel,
    pub points: &'c Points,
    pub diagonal: Vec<f32>,
    arenas: &'c Arenas,
    rows: Vec<f32>,
    /// By point, the slot that holds its row.
    slots: Vec<Option<u32>>,
    /// By slot, the point whose row it holds.
    owners: Vec<u32>,
    capacity: usize,
    /// The oldest slot, once all are taken.
    next: usize,
}

impl<'c> Cache<'c> {
    pub fn new(kernel: Kernel, points: &'c Points, bytes: usize, arenas: &'c Arenas) -> Self {
        let spare = arenas
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        let capacity = (bytes / (size_of::<f32>() * points.padded())).clamp(1, points.count());
        let mut rows = spare.unwrap_or_default();
        rows.reserve_exact((capacity * points.padded()).saturating_sub(rows.len()));
        Self {
            kernel,
            points,
            diagonal: kernel.diagonal(points),
            arenas,
            rows,
            slots: vec![None; points.count()],
            owners: Vec::new(),
            capacity,
            next: 0,
        }
    }

    pub fn row(&mut self, at: usize) -> &[f32] {
        let length = self.points.padded();
        let slot = match self.slots[at] {
            Some(slot) => slot as usize,
            None => {
                let slot = self.claim(at);
                self.rows
                    .resize(self.rows.len().max((slot + 1) * length), 0.0);
                let out = &mut self.rows[slot * length..][..length];
                self.kernel.row(&self.points.point(at), self.points, out);
                slot
            }
        };
        &self.rows[slot * length..][..length]
    }

    fn claim(&mut self, at: usize) -> usize {
        let slot = self.next;
        self.next = (slot + 1) % self.capacity;
        match self.owners.get_mut(slot) {
            Some(owner) => self.slots[std::mem::replace(owner, at as u32) as usize] = None,
            None => self.owners.push(at as u32),
        }
        self.slots[at] = Some(slot as u32);
        slot
    }
}

impl Drop for Cache<'_> {
    fn drop(&mut self) {
        let mut spare = self.arenas.0.lock().unwrap_or_else(PoisonError::into_inner);
        spare.push(std::mem::take(&mut self.rows));
    }
}
