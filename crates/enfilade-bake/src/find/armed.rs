//! An "armed" sheet: one whose rows are each an enemy and the gun that it carries.
//!
//! It is found as one table with the fields of both, so that its headers, units and lines are
//! judged once, and only then split in two.

use enfilade_runtime::name;
use enfilade_runtime::tables::Field;

use super::block::{Block, FieldColumn};
use super::heading::Meaning;
use crate::schema::{BuiltIn, Schema, Table, in_force};

/// The fields of Archetypes, then those that only Weapons has.
pub(super) fn fields<'a>(schema: &'a Schema<'a>) -> Vec<Field<'a>> {
    let [enemy, gun] = [BuiltIn::Archetypes, BuiltIn::Weapons]
        .map(|table| schema.fields(schema.built_in_table(table)));
    let of_gun =
        in_force(gun).map(|(_, field)| field).filter(|field| position(enemy, field.name).is_none());
    enemy.iter().chain(of_gun).copied().collect()
}

/// Splits each armed block into a block of archetypes and a block of weapons.
pub(super) fn split<'a>(blocks: &mut Vec<Block<'a>>, schema: &'a Schema<'a>) {
    for both in std::mem::take(blocks) {
        if !both.is_armed() {
            blocks.push(both);
            continue;
        }
        let [enemies, mut guns] = [BuiltIn::Archetypes, BuiltIn::Weapons]
            .map(|table| part(&both, schema.built_in_table(table), schema));
        // Inherits names an enemy. A gun inherits from that enemy's gun, which may have another
        // name.
        guns.columns.retain(|column| column.meaning != Meaning::Inherits);

        // A row that names a weapon and has no gun values defines no gun. One would take the row's
        // name, which the weapon may have too.
        let weapon = position(enemies.fields, "weapon").map(Meaning::Field);
        let named = weapon.and_then(|meaning| enemies.column(meaning)).map(|column| column.index);
        let lines = both.lines.iter().copied().filter(|&line| {
            let named = named.and_then(|column| line.get(column));
            guns.has_values(line) || named.is_none_or(|cell| cell.is_dash())
        });
        guns.lines = lines.collect();
        blocks.extend([enemies, guns]);
    }
}

/// A column goes to each table that has a field of its name.
fn part<'a>(both: &Block<'a>, table: &'a Table, schema: &'a Schema<'a>) -> Block<'a> {
    let fields = schema.fields(table);
    let columns = both.columns.iter().filter_map(|column| {
        let meaning = match column.meaning {
            Meaning::Inherits => Meaning::Inherits,
            Meaning::Field(at) => Meaning::Field(position(fields, both.fields[at].name)?),
        };
        Some(FieldColumn { meaning, ..*column })
    });
    Block { table, fields, columns: columns.collect(), ..both.clone() }
}

fn position(fields: &[Field<'_>], wanted: &str) -> Option<usize> {
    in_force(fields).find(|(_, field)| name::matches(field.name, wanted)).map(|(at, _)| at)
}
