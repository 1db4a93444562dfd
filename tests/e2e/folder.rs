//! A scratch folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub(crate) const ENEMIES: &str = "Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
    EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
    rifleman,9,20,2,0.75,0.33,0.5,0.075\n";

/// The row that the changelog gives for the scene of earlier releases.
const BALL: &str = "Name,Enemies,Arc,PlayerHeight,PlayerReactionTime\n_default,,360,none,none";

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) struct Folder(TempDir);

pub(crate) struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `enemies.csv`.
    pub(crate) fn with(csv: &str) -> Self {
        let folder = Self::new();
        folder.write("enemies.csv", csv);
        folder
    }

    /// This folder, with the scene that is quickest to work out by hand: a ring round a sphere.
    /// Its balance tests may play the reference rifle.
    pub(crate) fn against_a_ball(self) -> Self {
        self.write("ball-Encounters.csv", BALL);
        self.write("enfilade.toml", "allow = [\"guessed-table\", \"reference-rifle\"]");
        self
    }

    pub(crate) fn starter() -> Self {
        let folder = Self::new();
        folder.ok("init");
        folder
    }

    /// A project with a frozen starter, whose numbers never change.
    pub(crate) fn frozen() -> Self {
        let folder = Self::new();
        folder.write("data/enemies.xlsx", include_bytes!("frozen/v1.xlsx"));
        folder.write("enfilade.toml", "inputs = [\"data/enemies.xlsx\"]");
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The command with these arguments, split at spaces, as if outside CI.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_enfilade"));
        command.current_dir(&self.0).args(arguments.split(' '));
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"] {
            command.env_remove(name);
        }
        command
    }

    /// Any JSON that it gives must fit its schema.
    pub(crate) fn run(&self, arguments: &str) -> Ran {
        // Once in some thousands of times, Wine fails to start a process, with an "internal error".
        let output = match self.command(arguments).output() {
            Err(error) if error.raw_os_error() == Some(1359) => self.command(arguments).output(),
            output => output,
        };
        let ran = Ran::from(output.unwrap());
        crate::schemas::validate_outputs(self, arguments, &ran);
        ran
    }

    #[track_caller]
    pub(crate) fn ok(&self, arguments: &str) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
        ran
    }

    /// Runs a command that must fail with this code and these words.
    #[track_caller]
    pub(crate) fn fails(&self, arguments: &str, code: i32, words: &str) -> Ran {
        let ran = self.run(arguments);
        assert!(
            ran.code == code && ran.err.contains(words),
            "{arguments}: {}: {}",
            ran.code,
            ran.err
        );
        ran
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
