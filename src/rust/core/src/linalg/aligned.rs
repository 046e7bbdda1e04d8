//! Numbers that start on a cache line. A wide load that straddles two lines takes twice as long.

use std::ops::{Deref, DerefMut};

/// The numbers in a cache line.
pub const CACHE_LINE: usize = 8;

pub struct Aligned {
    storage: Vec<f64>,
    start: usize,
}

impl Aligned {
    pub fn zeros(len: usize) -> Self {
        let mut storage = vec![0.0; len + CACHE_LINE];
        let start = storage.as_ptr().align_offset(CACHE_LINE * size_of::<f64>());
        storage.truncate(start + len);
        Self { storage, start }
    }

    pub fn copy_of(values: &[f64]) -> Self {
        let mut copy = Self::zeros(values.len());
        copy.copy_from_slice(values);
        copy
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        Self::copy_of(self)
    }
}

impl Deref for Aligned {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.storage[self.start..]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.storage[self.start..]
    }
}
