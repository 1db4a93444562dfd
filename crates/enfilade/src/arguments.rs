//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use enfilade_bake::ExportFormat;
use enfilade_bake::quantity::quantity;

use crate::field_flags::FieldFlags;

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
    /// Draft the settings and Fields that read your own sheets as they are. Overwrites nothing
    Adopt(Adopt),
    /// Write an empty workbook with every column, its help and its dropdowns, to copy from
    Template(Template),
    /// Report every problem, and write nothing. Reads the settings in enfilade.toml, which `adopt`
    /// drafts for sheets that were not made for Enfilade
    Check(Check),
    /// Check, then write the tables that the game loads
    Bake(Bake),
    /// Play an encounter in the browser, and feel each save of the workbook as you do
    Play(Play),
    /// Simulate many fights, and say how long the player lives and who does the damage
    Sim(Box<Sim>),
    /// Find values that make the balance tests hold, and print or write them
    Solve(Solve),
    /// Say what changed between two versions and what that does to the fight, or try a merge of three
    Diff(Diff),
    /// Bring a colleague's changes into your workbook. Also works as a git merge driver
    Merge(Merge),
    /// Write one HTML page that says whether the roster is balanced, with charts and replays
    Report(Report),
    /// Write the tables for another tool: Unreal's Data Tables, or their row structs
    Export(Export),
    /// Print every value as the game will get it, as JSON
    Dump(Inputs),
    /// Print the JSON schema of a table's rows, a whole dump, the settings, or a command's JSON
    Schema(Schema),
    /// Say where each of a row's values came from, or what an error's code means
    Explain(Explain),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// The paths that it reads.
    pub(crate) fn inputs_mut(&mut self) -> Option<&mut Vec<PathBuf>> {
        match self {
            Self::Template(Template { inputs, .. })
            | Self::Check(Check { inputs, .. })
            | Self::Bake(Bake { check: Check { inputs, .. }, .. })
            | Self::Play(Play { inputs, .. })
            | Self::Solve(Solve { inputs, .. })
            | Self::Report(Report { inputs, .. })
            | Self::Export(Export { inputs, .. })
            | Self::Dump(inputs)
            | Self::Schema(Schema { inputs, .. })
            | Self::Explain(Explain { inputs, .. }) => Some(&mut inputs.paths),
            Self::Sim(sim) => Some(&mut sim.inputs.paths),
            Self::Adopt(Adopt { paths }) | Self::Diff(Diff { versions: paths, .. }) => Some(paths),
            Self::Init(_) | Self::Merge(_) | Self::Completions { .. } => None,
        }
    }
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
pub(crate) struct Adopt {
    /// Workbooks, CSV files or folders. The draft is written to the working folder
    #[arg(value_name = "FILE", required = true)]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Template {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The new workbook, ending in .xlsx
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

#[derive(Args, Default)]
pub(crate) struct Check {
    #[command(flatten)]
    pub inputs: Inputs,
    /// How to report problems
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Do not play the balance tests
    #[arg(long)]
    pub skip_balance: bool,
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
    /// With --check, pass over outputs that are not there, as those that are not committed
    #[arg(long, requires = "verify")]
    pub if_present: bool,
    /// Keep running, and bake on every save
    #[arg(long, conflicts_with = "verify")]
    pub watch: bool,
}

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The row of Encounters to start with [default: the first in which the player shoots back]
    #[arg(long, value_name = "NAME")]
    pub encounter: Option<String>,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The seed of the fights' luck, as in `sim` [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Print the address, but do not open it
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Args)]
pub(crate) struct Report {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Show only these archetypes: `rifleman,sniper` [default: up to 24]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub archetype: Vec<String>,
    /// Show only these encounters. The verdict is still on all of them [default: up to 24]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub encounter: Vec<String>,
    /// Play the archetypes only on these difficulties, or on `none` [default: up to 6]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub difficulty: Vec<String>,
    /// The page [default: the baked file, with the extension `html`]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Schema {
    /// Such as `archetypes` or `weapons`
    pub table: Option<String>,
    #[command(flatten)]
    pub inputs: Inputs,
    /// Print that of the settings or of a command's JSON instead
    #[arg(long, value_name = "WHAT", conflicts_with = "table")]
    pub of: Option<Document>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Document {
    /// enfilade.toml
    Settings,
    /// What check and bake print
    Check,
    /// What sim prints
    Sim,
    /// A line that sim --trace writes
    Trace,
    /// What solve prints
    Solve,
    /// What diff prints of two versions
    Diff,
    /// What merge prints, and diff of three
    Merge,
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
    /// A row, such as `sniper` or `sniper+elite`, or a diagnostic code, such as `out-of-range`
    pub name: String,
    #[command(flatten)]
    pub inputs: Inputs,
    /// Show the values as this difficulty scales them
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Sim {
    #[command(flatten)]
    pub inputs: Inputs,
    /// One row of the Encounters table [default: all of them, or else each archetype alone]
    #[arg(long, value_name = "NAME", conflicts_with = "enemy")]
    pub encounter: Option<String>,
    /// Make an encounter on the spot: `--enemy rifleman:3@20m --enemy sniper+elite@80m`
    #[arg(long, visible_alias = "enemies", value_name = "ARCHETYPE[+MODIFIER][:COUNT][@DISTANCE]")]
    pub enemy: Vec<String>,
    /// Play a recorded fight again with today's numbers, in place of the enemies and the scene
    #[arg(long, value_name = "FILE", conflicts_with_all = ["encounter", "enemy", "fps"])]
    pub recording: Option<PathBuf>,
    /// Which of its targets is the player, in the order that the game added them [default: 1]
    #[arg(long, value_name = "N", requires = "recording")]
    pub recording_target: Option<usize>,
    /// Play them in the scene of this encounter or template [default: their own, or `_default`]
    #[arg(long, value_name = "ENCOUNTER")]
    pub inherits: Option<String>,
    /// Try values as if typed in a cell: `rifleman.accuracy=0.2,0.3`. Several give a grid. A value
    /// with a comma of its own goes in square brackets. A defined name or a cell also does:
    /// `elite_mult=1.3`, `Constants!B4=1.3`
    #[arg(long, value_name = "ROW.FIELD=VALUES")]
    pub set: Vec<String>,
    /// A row of the Difficulties table, `none`, or several: `easy,hard` [default: the encounter's]
    #[arg(long, value_name = "NAME")]
    pub difficulty: Vec<String>,
    /// `still`, `strafe` or `weave`, or several: `still,strafe` [default: the encounter's, or still]
    #[arg(long, value_name = "HOW")]
    pub player_movement: Vec<String>,
    /// The longest that a fight lasts [default: 60, or 600 if the player shoots back]
    #[arg(long, value_parser = |text: &str| quantity(text, "s"))]
    pub seconds: Option<f64>,
    /// How many fights to play of each encounter [default: 200]
    #[arg(long)]
    pub runs: Option<u32>,
    /// The same seed gives the same results on any machine [default: 1]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Frames a second, which make no difference to a still scene [default: 60]
    #[arg(long)]
    pub fps: Option<f64>,
    /// Write the first fight of the first encounter as JSON lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Save the first fight of the first encounter as a recording
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "human")]
    pub format: SimFormat,
    /// Also show how far each figure could be off, the scene, and what each enemy did
    #[arg(long)]
    pub details: bool,
    #[command(flatten)]
    pub fields: FieldFlags,
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub inputs: Inputs,
    /// A number that may change, and perhaps within what: `rifleman.aim_lead=0..0.6`. A defined
    /// name or a cell also does: `elite_mult`, `Constants!B4`. Up to six
    #[arg(long, required = true, value_name = "ROW.FIELD[=LOW..HIGH]")]
    pub vary: Vec<String>,
    /// An encounter whose tests must hold. May be repeated [default: all that have a test]
    #[arg(long, value_name = "NAME")]
    pub encounter: Vec<String>,
    /// Write a solution into the workbook, which must be closed. The old one is kept
    #[arg(long)]
    pub write: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value = "human")]
    pub format: SimFormat,
    /// Also show how far each figure could be off
    #[arg(long)]
    pub details: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum SimFormat {
    Human,
    Json,
}

#[derive(Args)]
pub(crate) struct Diff {
    /// OLD NEW, or BASE OURS THEIRS. Each is a file, a folder, `.` for the project, `git:REV` or
    /// `git:REV:PATH`. NEW defaults to `.`
    #[arg(value_name = "VERSION", required = true, num_args = 1..=3)]
    pub versions: Vec<PathBuf>,
    #[command(flatten)]
    pub style: DiffStyle,
}

#[derive(Args)]
pub(crate) struct Merge {
    /// The version that both started from: a file, a folder, `git:REV` or `git:REV:PATH`
    pub base: PathBuf,
    /// Your version, which is changed. It must be closed, and the old one is kept
    pub ours: PathBuf,
    /// Their version
    pub theirs: PathBuf,
    /// The workbook's own path, where the three are copies of it. For a git merge driver, `%P`
    #[arg(long, value_name = "FILE")]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub style: DiffStyle,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct DiffStyle {
    /// How to print the changes
    #[arg(long, value_enum, default_value = "human")]
    pub format: DiffFormat,
    /// Also show how far each figure could be off
    #[arg(long)]
    pub details: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum DiffFormat {
    Human,
    Markdown,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Ci {
    /// GitHub Actions
    Github,
}

#[derive(Args)]
pub(crate) struct Export {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The format
    #[arg(long, value_name = "FORMAT", value_parser = export_format())]
    pub to: ExportFormat,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
}

fn export_format() -> impl TypedValueParser<Value = ExportFormat> {
    let names = PossibleValuesParser::new(ExportFormat::ALL.iter().map(|format| format.name()));
    names.try_map(|name| ExportFormat::named(&name).ok_or("no such format"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_argument_has_help() {
        for command in super::Arguments::command().get_subcommands() {
            for argument in command.get_arguments() {
                let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
                assert!(
                    !help.is_empty() && !help.starts_with('['),
                    "{command} {}",
                    argument.get_id()
                );
            }
        }
    }
}
