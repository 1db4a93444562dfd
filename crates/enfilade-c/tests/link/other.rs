//! Another Rust static library. Its call is named so that it can be sealed too.

#[unsafe(no_mangle)]
extern "C" fn enf_catches_a_panic() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err().into()
}
