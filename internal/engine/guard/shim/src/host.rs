//! The functions that the Go host provides.

use serde_json::Value;
use std::cell::Cell;

mod imported {
    #[link(wasm_import_module = "cfngate")]
    unsafe extern "C" {
        pub safe fn tick();
        pub unsafe fn reply(text: *const u8, length: usize);
        pub unsafe fn ask(text: *const u8, length: usize) -> u32;
    }
}

/// Lets the host collect garbage, and stop this call if its time is up.
pub use imported::tick;

pub fn reply(text: &str) {
    // SAFETY: the host only reads the range, and only during the call.
    unsafe { imported::reply(text.as_ptr(), text.len()) }
}

thread_local! {
    static ASKED: Cell<u32> = const { Cell::new(0) };
}

/// The host's count of the open questions that this evaluation has led to.
pub fn asked() -> u32 {
    ASKED.get()
}

pub fn begin() {
    ASKED.set(0);
}

/// Asks about a deploy-time value (see answer.go).
pub fn ask(question: &Value) -> Option<bool> {
    let text = question.to_string();
    // SAFETY: as in `reply`.
    let answer = unsafe { imported::ask(text.as_ptr(), text.len()) };
    ASKED.set(answer >> 2);
    [Some(false), Some(true), None, None][answer as usize & 3]
}
