//! The batch files that `init` writes.

use std::fs;
use std::process::Command;

use crate::folder::{ENEMIES, Folder, Ran};

const PROJECT: &str = "Zoë's game (2) & 敵";

fn project() -> Folder {
    let folder = Folder::new();
    assert!(folder.command("init").arg(PROJECT).output().unwrap().status.success());
    folder
}

/// Runs a script from another folder, with nothing on the `PATH`.
fn click(folder: &Folder, script: &str) -> Ran {
    let mut command = Command::new(folder.path(PROJECT).join(script));
    command.current_dir(folder.path("")).env("PATH", "").env_remove("GITHUB_ACTIONS");
    command.output().unwrap().into()
}

#[test]
fn bake_bat_waits_only_after_an_error() {
    let folder = project();
    let within = |name: &str| format!("{PROJECT}/{name}");
    fs::copy(env!("CARGO_BIN_EXE_enfilade"), folder.path(&within("enfilade.exe"))).unwrap();
    let ran = click(&folder, "bake.bat");
    assert!(ran.code == 0 && !ran.out.contains("Press any key"), "{}{}", ran.out, ran.err);
    let good = folder.read(&within("data/enemies.enf"));

    folder.write(&within("data/enemies.xlsx"), ENEMIES.replace("0.33", "55"));
    let ran = click(&folder, "bake.bat");
    assert!(ran.code == 1 && ran.out.contains("Press any key"), "{}{}", ran.out, ran.err);
    assert!(ran.err.contains("did you mean 55%?"), "{}", ran.err);
    assert_eq!(folder.read(&within("data/enemies.enf")), good);
}

#[test]
fn bake_bat_says_where_the_command_belongs() {
    let ran = click(&project(), "bake.bat");
    assert!(ran.code != 0 && ran.out.contains("Put enfilade.exe beside"), "{}{}", ran.out, ran.err);
}

#[test]
fn play_bat_plays_the_project_beside_it() {
    let folder = project();
    let within = |name: &str| format!("{PROJECT}/{name}");
    fs::copy(env!("CARGO_BIN_EXE_enfilade"), folder.path(&within("enfilade.exe"))).unwrap();
    // Only `play` refuses this, and one that started would open a browser.
    folder.write(&within("enfilade.toml"), "inputs = [\"horde.csv\"]");
    folder.write(&within("horde.csv"), format!("{ENEMIES}\nName,Enemies\nhorde,rifleman:500"));
    let ran = click(&folder, "play.bat");
    assert!(ran.code == 2 && ran.out.contains("Press any key"), "{}{}", ran.out, ran.err);
    assert!(ran.err.contains("horde cannot be played"), "{}", ran.err);
}
