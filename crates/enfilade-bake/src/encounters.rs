//! The rows of Encounters, as the simulator takes them.

use enfilade_encounter::{
    Bound, Encounter, EnemyMovement, Error, Group, Movement, Playtest, fields,
};
use enfilade_runtime::tables::Scaled;
use enfilade_runtime::{Tables, name};

use crate::cell::Value;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::field;
use crate::resolve::{Column, Origin, Resolved, Rows};
use crate::schema::{BuiltIn, BuiltInField};

/// An encounter without its enemies, and where those stand who have no distance of their own.
#[derive(Debug)]
pub struct Scene {
    empty: Encounter,
    distance: Option<f32>,
}

impl Default for Scene {
    fn default() -> Self {
        Self { empty: Encounter::new(""), distance: None }
    }
}

impl Scene {
    pub fn with(&self, name: &str, groups: &[Group]) -> Encounter {
        let place = |it: &Group| Group { distance: it.distance.or(self.distance), ..it.clone() };
        let groups = groups.iter().map(place).collect();
        Encounter { name: name.into(), groups, ..self.empty.clone() }
    }
}

/// The scenes in which any enemies can be put.
#[derive(Debug, Default)]
pub struct Scenes {
    /// That of `_default`.
    pub default: Scene,
    /// That of each row of Encounters, templates included.
    pub named: Vec<(String, Scene)>,
}

/// An encounter's bounds, and the cells to blame once its sheet is gone.
#[derive(Debug)]
pub struct Test {
    pub bounds: Vec<(Bound, Diagnostic)>,
    pub enemies: Diagnostic,
}

fn named(field: &str) -> BuiltInField {
    BuiltInField::named(BuiltIn::Encounters, field)
}

/// Whether a row names a recording, and so needs no enemies.
pub(crate) fn is_recorded(rows: &Rows<'_>, row: u32) -> bool {
    matches!(rows.column(field!(Encounters.recording)).value(row), Value::Text(_) | Value::Broken)
}

/// For each encounter, its test if it has a bound.
pub fn tests(rows: &Rows<'_>) -> Vec<Option<Test>> {
    let test = |row| {
        let cell = |field: BuiltInField| {
            rows.locate(row, field.position, Diagnostic::new(Code::Balance, ""))
        };
        let bounds = Bound::all(|name| rows.column(named(name)).number(row));
        let bounds =
            Vec::from_iter(bounds.into_iter().map(|bound| (bound, cell(named(bound.field)))));
        let enemies = if is_recorded(rows, row) {
            field!(Encounters.recording)
        } else {
            field!(Encounters.enemies)
        };
        (!bounds.is_empty()).then(|| Test { bounds, enemies: cell(enemies) })
    };
    rows.column(field!(Encounters.enemies)).rows().map(test).collect()
}

/// For each encounter, its own note. Notes are not inherited.
pub fn notes(rows: &Rows<'_>) -> Vec<Option<String>> {
    let note = |row: u32| {
        let (block, line) = rows.rows[row as usize].home?;
        block.note_of(line).map(String::from)
    };
    rows.column(field!(Encounters.enemies)).rows().map(note).collect()
}

/// The scenes, and the encounters in reading order.
pub fn read(
    resolved: &Resolved<'_>,
    tables: &Tables,
    report: &mut Report,
) -> (Scenes, Vec<Encounter>) {
    let rows = &resolved[BuiltIn::Encounters];
    let reader = Reader { resolved, rows, tables, move_speed_unit: move_speed_unit(resolved) };
    let mut default = Scene::default();
    default.empty.move_speed_unit = reader.move_speed_unit;
    if let Some(row) = rows.default_row {
        default = reader.scene(row);
        // It need not suit every archetype.
        let duels = tables.archetypes().iter().map(|(id, _)| default.with("", &[Group::one(id)]));
        reader.check_needs(row, &Vec::from_iter(duels), report);
    }
    let encounters = reader.column(field!(Encounters.enemies)).rows().map(|row| {
        let encounter = reader.scene(row).with(rows.name(row), &reader.groups(row));
        if is_recorded(rows, row) {
            return reader.recorded(row, encounter, report);
        }
        reader.check_needs(row, std::slice::from_ref(&encounter), report);
        encounter
    });
    let named = (0..rows.rows.len() as u32).map(|row| (rows.name(row).into(), reader.scene(row)));
    (Scenes { default, named: named.collect() }, encounters.collect())
}

/// The metres a second in one unit of the team's `move_speed`.
fn move_speed_unit(resolved: &Resolved<'_>) -> Option<f32> {
    let Rows { fields, settings, .. } = &resolved[BuiltIn::Archetypes];
    let field =
        fields.iter().find(|field| field.custom && name::matches(field.name, "move_speed"))?;
    let worth = settings.units.parse(field.unit)?.convert(1.0, settings.units.parse("m/s")?)?;
    Some(worth as f32)
}

struct Reader<'a> {
    resolved: &'a Resolved<'a>,
    rows: &'a Rows<'a>,
    tables: &'a Tables,
    move_speed_unit: Option<f32>,
}

impl<'a> Reader<'a> {
    fn column(&self, field: BuiltInField) -> Column<'a> {
        self.rows.column(field)
    }

    fn name(&self, field: BuiltInField, value: &'a Value) -> &'a str {
        self.resolved.name_of(value, self.column(field).declared())
    }

    fn scene(&self, row: u32) -> Scene {
        let number = |field| self.column(field).number(row).map(|number| number as f32);
        let text = |field| self.name(field, self.column(field).value(row));

        let mut empty = Encounter::new("")
            .on(self.tables.difficulties().find(text(field!(Encounters.difficulty))));
        empty.move_speed_unit = self.move_speed_unit;
        empty.enemy_movement = EnemyMovement::named(text(field!(Encounters.enemy_movement)))
            .unwrap_or(empty.enemy_movement);
        empty.player.movement = Movement::named(text(field!(Encounters.player_movement)))
            .unwrap_or(empty.player.movement);
        for field in fields::scene_numbers() {
            empty.set_number(field.name, number(named(field.name)));
        }
        Scene { empty, distance: number(field!(Encounters.distance)) }
    }

    fn groups(&self, row: u32) -> Vec<Group> {
        let entries =
            self.column(field!(Encounters.enemies)).entries(row).unwrap_or_default().iter();
        let modifier =
            |&row| self.tables.modifiers().find(self.resolved[BuiltIn::Modifiers].name(row));
        let groups = entries.filter_map(|entry| {
            let name = self.name(field!(Encounters.enemies), &entry.key);
            Some(Group {
                archetype: self.tables.archetypes().find(name)?,
                modifiers: entry.modifiers.iter().map(modifier).collect::<Option<_>>()?,
                count: entry.value.number()? as u32,
                distance: entry.distance.map(|metres| metres as f32),
            })
        });
        groups.collect()
    }

    /// A row's encounter with its recording in place, unless that cannot be played.
    fn recorded(&self, row: u32, encounter: Encounter, report: &mut Report) -> Encounter {
        let cell = self.column(field!(Encounters.recording));
        let file = self.name(field!(Encounters.recording), cell.value(row));
        let target = self.column(field!(Encounters.recording_target)).number(row).unwrap_or(1.0);
        let bytes = self.rows.settings.recordings.get(file).map_err(Error);
        let playtest = match bytes
            .and_then(|it| Playtest::new(file, it, target as usize, self.tables))
        {
            Ok(playtest) => playtest,
            Err(why) => {
                let complaint = format!("is {}, which cannot be played: {why}", quote(file));
                let help = "it needs its file as the game wrote it, and each row that it names; put those back, or record the fight again";
                report.add(cell.blame(row, Code::UnplayableRecording, complaint, help));
                return encounter;
            }
        };
        if playtest.survey.is_cut_short {
            let complaint =
                format!("is {}, which was cut short after {} s", quote(file), playtest.seconds());
            let help =
                "it plays as far as it goes; the game may have crashed, or never stopped recording";
            report.add(cell.blame(row, Code::ShortRecording, complaint, help));
        }
        // The difficulty of `_default` is for made-up fights, and does not say how this one was played.
        let difficulty = field!(Encounters.difficulty).position;
        let is_named = self.rows.origin(row, difficulty) != Origin::Default
            && Some(self.rows.source(row, difficulty)) != self.rows.default_row;
        let difficulty = if is_named { encounter.difficulty } else { playtest.survey.difficulty };
        encounter.recorded(playtest).on(difficulty)
    }

    /// Blames each cell that needs a field of the team's own, if none of a row's fights has it.
    fn check_needs(&self, row: u32, fights: &[Encounter], report: &mut Report) {
        type Need = fn(&Encounter, Scaled<'_>, &Tables) -> Result<f64, Error>;
        let cells: [(BuiltInField, Need); 2] = [
            (field!(Encounters.enemy_movement), Encounter::speed_of),
            (field!(Encounters.player_damage_per_second), Encounter::health_of),
        ];
        let tables = self.tables;
        for (field, need) in cells.into_iter().filter(|cell| self.column(cell.0).is_changed(row)) {
            let refusals = fights.iter().map(|fight| {
                let mut fighters =
                    fight.groups.iter().filter_map(|group| fight.scaled(group, tables));
                fighters.find_map(|fighter| need(fight, fighter, tables).err())
            });
            if let Some([error, ..]) = refusals.collect::<Option<Vec<_>>>().as_deref() {
                let column = self.column(field);
                let typed = self.rows.shown(row, column.field).unwrap_or_default();
                let complaint = format!("is {typed}, which the archetypes are not ready for");
                let source = self.rows.source(row, column.field);
                report.add(column.blame(source, Code::MissingValue, complaint, &error.to_string()));
            }
        }
    }
}
