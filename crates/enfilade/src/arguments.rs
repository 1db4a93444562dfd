//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Turns a designer's tuning sheet into enemies that are fun to fight.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 fine; 1 the data has errors; 2 a wrong call, or a file that could \
                  not be opened or written."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Start a project: a workbook, its settings, and scripts to double-click. Overwrites nothing
    Init(Init),
    /// Report every problem, and write nothing
    Check(Check),
    /// Check, then write the tables that the game loads
    Bake(Bake),
    /// Print the resolved values as JSON
    Dump(Inputs),
    /// Print the JSON schema of a table's rows, or of a whole dump
    Schema(Schema),
    /// Say what a diagnostic code means
    Explain(Explain),
}

#[derive(Args, Clone, Default)]
pub(crate) struct Inputs {
    /// Workbooks, CSV files or folders [default: `inputs` in enfilade.toml]
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Init {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Also write a workflow that checks the workbook
    #[arg(long, value_enum)]
    pub ci: Option<Ci>,
}

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    pub inputs: Inputs,
    /// How to report problems
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
}

#[derive(Args)]
pub(crate) struct Bake {
    #[command(flatten)]
    pub check: Check,
    /// The baked file [default: `output` in enfilade.toml, or beside the first input]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write nothing, and exit 1 if the baked file is stale
    #[arg(long = "check")]
    pub verify: bool,
    /// Keep running, and bake on every save
    #[arg(long, conflicts_with = "verify")]
    pub watch: bool,
}

#[derive(Args)]
pub(crate) struct Schema {
    /// Such as `archetypes` or `weapons`
    pub table: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    /// For people, on standard error
    Human,
    /// For scripts, on standard output
    Json,
    /// For people, with annotations and a job summary. The default under GitHub Actions
    Github,
}

#[derive(Args)]
pub(crate) struct Explain {
    /// A diagnostic code, such as `out-of-range`
    pub name: String,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Ci {
    /// GitHub Actions
    Github,
}
