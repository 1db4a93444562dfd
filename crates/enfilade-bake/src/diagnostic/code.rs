//! Every kind of problem, with the page that `enfilade explain` and the docs show for it.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;

/// Whether a problem stops the bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Nothing is baked.
    Error,
    /// The tables are baked, but something in them is worth a look.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// How a [`Code`] bears on the bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A mistake, which always stops it.
    Error,
    /// The game might get another value or other rows than were meant. That stops it, unless the
    /// settings allow the code.
    Doubt,
    /// It goes on.
    Warning,
}

/// What a [`Code`] means, for a designer.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    /// What is wrong.
    pub what: &'static str,
    /// Why Enfilade does not let it pass.
    pub why: &'static str,
    /// An example of the mistake.
    pub bad: &'static str,
    /// The same example, mended.
    pub good: &'static str,
}

/// Any name, so that a script that validates what it reads survives a release with a new code.
impl JsonSchema for Code {
    fn schema_name() -> Cow<'static, str> {
        "Code".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A kind of problem, which `enfilade explain CODE` describes.",
            "type": "string",
            "pattern": "^[a-z]+(-[a-z]+)*$",
        })
    }
}

macro_rules! codes {
    ($($(#[doc = $what:literal])* $code:ident = $class:ident $name:literal {
        why: $why:literal, bad: $bad:literal, good: $good:literal,
    })*) => {
        /// A kind of problem. Its name is stable, so scripts and settings can rely on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub enum Code {
            $($(#[doc = $what])* #[serde(rename = $name)] $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &'static [Self] = &[$(Self::$code,)*];

            /// Its name, such as `out-of-range`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$code => $name,)* }
            }

            /// How it bears on the bake.
            pub const fn class(self) -> Class {
                match self { $(Self::$code => Class::$class,)* }
            }

            /// What it means, and how to mend it.
            pub const fn explanation(self) -> Explanation {
                match self {
                    $(Self::$code => Explanation {
                        what: concat!($($what),*).trim_ascii(),
                        why: $why,
                        bad: $bad,
                        good: $good,
                    },)*
                }
            }
        }
    };
}

impl Code {
    /// Its usual severity.
    pub const fn severity(self) -> Severity {
        match self.class() {
            Class::Error | Class::Doubt => Severity::Error,
            Class::Warning => Severity::Warning,
        }
    }

    /// Whether `allow` in the settings may name it.
    pub fn can_be_allowed(self) -> bool {
        self.class() != Class::Error
    }

    /// The code with this name, in any spelling.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| enfilade_runtime::name::matches(code.name(), name))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

codes! {
    /// A file is damaged, has a password, or is not really a workbook or a CSV file.
    UnreadableFile = Error "unreadable-file" {
        why: "A damaged workbook can read as other numbers, so none of it is used.",
        bad: "`enemies.xlsx` holds a Git LFS pointer, or the sign-in page that a download got",
        good: "run `git lfs pull`, or download or save the workbook again",
    }
    /// A file is past a limit: 256 MiB on disk, 1 GiB unpacked, or 250,000 rows in a table.
    TooLarge = Error "too-large" {
        why: "A file like that is nearly always an accident, and would exhaust the machine.",
        bad: "a formula filled down to row 1,048,576",
        good: "delete the rows below the last enemy",
    }
    /// `enfilade.toml` has a mistake.
    InvalidSettings = Error "invalid-settings" {
        why: "Settings change what the numbers mean, so none is ignored.",
        bad: "`lenght_unit = \"cm\"`",
        good: "`length_unit = \"cm\"`",
    }
    /// No sheet holds an enemy.
    NoArchetypes = Error "no-archetypes" {
        why: "Baking empty tables would remove every enemy from the game.",
        bad: "a sheet with a header and no rows, or only templates",
        good: "a header with `Name` and the required fields, and an enemy under it; or settings from `enfilade adopt`",
    }
    /// A sheet's headers fit two tables equally well.
    AmbiguousTable = Error "ambiguous-table" {
        why: "Guessing would bake a gun as a grenade.",
        bad: "`Sheet2` with the headers `Name`, `Inherits`, `Damage`",
        good: "rename the sheet `Weapons` or `Attacks`",
    }
    /// A sheet lacks the column of a required field, or a column of names.
    MissingColumn = Error "missing-column" {
        why: "A required field has no default that would suit every enemy.",
        bad: "an Archetypes sheet with no `Accuracy`",
        good: "add the column, inherit from a row that has the value, or draft settings with `enfilade adopt`",
    }
    /// Two columns hold the same field.
    DuplicateColumn = Error "duplicate-column" {
        why: "One of them would be ignored, and it might be the one being tuned.",
        bad: "`Accuracy` and `accuracy`",
        good: "`Accuracy` and `# old accuracy`",
    }
    /// A header is nearly the name of a field that the sheet lacks.
    MisspelledColumn = Error "misspelled-column" {
        why: "Its values would be dropped, and the game would get the default.",
        bad: "`Acuracy`",
        good: "`Accuracy`",
    }
    /// A line of a CSV file has more cells than its header, or a constant spills into a column that
    /// is not read.
    ExtraCells = Error "extra-cells" {
        why: "An unquoted comma splits a cell in two and moves every later value one field along.",
        bad: "`rifleman,9,0,33`",
        good: "`rifleman,9,0.33` or `rifleman,9,\"0,33\"`",
    }
    /// A row has values but no name.
    MissingName = Error "missing-name" {
        why: "The game finds rows by name, so this one would be lost.",
        bad: "a blank name beside `9`, `20`, `2`",
        good: "type a name, or `#` to switch the row off",
    }
    /// A name is longer than 128 bytes, holds a line break or other control character, or has
    /// nothing but dashes and spaces.
    InvalidName = Error "invalid-name" {
        why: "Names go into code, logs and file formats.",
        bad: "a name with Alt+Enter in it",
        good: "`heavy_gunner`",
    }
    /// Two rows of a table have the same name. Case, spaces, `_` and `-` make no difference.
    DuplicateName = Error "duplicate-name" {
        why: "The game could find only one of them.",
        bad: "`sniper` and `Sniper`",
        good: "`sniper` and `sniper_elite`",
    }
    /// A required cell is blank, and the row inherits no value for it.
    MissingValue = Error "missing-value" {
        why: "A blank cell never means 0.",
        bad: "a blank `Accuracy`",
        good: "`0.33`, or `rifleman` under `Inherits`",
    }
    /// A cell does not hold the kind of value that its field takes.
    InvalidValue = Error "invalid-value" {
        why: "Reading part of a cell would be a guess.",
        bad: "`about 80`, or `8.5` bullets",
        good: "`80`, or `9`",
    }
    /// A unit does not measure what its field does, or is unknown.
    WrongUnit = Error "wrong-unit" {
        why: "It usually means that a value went into the wrong column.",
        bad: "`3 m` under `EnemyRecognitionTime`",
        good: "`3 s`",
    }
    /// A number has no unit, and seems too large or small for the unit that is assumed.
    AmbiguousUnit = Error "ambiguous-unit" {
        why: "Unreal counts centimetres. Taken as metres, they make enemies fire from 2 km away.",
        bad: "`2000` under `MaxFireDistance`",
        good: "`2000` under `MaxFireDistance (cm)`, or `length_unit = \"cm\"` in the settings",
    }
    /// A comma or point could mark decimals or thousands.
    AmbiguousNumber = Error "ambiguous-number" {
        why: "The two readings differ a thousandfold.",
        bad: "`1,250 cm`",
        good: "`1250 cm` or `1.25 cm`",
    }
    /// A cell holds a date or a time of day, but its field does not take one.
    DateValue = Error "date-value" {
        why: "Spreadsheets turn `1/3` or `1.5` into a date, and store it as a number like 46025.",
        bad: "`3-Jan`",
        good: "set the cell's format to General, and type `=1/3`",
    }
    /// A cell that is read shows a formula error.
    CellError = Error "cell-error" {
        why: "There is no number to bake.",
        bad: "`#DIV/0!` or `#REF!`",
        good: "mend the formula; errors in scratch columns do no harm",
    }
    /// A formula cannot be calculated, and its saved result is missing or is a script's stand-in 0.
    UncalculatedFormula = Error "uncalculated-formula" {
        why: "Enfilade calculates a formula only if it is sure to match the spreadsheet. Any other needs a saved result, which goes stale when its inputs change.",
        bad: "a workbook written by a script, with `=D2*RAND()`",
        good: "type the value, or open it in Excel or LibreOffice, recalculate, and save",
    }
    /// A number is outside its field's range.
    OutOfRange = Error "out-of-range" {
        why: "It is usually a slip of unit, and clamping it would hide that.",
        bad: "`33` under `Accuracy`, or `75` under `AimTrackingLag`",
        good: "`33%`, or `75 ms`",
    }
    /// A cell names a row that does not exist or is not baked, or a file that is not there.
    UnknownReference = Error "unknown-reference" {
        why: "The enemy would spawn without what it names.",
        bad: "`asault_rifle`",
        good: "`assault_rifle`",
    }
    /// A row inherits from itself, directly or through others.
    InheritanceCycle = Error "inheritance-cycle" {
        why: "None of these rows has values to start from.",
        bad: "`rifleman` inherits `sniper`, and `sniper` inherits `rifleman`",
        good: "both inherit `_soldier`",
    }
    /// Two values contradict each other. For example, a minimum is above its maximum, a windup
    /// outlasts its attack, a burst costs more tickets than its pool has, an enemy has no gun or
    /// attack, or a substitute has no weapon or replaces itself.
    ConflictingValues = Error "conflicting-values" {
        why: "The enemy would stand there and never attack.",
        bad: "`TicketCost` 2, while easy has `fire:1`",
        good: "`fire:2` on easy, or `fire:0` to switch gunfire off on purpose",
    }
    /// A balance test is broken. This is an error in `check`, but only a warning in `bake`, so that
    /// you can still play an experiment.
    Balance = Error "balance" {
        why: "A small change to one weapon can make a distant fight trivial or unfair.",
        bad: "three riflemen kill in 6 s, and `MinTimeToKill` is 10",
        good: "retune them; or move the bound, if the change is meant",
    }
    /// A name cannot be exported: it makes no unique name in code, Unreal would alter it, or a
    /// spreadsheet would run it as a formula.
    Unexportable = Error "unexportable" {
        why: "The game would look for the row by a name that it no longer has.",
        bad: "`heavy gunner`, `None`, or `=gunner`",
        good: "`heavy_gunner`",
    }
    /// `bake --check` found a baked or exported file that is out of date.
    StaleOutput = Error "stale-output" {
        why: "The game would play with other numbers than the workbook shows.",
        bad: "committing the workbook without baking it",
        good: "run `enfilade bake`, and commit what it writes",
    }
    /// A cell holds a change to a value, such as `x2` or `+2`, in place of the value.
    RelativeValue = Error "relative-value" {
        why: "Enfilade does no arithmetic, so `x2` over an inherited 8 would reach the game as 2.",
        bad: "`x2` under `Damage`, or `fire:+1`",
        good: "`16` or the formula `=G2*2`, or `fire:3`",
    }
    /// A column is not a field, so it is not baked.
    UnknownColumn = Warning "unknown-column" {
        why: "It may be a field under another name, which is then left at its default.",
        bad: "`Bullets` in Weapons",
        good: "`Pellets`; or `# Bullets` if it is scratch",
    }
    /// A row is not baked: it is a section title, descriptions or a total, has `#` left of its name,
    /// or stands outside the table.
    SkippedRow = Warning "skipped-row" {
        why: "It could also be an enemy that is not filled in yet.",
        bad: "`Infantry`, alone in its row",
        good: "`# Infantry`",
    }
    /// A line looks like a row, but would not be baked. It is above the header, or might be a line
    /// of types or a comment.
    StrayRow = Doubt "stray-row" {
        why: "Sorting a sheet can move rows above its header, and the game would lack them.",
        bad: "`sniper` and its numbers, above `Name`",
        good: "move it under the header; or `#sniper`, if it is no row",
    }
    /// The last row of a table or a section could be a total or a real row. If this is allowed, it is
    /// baked.
    UnclearTotal = Doubt "unclear-total" {
        why: "The game would gain a total as an enemy, or lose a row that happens to add up.",
        bad: "`gold` with 3, 6 and 9, under 1, 2, 3 and 2, 4, 6; or an enemy called `Average`, last",
        good: "`#Total` for a total; move a real row up, so that it is not the last",
    }
    /// A sheet has a table's name, or nearly has it, but is not read. One that only resembles a table
    /// gets a warning.
    SkippedSheet = Doubt "skipped-sheet" {
        why: "Nothing on it is baked.",
        bad: "a sheet `Weapons` with only the headers `Gun`, `Cone`, `Clip`",
        good: "use the fields' names, map them in the settings, or call the sheet `#Weapons`",
    }
    /// A cell that is read is struck through.
    StruckThrough = Doubt "struck-through" {
        why: "Formatting never changes what is baked, though it looks as if it should.",
        bad: "a line through `sniper`",
        good: "`#sniper`",
    }
    /// A section of `enfilade.toml` is about a sheet that no input has.
    UnusedSetting = Warning "unused-setting" {
        why: "If the sheet was renamed, it is now read without its settings.",
        bad: "`[sheets.\"Olde\"]`",
        good: "`[sheets.\"Old\"]`",
    }
    /// A burst has more shots than the weapon's magazine.
    BurstExceedsMagazine = Warning "burst-exceeds-magazine" {
        why: "A burst ends when the magazine is empty, so it never reaches that length.",
        bad: "9 bullets from a magazine of 6",
        good: "6 bullets, or a larger magazine",
    }
    /// An archetype's weapon has no spread or recoil for accuracy to widen.
    AccuracyHasNoEffect = Warning "accuracy-has-no-effect" {
        why: "Tuning that accuracy will change nothing.",
        bad: "accuracy 0.33 with a spread of 0",
        good: "give the weapon a spread, or use `MaxBulletSpread`",
    }
    /// A value does nothing, because something that it works on is missing: a gun, a settle time,
    /// a mercy damage.
    NoEffect = Warning "no-effect" {
        why: "Tuning it will change nothing, and the fight lacks what it was meant to add.",
        bad: "`UnsettledSpread` 4, with `AimSettleTime` blank",
        good: "`AimSettleTime` 2 as well",
    }
    /// An enemy never attacks to any effect in a balance test, or cannot on some difficulty. A
    /// difficulty that stops every enemy counts as a peaceful mode, and gets no warning.
    IdleEnemy = Warning "idle-enemy" {
        why: "It will stand in the fight and never hurt anyone, and a test of that fight proves little.",
        bad: "`melee:0` on easy, with a dog that only bites; or a test of `rifleman@50m`, who fires up to 20 m",
        good: "`melee:1`, or `dog:rifleman` under `Substitutes`; `rifleman@20m`",
    }
    /// An enemy aims where its target was more than half a second ago.
    LongTrackingLag = Warning "long-tracking-lag" {
        why: "It will hardly ever hit a moving player, and the usual cause is a lost zero.",
        bad: "`0.75`",
        good: "`0.075`",
    }
    /// A number is allowed, but is far outside its field's usual range, and its cell has no unit.
    UnlikelyValue = Doubt "unlikely-value" {
        why: "Such a number is nearly always meant in another unit. If it is right, type its unit.",
        bad: "`500` under `ReloadTime`, or `50` under `DamageScale`",
        good: "`500 ms` or `500 s`; `50%` or `50x`",
    }
    /// A unit is written in or near a header, but is not applied to the column. If the word is
    /// probably not meant as a unit, this is only a warning.
    StrayUnit = Doubt "stray-unit" {
        why: "If it is meant for that column, the game gets its numbers in the wrong unit.",
        bad: "the title `All distances in ft`, or `Price (gems)` for a field in gold",
        good: "`MaxFireDistance (ft)`, or `Price (gold)`",
    }
    /// A cell left of a row's name starts with `#` where other rows' do not. If this is allowed, the
    /// row is baked.
    StrayMark = Doubt "stray-mark" {
        why: "The `#` may be part of that cell, or may be meant to switch the row off.",
        bad: "`#2` beside `sniper`, between `1` and `3`",
        good: "`2`; or `#sniper`, to switch it off",
    }
    /// A line of a CSV file has fewer cells than the lines round it, and its values may have moved.
    ShortLine = Doubt "short-line" {
        why: "A cell that is left out moves every later value one place back.",
        bad: "`sniper,1,0.9` under `rifleman,9,20,0.33`",
        good: "`sniper,1,,0.9`, or `sniper,1,0.9,` if it is the last that is blank",
    }
    /// A sheet has a table's headers, but another sheet has that table's name, and nothing links
    /// their rows.
    GuessedTable = Doubt "guessed-table" {
        why: "It may be an old copy, or the player's guns, and its rows would be baked for the enemies.",
        bad: "`Player Weapons` beside `Weapons`",
        good: "`#Player Weapons`; or `table = \"weapons\"` for that sheet in the settings",
    }
    /// Fields declares a table that no sheet holds.
    MissingTable = Doubt "missing-table" {
        why: "It would be baked with no rows, and its sheet may only be missing from the inputs.",
        bad: "a row of Fields whose table is `Loot`, and no sheet or CSV file of that name",
        good: "add the sheet, or give another sheet `table = \"Loot\"` in the settings",
    }
    /// A cell's format may show a different number or unit from the one stored. For a mere label on
    /// a field with no unit, this is only a warning.
    UnclearFormat = Doubt "unclear-format" {
        why: "The designer tunes what is shown, and the game would get something else.",
        bad: "1500 shown as `1.5` by the format `0.0,`, or a unit from conditional formatting",
        good: "set the cell's format to General, and type the number with its unit",
    }
    /// A formula's saved result is wrong, or cannot be checked in a workbook whose results are out
    /// of date.
    StaleFormula = Doubt "stale-formula" {
        why: "The spreadsheet recalculates when it opens, and then shows other numbers than were saved.",
        bad: "`=D2*2` saved as 10 with 6 in D2, in manual calculation mode",
        good: "set calculation to automatic, recalculate, and save",
    }
    /// A formula only points at a blank cell, which the spreadsheet turns into 0.
    BlankLink = Doubt "blank-link" {
        why: "A blank cell inherits or is refused, but this 0 would be baked.",
        bad: "`=Master!B2`, with nothing in B2",
        good: "fill B2 in; or `=IF(Master!B2=\"\",\"\",Master!B2)` to pass the blank on",
    }
    /// A figure is so near its bound that the test cannot tell whether it holds, even after all its
    /// fights.
    TooClose = Warning "too-close-to-call" {
        why: "Luck would decide the test, and an unrelated change could flip it.",
        bad: "`MinTimeToKill` 17, where the player dies after about 17 s",
        good: "`MinTimeToKill` 15, if that is what must stay true; or retune",
    }
    /// A balance test has an archetype with a gun but no weapon, which the simulator arms with its
    /// reference rifle. It is an error in `check`, and only a warning in `bake`.
    ReferenceRifle = Doubt "reference-rifle" {
        why: "The test would pass or fail on a gun that your game does not have.",
        bad: "a test of `sniper`, whose `Weapon` cell is blank",
        good: "name its weapon, or type 0 bullets if it has no gun",
    }
    /// In some fights of a balance test, the player has neither won nor died after ten minutes.
    /// These do not count as survived.
    Undecided = Warning "undecided-fight" {
        why: "A bound may hold only because the fight is a stalemate.",
        bad: "a boss with 100,000 health, against a player who deals 50 a second and heals every hit",
        good: "give the boss less health, or the player more `PlayerDamagePerSecond`",
    }
    /// An encounter's recording is damaged, uses a row that the workbook lacks, or has no such target.
    UnplayableRecording = Error "unplayable-recording" {
        why: "Leaving a part out would make it a different fight.",
        bad: "a recording of `rifleman`, after that row was renamed `soldier`",
        good: "keep a row `rifleman` that inherits `soldier`, or record the fight again",
    }
    /// An encounter's recording ends without having been stopped, as after a crash. It plays as far
    /// as it goes.
    ShortRecording = Warning "short-recording" {
        why: "The test covers less of the fight than was played.",
        bad: "a file that the game was still writing when it was killed",
        good: "stop the recording before the game quits; or `allow` this code",
    }
}
