//! Runs other programs, in the workspace.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;

/// Links the Visual C++ runtime in, since a designer's PC may have none. It is not for the static
/// library, which must use the game's.
pub(crate) const STANDALONE: &str = if cfg!(target_env = "msvc") {
    "--config build.rustflags=['-Ctarget-feature=+crt-static']"
} else {
    ""
};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Where cargo builds.
pub(crate) fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A command line, split at spaces, to run in the workspace's root.
pub(crate) fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(root());
    command
}

/// Builds the `enfilade` command for speed, and gives its path.
pub(crate) fn release_command() -> Result<PathBuf> {
    run(&mut command("cargo build --quiet --locked --release --package enfilade"))?;
    Ok(target().join("release").join(format!("enfilade{}", std::env::consts::EXE_SUFFIX)))
}

pub(crate) fn run(command: &mut Command) -> Result {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{command:?} ended with {status}").into()),
        Err(error) => Err(format!("cannot run {:?}: {error}", command.get_program()).into()),
    }
}

/// What a command prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8(output.stdout)?.trim().into())
        }
        Ok(output) => Err(format!("{command:?} ended with {}", output.status).into()),
        Err(error) => Err(format!("cannot run {:?}: {error}", command.get_program()).into()),
    }
}
