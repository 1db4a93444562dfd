//! One cell in a good project. Two bytes choose its field, then come a line that follows the
//! field's name in its header, and the cell's text.

#![no_main]

use enfilade_bake::{BuiltIn, Input, Settings};
use enfilade_fuzz::{bake, containers};

/// A good row of a table: its file, and its cells.
fn row(table: BuiltIn) -> (&'static str, &'static str) {
    match table {
        BuiltIn::Archetypes => (
            "archetypes.csv",
            "name=a max_bullets_per_fire_task=9 max_fire_distance=20m min_time_between_bursts=2 \
             enemy_recognition_time=1 accuracy=0.5 muzzle_velocity_multiplier=1 aim_tracking_lag=0",
        ),
        BuiltIn::Weapons => (
            "weapons.csv",
            "name=b spread=1 muzzle_velocity=300m/s fire_rate=600 magazine_size=30 reload_time=2 \
             damage=8",
        ),
        BuiltIn::Tickets => ("tickets.csv", "name=fire tickets=2"),
        BuiltIn::Attacks => ("attacks.csv", "name=c ticket_pool=fire max_distance=2m duration=1"),
        BuiltIn::Difficulties => ("difficulties.csv", "name=d accuracy_scale=1"),
        BuiltIn::Modifiers => ("modifiers.csv", "name=m accuracy_scale=1"),
        BuiltIn::Encounters => ("encounters.csv", "name=e enemies=a distance=20m"),
        _ => ("fields.csv", "name=f type=number default=1"),
    }
}

fn input(table: BuiltIn, change: Option<(&str, &str, &str)>) -> Input {
    let (file, cells) = row(table);
    let mut cells = Vec::from_iter(cells.split(' ').filter_map(|cell| cell.split_once('=')));
    if let Some((field, header, text)) = change {
        cells.retain(|&(name, _)| name != field);
        cells.push((header, text));
    }
    let (headers, texts): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
    Input::new(file, containers::csv([headers, texts]))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [table, field, rest @ ..] = data else { return };
    let Some((suffix, text)) = str::from_utf8(rest).ok().and_then(|it| it.split_once('\n')) else {
        return;
    };
    let table = BuiltIn::ALL[usize::from(*table) % BuiltIn::ALL.len()];
    let field = table.fields()[usize::from(*field) % table.fields().len()].name;
    let mut inputs = vec![input(table, Some((field, &format!("{field}{suffix}"), text)))];
    let needed = [BuiltIn::Archetypes, BuiltIn::Tickets].into_iter().filter(|&it| it != table);
    inputs.extend(needed.map(|it| input(it, None)));
    bake::check(&inputs, Settings::default());
});
