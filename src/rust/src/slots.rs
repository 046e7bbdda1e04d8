//! The elements of a list, without extendr's protected handle for each. A ranger forest has a
//! vector for every node, and a wide table for every column: handles would cost more than the work.

use extendr_api::prelude::*;
use extendr_ffi::{
    R_ClassSymbol, R_DimSymbol, R_NamesSymbol, R_NilValue, Rf_allocVector, Rf_getAttrib,
    Rf_xlength, REAL, R_CHAR, SET_VECTOR_ELT, SEXP, SEXPTYPE, STRING_ELT, TYPEOF, VECTOR_ELT,
};
use std::ffi::CStr;
use std::marker::PhantomData;

/// A list that lives as long as `'a`, provided that each slot above it is filled only once.
#[derive(Clone, Copy)]
pub struct Slots<'a> {
    list: SEXP,
    len: usize,
    owner: PhantomData<&'a List>,
}

impl<'a> Slots<'a> {
    pub fn of(list: &'a List) -> Self {
        Self {
            // SAFETY: the handle protects the list for `'a`.
            list: unsafe { list.get() },
            len: list.len(),
            owner: PhantomData,
        }
    }

    /// Puts a new list at `at`.
    pub fn list(self, at: usize, len: usize) -> Self {
        let list = self.allocate(at, SEXPTYPE::VECSXP, len);
        Self { list, len, ..self }
    }

    pub fn doubles(self, at: usize, values: impl ExactSizeIterator<Item = f64>) {
        let len = values.len();
        let vector = self.allocate(at, SEXPTYPE::REALSXP, len);
        // SAFETY: the vector holds `len` doubles.
        let start = unsafe { REAL(vector) };
        for (i, value) in values.take(len).enumerate() {
            // SAFETY: as above.
            unsafe { start.add(i).write(value) };
        }
    }

    /// Fills `list` with new vectors of `rows` doubles, for the caller to write.
    pub fn blank_columns(list: &mut List, rows: usize) -> Vec<&mut [f64]> {
        let slots = Slots::of(list);
        let blank = |at| match (slots.allocate(at, SEXPTYPE::REALSXP, rows), rows) {
            (_, 0) => &mut [][..],
            // SAFETY: each vector is new, and stays in the list for as long as that is borrowed.
            (vector, _) => unsafe { std::slice::from_raw_parts_mut(REAL(vector), rows) },
        };
        (0..slots.len).map(blank).collect()
    }

    /// Puts an element of `other` at `at` as well.
    pub fn share(self, at: usize, other: Slots, position: usize) {
        assert!(at < self.len);
        // SAFETY: both positions are checked, and both lists are protected.
        unsafe { SET_VECTOR_ELT(self.list, at as isize, other.element(position)) };
    }

    /// None unless the element holds some doubles.
    pub fn read(self, at: usize) -> Option<&'a [f64]> {
        let element = self.element(at);
        // SAFETY: the list protects the element, whose type is checked before its values are read.
        unsafe {
            let filled = TYPEOF(element) == SEXPTYPE::REALSXP && Rf_xlength(element) > 0;
            filled.then(|| std::slice::from_raw_parts(REAL(element), Rf_xlength(element) as usize))
        }
    }

    /// For each element, [`is_bare`].
    pub fn bare_numbers(self) -> Vec<bool> {
        // SAFETY: the list protects its elements.
        Vec::from_iter((0..self.len).map(|at| unsafe { holds_bare_numbers(self.element(at)) }))
    }

    fn element(self, at: usize) -> SEXP {
        assert!(at < self.len);
        // SAFETY: the position is checked.
        unsafe { VECTOR_ELT(self.list, at as isize) }
    }

    fn allocate(self, at: usize, kind: SEXPTYPE, len: usize) -> SEXP {
        assert!(at < self.len);
        // SAFETY: nothing allocates before the protected list takes the new vector.
        unsafe {
            let vector = Rf_allocVector(kind, len as isize);
            SET_VECTOR_ELT(self.list, at as isize, vector);
            vector
        }
    }
}

/// extendr's own lookup makes a handle of the list, of its names and of their symbol.
pub fn element_named(list: &Robj, name: &str) -> Option<Robj> {
    // SAFETY: the handle protects the list and its names, of which there is one for each element.
    unsafe {
        let list = Some(list.get()).filter(|&list| TYPEOF(list) == SEXPTYPE::VECSXP)?;
        let names = Rf_getAttrib(list, R_NamesSymbol);
        let matches = |&at: &isize| {
            CStr::from_ptr(R_CHAR(STRING_ELT(names, at))).to_bytes() == name.as_bytes()
        };
        let at = (0..Rf_xlength(names)).find(matches)?;
        Some(Robj::from_sexp(VECTOR_ELT(list, at)))
    }
}

/// Whether this is a vector of numbers without a class or dimensions.
pub fn is_bare(column: &Robj) -> bool {
    // SAFETY: the handle protects the value.
    unsafe { holds_bare_numbers(column.get()) }
}

/// `value` must be protected.
unsafe fn holds_bare_numbers(value: SEXP) -> bool {
    let lacks = |name| Rf_getAttrib(value, name) == R_NilValue;
    matches!(TYPEOF(value), SEXPTYPE::REALSXP | SEXPTYPE::INTSXP)
        && lacks(R_ClassSymbol)
        && lacks(R_DimSymbol)
}
