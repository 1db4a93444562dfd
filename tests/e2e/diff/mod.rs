//! `diff`.

mod changes;
pub(crate) mod git;
mod merge;

use serde_json::Value;

use crate::folder::Folder;

const BASE: &str = "Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance (cm),MinTimeBetweenBursts,\
    EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
    _soldier,,9,4000,2,0.75,0.33,0.5,0.075\n\
    rifleman,_soldier\n\
    sniper,_soldier,1,,,,0.9\n";

/// A folder with `BASE` as `0.csv`, and each edit of it as the next number.
fn versions(edits: &[&[(&str, &str)]]) -> Folder {
    let folder = Folder::new();
    for (number, edits) in [&[][..]].iter().chain(edits).enumerate() {
        folder.write(
            &format!("{number}.csv"),
            edits.iter().fold(BASE.to_owned(), |text, (from, to)| text.replace(from, to)),
        );
    }
    folder
}

fn summary(items: &Value, keys: &[&str]) -> Value {
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| Value::from_iter(keys.iter().map(|&key| item[key].clone())))
        .collect()
}

/// Replaces a text in a table's sheet. An empty one stands for the sheet's end.
type Edit<'a> = (&'a str, &'a str, &'a str);

const PROJECT: [(&str, &str); 4] = [
    (
        "archetypes",
        "Name,Inherits,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinFireDistance,\
         MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,\
         AimTrackingLag,Health,Reach\n\
         rifleman,,rifle,9,20,1,2,0.75,0.33,0.5,0.075,150,\n\
         scout,,,3,30,2,4,0.5,0.4,0.5,0.075,,\n\
         medic,,,2,25,3,5,0.6,0.3,0.5,0.075,,\n",
    ),
    (
        "weapons",
        "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage\n\
         rifle,1,300,600,30,2,8\n\
         pistol,2,250,200,12,1.5,6\n",
    ),
    (
        "fields",
        "Name,Table,Type,Unit,Min,Max,Default\n\
         health,,integer,,1,5000,100\n\
         reach,,number,m,,,0.5\n",
    ),
    (
        "encounters",
        "Name,Enemies,Distance,MinTimeToKill,MaxTimeToKill,Arc,PlayerHeight\n\
         squad,rifleman:3,20,11,25,360,none\n",
    ),
];

/// A folder with `PROJECT` in `0/`, and each edit of it under the next number.
fn projects(edits: &[&[Edit<'_>]]) -> Folder {
    let folder = Folder::new();
    for (number, edits) in [&[][..]].iter().chain(edits).enumerate() {
        for (table, text) in PROJECT {
            let edit = |text: String, &(_, from, to): &Edit<'_>| {
                assert!(text.contains(from), "{table} has no {from}");
                if from.is_empty() { text + to + "\n" } else { text.replacen(from, to, 1) }
            };
            let own = edits.iter().filter(|edit| edit.0 == table);
            folder.write(&format!("{number}/{table}.csv"), own.fold(text.to_owned(), edit));
        }
    }
    folder
}
