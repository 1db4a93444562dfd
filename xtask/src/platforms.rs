//! Shows that the runtime gives the same bits everywhere, needs no std, and builds with the
//! minimum Rust. `.ci/platforms` installs what this needs.

use std::path::PathBuf;
use std::process::Command;

use crate::Result;
use crate::shell::{self, output};

const MINIMUM: &str = env!("CARGO_PKG_RUST_VERSION");
const WASM: &str = "wasm32-unknown-unknown";

/// Each target, its probe's file, and what runs that.
const PLATFORMS: [(&str, &str, &str); 3] = [
    ("x86_64-unknown-linux-gnu", "probe", "env"),
    ("aarch64-unknown-linux-gnu", "probe", "qemu-aarch64 -L /usr/aarch64-linux-gnu"),
    (WASM, "probe.wasm", "node xtask/probe/run.js"),
];

pub(crate) fn run() -> Result {
    let (current, minimum) = (Rust::at(PathBuf::new())?, Rust::minimum()?);
    minimum.build("--example=no_std", WASM, "release")?;

    // Optimising folds and reorders arithmetic, so one run goes without.
    let mut runs = vec![(&current, PLATFORMS[0], "dev")];
    runs.extend(PLATFORMS.map(|platform| (&minimum, platform, "release")));
    let mut results = Vec::new();
    println!(
        "{:50}{:17}{:17}{:17}frozen saves",
        "", "pinned fight", "every lever", "frozen tables"
    );
    for (rust, (target, file, runner), profile) in runs {
        let probe = rust.build("--bin=probe", target, profile)?.join(file);
        let hashes = output(shell::command(runner).arg(probe))?;
        println!("{target:27}{:14}{profile:9}{hashes}", format!("Rust {}", rust.version));
        results.push(hashes);
    }
    if results.iter().any(|hashes| hashes.is_empty() || *hashes != results[0]) {
        return Err("the platforms disagree".into());
    }
    println!("All agree, and Rust {} builds the runtime without std.", minimum.version);
    Ok(())
}

struct Rust {
    /// Where its cargo and rustc are; empty for those on the path.
    bin: PathBuf,
    version: String,
}

impl Rust {
    fn at(bin: PathBuf) -> Result<Self> {
        let banner = output(Command::new(bin.join("rustc")).arg("--version"))?;
        Ok(Self { bin, version: banner.split(' ').nth(1).unwrap_or_default().into() })
    }

    /// The toolchain in the folder that `ENFILADE_MINIMUM_RUST` names, or else rustup's.
    fn minimum() -> Result<Self> {
        let root = match std::env::var_os("ENFILADE_MINIMUM_RUST") {
            Some(root) => PathBuf::from(root),
            None => {
                output(shell::command("rustup run").args([MINIMUM, "rustc", "--print=sysroot"]))
                    .map_err(|error| format!("{error}\n.ci/platforms installs Rust {MINIMUM}"))?
                    .into()
            }
        };
        let rust = Self::at(std::path::absolute(root)?.join("bin"))?;
        if !rust.version.starts_with(&format!("{MINIMUM}.")) {
            return Err(format!("Rust {} is not the minimum, {MINIMUM}", rust.version).into());
        }
        Ok(rust)
    }

    /// Builds a part of the probe, and gives the folder that it is in.
    fn build(&self, part: &str, target: &str, profile: &str) -> Result<PathBuf> {
        let folder = shell::target().join("platforms").join(&self.version);
        let mut cargo = Command::new(self.bin.join("cargo"));
        cargo
            .current_dir(shell::root())
            .env("RUSTC", self.bin.join("rustc"))
            .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
            .args(["build", "--quiet", "--locked", "--manifest-path=xtask/probe/Cargo.toml", part])
            .args(["--target", target, "--profile", profile])
            .arg("--target-dir")
            .arg(&folder);
        shell::run(&mut cargo)?;
        Ok(folder.join(target).join(if profile == "dev" { "debug" } else { profile }))
    }
}
