//! The project's chores.

mod addon;
mod animation;
mod bench;
mod codegen;
mod csharp;
mod disk;
mod dist;
mod header;
mod notices;
mod platforms;
mod shell;
mod unity;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Rewrite every generated file
    Codegen,
    /// Rewrite data/enemies.xlsx as `enfilade init` writes it
    Starter,
    /// Build the Godot addon's library for this platform, and put it in the demo
    Addon {
        /// Build it unoptimised, with godot-rust's strictest checks
        #[arg(long)]
        debug: bool,
        /// Install the whole addon in this Godot project instead
        #[arg(long, value_name = "PROJECT")]
        into: Option<std::path::PathBuf>,
    },
    /// Film `enfilade play` for the README. It needs Node.js, Chromium and ffmpeg
    Animation,
    /// Make the release archive for this platform, in target/dist
    Dist {
        /// Pack the unoptimised builds, to try what is in it
        #[arg(long)]
        debug: bool,
    },
    /// Compare results on x86-64, aarch64 and wasm32; check no_std and the minimum Rust
    Platforms,
    /// Measure speed and memory, each beside its baseline
    Bench {
        /// The groups to run [default: all]
        #[arg(value_enum)]
        groups: Vec<bench::Group>,
    },
    /// Print the peak memory of one bake, for `bench`, which needs it from a fresh process
    #[command(hide = true)]
    PeakOfBake { workbook: std::path::PathBuf },
}

fn main() -> std::process::ExitCode {
    let result = match Chore::parse() {
        Chore::Codegen => codegen::write(),
        Chore::Addon { debug, into } => addon::run(debug, into),
        Chore::Animation => animation::run(),
        Chore::Dist { debug } => dist::run(debug),
        Chore::Starter => codegen::write_starter(),
        Chore::PeakOfBake { workbook } => bench::print_peak(&workbook),
        Chore::Platforms => platforms::run(),
        Chore::Bench { groups } => bench::run(&groups),
    };
    let failed = result.inspect_err(|error| eprintln!("error: {error}")).is_err();
    u8::from(failed).into()
}
