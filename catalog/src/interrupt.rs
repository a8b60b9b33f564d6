//! Stops work whose caller has gone.
//!
//! The work is unwound from a [`checkpoint`], so the pure functions in between need no error for it.

use std::{cell::RefCell, panic::resume_unwind};

thread_local! {
    static IS_ABANDONED: RefCell<Option<Box<dyn Fn() -> bool>>> = const { RefCell::new(None) };
}

/// Sets the test that this thread's checkpoints make from now on. The caller must catch the unwinding.
pub fn abandon_when(is_abandoned: impl Fn() -> bool + 'static) {
    IS_ABANDONED.set(Some(Box::new(is_abandoned)));
}

/// Belongs in each loop whose length a request decides.
pub fn checkpoint() {
    if IS_ABANDONED.with_borrow(|test| test.as_ref().is_some_and(|test| test())) {
        // Unlike `panic!`, this prints nothing.
        resume_unwind(Box::new("abandoned"));
    }
}
