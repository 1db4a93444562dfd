//! Versions that are read from git.

use std::process::Command;

use serde_json::{Value, json};

use super::{BASE, summary};
use crate::folder::Folder;

pub(crate) fn git(folder: &Folder, within: &str, arguments: &[&str]) {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=a", "-c", "user.email=a@example.invalid"]).args(arguments);
    let output = command.current_dir(folder.path(within)).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

pub(crate) fn commit(folder: &Folder, within: &str, message: &str) {
    git(folder, within, &["add", "."]);
    git(folder, within, &["commit", "-m", message]);
}

/// Without git there is only the error to test.
pub(crate) fn repository() -> Option<Folder> {
    let folder = Folder::new();
    if Command::new("git").arg("--version").output().is_err() {
        folder.fails("diff git:HEAD", 2, "git could not be run");
        return None;
    }
    git(&folder, "", &["init"]);
    Some(folder)
}

fn with_accuracy(accuracy: &str) -> String {
    BASE.replace("0.33", accuracy)
}

/// The old and new value of the only change.
#[track_caller]
fn change(folder: &Folder, versions: &str) -> Value {
    let diff = folder.ok(&format!("diff {versions} --format json")).json();
    let mut changes = summary(&diff["changes"], &["old", "new"]);
    assert_eq!(changes.as_array().unwrap().len(), 1, "{changes}");
    changes[0].take()
}

#[test]
fn a_revision_is_read_with_its_own_settings_and_through_filters() {
    let Some(folder) = repository() else { return };
    folder.write("enfilade.toml", "inputs = [\"sheets\"]\nlength_unit = \"cm\"");
    folder.write("sheets/enemies.csv", BASE.replace(" (cm)", ""));
    // A stand-in for Git LFS: the repository holds something that starts as a pointer does.
    folder.write(".gitattributes", "*.csv filter=store");
    git(&folder, "", &["config", "filter.store.clean", "echo version https://git-lfs; cat"]);
    git(&folder, "", &["config", "filter.store.smudge", "tail -n +2"]);
    commit(&folder, "", "Tune");

    folder.write("enfilade.toml", "inputs = [\"sheets\"]");
    folder.write(
        "sheets/enemies.csv",
        BASE.replace(" (cm)", "").replace("4000", "40").replace("sniper", "scout"),
    );
    for arguments in
        ["git:HEAD", "git:HEAD .", "git:HEAD sheets/enemies.csv", "git:HEAD:sheets sheets"]
    {
        let diff = folder.ok(&format!("diff {arguments} --format json")).json();
        assert_eq!(
            summary(&diff["changes"], &["row", "sheet", "cell"]),
            json!([["scout", "enemies", "A4"]])
        );
    }
    folder.fails("diff git:nowhere", 2, "does not know the revision");
    folder.fails("diff git:HEAD:absent.csv", 2, "cannot read");
}

#[test]
fn a_revision_may_have_colons() {
    let Some(folder) = repository() else { return };
    for (accuracy, message) in [("0.1", "tune:first"), ("0.2", "tune:second")] {
        folder.write("enemies.csv", with_accuracy(accuracy));
        commit(&folder, "", message);
    }
    folder.write("enemies.csv", with_accuracy("0.3"));
    for (revision, old) in [
        (":/tune:first", "0.1"),
        ("HEAD^{/tune:first}", "0.1"),
        ("HEAD@{2099-01-01T10:30:00}", "0.2"),
    ] {
        for path in ["", ":enemies.csv"] {
            let versions = format!("git:{revision}{path} enemies.csv");
            assert_eq!(change(&folder, &versions), json!([old, "0.3"]), "{versions}");
        }
    }
}

#[cfg(unix)]
#[test]
fn links_lead_where_they_led_at_the_revision() {
    let Some(folder) = repository() else { return };
    let link = |name: &str, target: &str| {
        std::fs::remove_file(folder.path(name)).ok();
        std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    };
    folder.write("design/first.csv", with_accuracy("0.1"));
    folder.write("design/second.csv", with_accuracy("0.2"));
    folder.write("game/settings.toml", "inputs = [\"data\"]");
    link("enfilade.toml", "game/settings.toml");
    link("game/enemies.csv", "../design/first.csv");
    link("game/twin.csv", "enemies.csv");
    link("data", "game");
    link("loop.csv", "loop.csv");
    link("away.csv", "../away.csv");
    commit(&folder, "", "Link");
    link("game/enemies.csv", "../design/second.csv");
    link("uncommitted", "game");

    for versions in ["git:HEAD", "git:HEAD data/enemies.csv", "git:HEAD uncommitted"] {
        assert_eq!(change(&folder, versions), json!(["0.1", "0.2"]), "{versions}");
    }
    folder.fails("diff git:HEAD:loop.csv", 2, "form a loop");
    folder.fails("diff git:HEAD:away.csv", 2, "outside the repository");
}

#[test]
fn a_submodule_is_read_at_the_commit_that_the_revision_pins() {
    let Some(folder) = repository() else { return };
    folder.write("enfilade.toml", "inputs = [\"tuning/sheets\"]");
    folder.write("tuning/sheets/enemies.csv", with_accuracy("0.1"));
    git(&folder, "tuning", &["init"]);
    commit(&folder, "tuning", "Tune");
    git(&folder, "", &["submodule", "add", "./tuning", "tuning"]);
    commit(&folder, "", "Pin");
    folder.write("tuning/sheets/enemies.csv", with_accuracy("0.2"));
    commit(&folder, "tuning", "Retune");

    for versions in ["git:HEAD", "git:HEAD tuning/sheets/enemies.csv"] {
        assert_eq!(change(&folder, versions), json!(["0.1", "0.2"]), "{versions}");
    }
    std::fs::rename(folder.path("tuning"), folder.path("elsewhere")).unwrap();
    folder.fails("diff git:HEAD git:HEAD", 2, "git submodule update --init");
}

#[test]
fn a_revision_is_read_from_a_subfolder_in_the_hook_of_a_linked_worktree() {
    let Some(folder) = repository() else { return };
    folder.write("game/enfilade.toml", "inputs = [\"enemies.csv\"]");
    folder.write("game/enemies.csv", BASE);
    commit(&folder, "", "Tune");
    git(&folder, "", &["worktree", "add", "linked"]);
    folder.write("linked/game/enemies.csv", with_accuracy("0.5"));
    let mut hook = folder.command("diff git:HEAD --format json");
    hook.current_dir(folder.path("linked/game"))
        .env("GIT_DIR", folder.path(".git/worktrees/linked"));
    let diff = crate::folder::Ran::from(hook.output().unwrap()).json();
    assert_eq!(summary(&diff["changes"], &["field"]), json!([["accuracy"]]));
}
