//! `seq_len(n)[-i]` as an ALTREP vector, so that leave-one-out indices take linear space, in memory
//! and in saved fits.
//!
//! Saved fits hold the class name and the state `c(n, i)`: neither may change. extendr's ALTREP
//! wrapper is not used because it keeps its state behind an external pointer.

use extendr_api::Robj;
use extendr_ffi::*;
use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};

static CLASS: AtomicPtr<SEXPREC> = AtomicPtr::new(std::ptr::null_mut());

pub fn new(total: i32, omitted: i32) -> Robj {
    let state = Robj::from([total, omitted]);
    // SAFETY: `state` stays protected until the vector holds it.
    unsafe { Robj::from_sexp(from_state(R_NilValue, extendr_api::GetSexp::get(&state))) }
}

/// # Safety
/// Called once, by `R_init_caretrs`, with the pointer that R gave it.
#[no_mangle]
pub unsafe extern "C" fn caretrs_register_all_but(dll: *mut DllInfo) {
    let class = R_make_altinteger_class(c"all_but".as_ptr(), c"caretrs".as_ptr(), dll);
    R_set_altrep_Length_method(class, Some(length));
    R_set_altrep_Serialized_state_method(class, Some(to_state));
    R_set_altrep_Unserialize_method(class, Some(from_state));
    R_set_altvec_Dataptr_method(class, Some(expand));
    R_set_altinteger_Elt_method(class, Some(element));
    CLASS.store(class.ptr, Ordering::Relaxed);
}

unsafe extern "C" fn from_state(_class: SEXP, state: SEXP) -> SEXP {
    let ptr = CLASS.load(Ordering::Relaxed);
    let vector = R_new_altrep(R_altrep_class_t { ptr }, state, R_NilValue);
    // R then copies before it assigns, so the state always describes the contents.
    MARK_NOT_MUTABLE(vector);
    vector
}

unsafe extern "C" fn to_state(vector: SEXP) -> SEXP {
    R_altrep_data1(vector)
}

unsafe extern "C" fn length(vector: SEXP) -> R_xlen_t {
    INTEGER_ELT(to_state(vector), 0) as R_xlen_t - 1
}

unsafe extern "C" fn element(vector: SEXP, index: R_xlen_t) -> i32 {
    let row = index as i32 + 1;
    row + i32::from(row >= INTEGER_ELT(to_state(vector), 1))
}

unsafe extern "C" fn expand(vector: SEXP, _writable: Rboolean) -> *mut c_void {
    if R_altrep_data2(vector) == R_NilValue {
        let expanded = Rf_allocVector(SEXPTYPE::INTSXP, length(vector));
        R_set_altrep_data2(vector, expanded);
        for index in 0..length(vector) {
            *INTEGER(expanded).offset(index) = element(vector, index);
        }
    }
    INTEGER(R_altrep_data2(vector)).cast()
}
