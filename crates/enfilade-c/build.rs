//! Names the shared library on Apple's systems. By default its name is the path that it was built
//! at, and a game that links it would look for it there.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libenfilade_c.dylib");
    }
}
