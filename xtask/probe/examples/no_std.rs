//! Fails to build for wasm32 if the runtime, or anything under it, links std: that would bring a
//! second panic handler. Elsewhere it has none, since the workspace's other crates turn std on.

#![no_std]

extern crate enfilade_runtime as _;

#[cfg(target_family = "wasm")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
