//! Prints hashes that every platform must agree on.

#[path = "../../../crates/enfilade-runtime/tests/pinned/fight.rs"]
mod fight;
mod hashes;
#[path = "../../../crates/enfilade-runtime/tests/pinned/levers.rs"]
mod levers;

fn main() {
    println!("{}", hashes::ALL.map(|hash| format!("{:016x}", hash())).join(" "));
}

/// wasm32 has no standard output, so `run.js` asks for the hashes in turn. 0 ends them.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "an export needs its own name")]
#[unsafe(no_mangle)]
extern "C" fn probe_hash(index: usize) -> u64 {
    hashes::ALL.get(index).map_or(0, |hash| hash())
}
