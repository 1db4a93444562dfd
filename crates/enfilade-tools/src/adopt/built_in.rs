//! Which columns are built-in fields, and whether they are enough for a built-in table.

use enfilade_bake::cell::could_be_value;
use enfilade_bake::find::{Header, Headings, Meaning, Remark};
use enfilade_bake::quantity::Units;
use enfilade_bake::schema::{BuiltIn, Schema, Table};
use enfilade_runtime::tables::{Absent, Field};

use super::column::DataColumn;
use super::naming::{is_singular_of, lists, words};

/// What other games call our required fields. `Speed` or `Delay` could be anything, and is not here.
const SYNONYMS: &[(&str, &str)] = &[
    (
        "max_bullets_per_fire_task",
        "burst burstsize burstlength burstcount shotsperburst bulletsperburst",
    ),
    ("max_fire_distance", "range maxrange firerange firingrange attackrange engagerange"),
    ("min_time_between_bursts", "burstdelay burstgap burstpause burstcooldown timebetweenbursts"),
    ("enemy_recognition_time", "reaction reactiontime recognition recognitiontime"),
    ("muzzle_velocity_multiplier", "bulletspeedmultiplier bulletspeedscale velocitymultiplier"),
    ("aim_tracking_lag", "aimlag aimdelay trackinglag"),
    ("muzzle_velocity", "bulletspeed bulletvelocity projectilespeed"),
    ("fire_rate", "rpm rateoffire roundsperminute"),
    ("magazine_size", "clip clipsize mag magsize magazine"),
    ("reload_time", "reload reloadduration"),
    ("damage", "dmg"),
];

/// A column's match with a field that the project already has.
#[derive(Clone, Copy)]
pub(super) struct FieldMatch<'a> {
    pub field: Field<'a>,
    /// Its header is another word for the field, or a misspelling, so the settings must say so.
    pub is_guess: bool,
}

/// For each column, the field of a table that it is.
pub(super) fn matches<'a>(
    table: &Table,
    schema: &Schema<'a>,
    columns: &[DataColumn<'_>],
) -> Vec<Option<FieldMatch<'a>>> {
    let (units, fields) = (Units::default(), schema.fields(table));
    let headings = Headings::new(table, schema, &units);
    let field_of = |meaning| match meaning {
        Meaning::Field(at) => Some(fields[at]),
        Meaning::Inherits => table.inherits(),
    };
    // A rename would lose a unit that we do not know: `Range (tiles)`.
    let is_plain = |(_, remark): &(Meaning, Remark)| !matches!(remark, Remark::Other(_));
    let synonym = |header: &Header| {
        let (field, _) = SYNONYMS.iter().find(|(_, words)| lists(words, header.stem()))?;
        let at = fields.iter().position(|known| known.name == *field && known.default.is_none())?;
        Some((Meaning::Field(at), headings.remark(header)))
    };

    let mut meanings: Vec<Option<(Meaning, bool)>> = vec![None; columns.len()];
    // The surest matches claim their fields first: exact headers, then those with a remark in
    // brackets, then misspellings, then synonyms.
    for round in 0..4 {
        for (at, column) in columns.iter().enumerate() {
            let header = Header::new(&column.header);
            if meanings[at].is_some() || header.is_off() && !header.is_notes() {
                continue;
            }
            let is_free = |meaning| meanings.iter().flatten().all(|&(taken, _)| taken != meaning);
            let reading = match round {
                0 => headings.field(&header).filter(is_plain),
                1 => headings.field(&header),
                2 => headings.misspelled(&header, is_free).filter(is_plain),
                _ => synonym(&header).filter(is_plain),
            };
            let suits = |field: Field<'_>| {
                column.cells.is_empty()
                    || column.cells.iter().any(|cell| could_be_value(cell, &field))
            };
            let meaning = reading.map(|(meaning, _)| meaning);
            let meaning =
                meaning.filter(|&meaning| is_free(meaning) && field_of(meaning).is_some_and(suits));
            meanings[at] = meaning.map(|meaning| (meaning, round > 1));
        }
    }
    let matched = |(meaning, is_guess)| Some(FieldMatch { field: field_of(meaning)?, is_guess });
    meanings.into_iter().map(|claim| claim.and_then(matched)).collect()
}

/// The required fields that have no column, given whether the one at each position has.
pub(super) fn lacking<'a>(fields: &[Field<'a>], has: impl Fn(usize) -> bool) -> Vec<&'a str> {
    let of_gun = || (0..fields.len()).filter(|&at| fields[at].absent == Absent::WithoutGun);
    let has_named = |name| fields.iter().position(|field| field.name == name).is_some_and(&has);
    let is_unarmed =
        has_named("attacks") && has_named("max_bullets_per_fire_task") && !of_gun().any(&has);
    let is_needed = |field: &Field<'_>| {
        field.default.is_none() && !(is_unarmed && field.absent == Absent::WithoutGun)
    };
    let lacking = fields.iter().enumerate().filter(|&(at, field)| is_needed(field) && !has(at));
    lacking.map(|(_, field)| field.name).collect()
}

/// The same, of the columns that [`matches`] found.
pub(super) fn lacking_in<'a>(
    fields: &[Field<'a>],
    found: &[Option<FieldMatch<'_>>],
) -> Vec<&'a str> {
    lacking(fields, |at| {
        found.iter().flatten().any(|matched| matched.field.name == fields[at].name)
    })
}

/// The built-in table that a title or some columns suggest, and the fields that they lack.
pub(super) fn resembled<'a>(
    title: &str,
    columns: &[DataColumn<'_>],
    schema: &Schema<'a>,
) -> Option<(BuiltIn, Vec<&'a str>)> {
    let says = |nouns: &[&str]| {
        words(title).iter().any(|word| nouns.iter().any(|noun| is_singular_of(noun, word)))
    };
    let tried = |kind| {
        let table = schema.built_in_table(kind);
        let found = matches(table, schema, columns);
        let required =
            found.iter().flatten().filter(|matched| matched.field.default.is_none()).count();
        (kind, required, lacking_in(schema.fields(table), &found))
    };
    let named = BuiltIn::named(title)
        .or_else(|| {
            says(&["enemy", "monster", "mob", "npc", "creature"]).then_some(BuiltIn::Archetypes)
        })
        .or_else(|| says(&["gun"]).then_some(BuiltIn::Weapons));
    let by_columns = || {
        [BuiltIn::Archetypes, BuiltIn::Weapons]
            .map(tried)
            .into_iter()
            .find(|&(_, required, _)| required > 2)
    };
    named.map(tried).or_else(by_columns).map(|(kind, _, lacking)| (kind, lacking))
}
