//! A recorded fight, which takes the place of an encounter's enemies and scene.

use std::fmt;
use std::sync::Arc;

use enfilade_runtime::tables::DifficultyId;
use enfilade_runtime::{Recording, Tables};

use crate::encounter::Encounter;
use crate::error::Error;
use crate::fields::Player;
use crate::movement::EnemyMovement;
use crate::survey::Survey;

/// The file of a recording, and whose fight it is taken as. It keeps the bytes and not the calls,
/// which are many times larger, since a grid or a search holds many bakes at once.
#[derive(Clone)]
pub struct Playtest {
    /// As the user named it.
    pub file: String,
    /// The player's place among its targets, from 1.
    pub target: usize,
    /// What is in it, by the rows of the encounter's tables.
    pub survey: Arc<Survey>,
    bytes: Arc<[u8]>,
}

impl Playtest {
    /// Checks that all of a recording can be played on some tables.
    pub fn new(
        file: &str,
        bytes: Arc<[u8]>,
        target: usize,
        tables: &Tables,
    ) -> Result<Self, Error> {
        let survey = Survey::of(&load(&bytes, tables)?, target, None)?;
        Ok(Self { file: file.into(), target, survey: Arc::new(survey), bytes })
    }

    /// Its calls, once it is known that they can be made on a difficulty.
    pub fn load(&self, tables: &Tables, on: Option<DifficultyId>) -> Result<Recording, Error> {
        let recording = load(&self.bytes, tables)?;
        if on != self.survey.difficulty {
            Survey::of(&recording, self.target, Some(on))?;
        }
        Ok(recording)
    }

    /// How long the player is in it, to a tenth of a second.
    pub fn seconds(&self) -> f64 {
        (self.survey.length.as_secs_f64() * 10.0).round().max(1.0) / 10.0
    }

    /// Whether a number of the scene, by its field's name, still counts in a recorded fight.
    pub fn heeds(field: &str) -> bool {
        let kept = ["health", "regen_delay", "regen_rate", "radius", "height"];
        field.strip_prefix("player_").is_some_and(|member| kept.contains(&member))
    }

    /// Whether two files hold the same, whatever their names.
    pub fn has_the_bytes_of(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    /// Its length and its enemies, such as `42.5 s, 6 enemies`.
    pub fn summary(&self) -> String {
        let count = self.survey.cast.len();
        format!("{} s, {count} {}", self.seconds(), if count == 1 { "enemy" } else { "enemies" })
    }
}

fn load(bytes: &[u8], tables: &Tables) -> Result<Recording, Error> {
    Recording::load(bytes, tables).map_err(|error| match error {
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Error("it is a Git LFS pointer, for which `git lfs pull` gets the file".into())
        }
        enfilade_runtime::Error::BadRecording(why) => Error(why.to_string()),
        other => Error::of(other),
    })
}

impl PartialEq for Playtest {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target && self.has_the_bytes_of(other)
    }
}

impl fmt::Debug for Playtest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Playtest({:?}, target {})", self.file, self.target)
    }
}

impl Encounter {
    /// How the player moves, in a word.
    pub fn movement_name(&self) -> &'static str {
        if self.playtest.is_some() { "recorded" } else { self.player.movement.name() }
    }

    /// This encounter's player in a recorded fight, on the difficulty that it was played on. He keeps
    /// his health, his healing, and his size for a game that gave him no body.
    pub fn recorded(self, playtest: Playtest) -> Self {
        let mut player = Player { reaction_time: None, ..Player::default() };
        let kept = self.player.numbers().filter(|(field, _)| Playtest::heeds(field.name));
        kept.for_each(|(field, number)| player.set_number(field.name, number));
        Self {
            groups: playtest.survey.cast.iter().map(|member| member.group.clone()).collect(),
            difficulty: playtest.survey.difficulty,
            player,
            enemy_movement: EnemyMovement::Stand,
            playtest: Some(playtest),
            ..Self::new(self.name)
        }
    }
}
