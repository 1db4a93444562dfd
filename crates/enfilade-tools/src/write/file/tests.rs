use tempfile::TempDir;

use super::*;

fn files<const N: usize>(names: [&str; N]) -> (TempDir, [PathBuf; N]) {
    let folder = TempDir::new().unwrap();
    let paths = names.map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, "old").unwrap());
    (folder, paths)
}

fn renew(path: &Path) -> Replacement<'_> {
    Replacement { path, real_path: path, old: b"old", new: b"new" }
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_old_bytes_are_kept_where_git_ignores_them() {
    let (folder, [path]) = files(["enemies.xlsx"]);
    let backups = replace_all(&[renew(&path)]).unwrap();
    assert_eq!(backups, [folder.path().join(".enfilade-backups/enemies.0001.xlsx")]);
    assert_eq!([text(&path), text(&backups[0])], ["new", "old"]);
    assert_eq!(text(&backups[0].with_file_name(".gitignore")), "*\n");
}

#[test]
fn each_file_keeps_its_latest_twenty_backups() {
    let (folder, [path, other]) = files(["a.csv", "a.1.csv"]);
    let others = replace_all(&[renew(&other)]).unwrap();
    let backups = Vec::from_iter((0..23).flat_map(|_| {
        fs::write(&path, "old").unwrap();
        replace_all(&[renew(&path)]).unwrap()
    }));
    assert!(backups[3..].iter().chain(&others).all(|it| it.exists()));
    assert_eq!(fs::read_dir(folder.path().join(BACKUPS)).unwrap().count(), 22);
}

#[test]
fn a_lock_file_is_named() {
    for (lock, program) in [
        ("~$énemies.xlsx", "Excel"),
        ("~$nemies.xlsx", "Excel"),
        ("~$emies.xlsx", "Excel"),
        (".~lock.énemies.xlsx#", "LibreOffice"),
    ] {
        let (_folder, [path, _]) = files(["énemies.xlsx", lock]);
        let message = refuse_if_open(&path).unwrap_err();
        assert!(message.contains(&format!("is open in {program}")) && message.contains(lock));
    }
}

#[test]
fn another_files_lock_is_no_obstacle() {
    let (_folder, [path, ..]) = files(["2_enemies.xlsx", "enemies.xlsx", "~$enemies.xlsx"]);
    assert_eq!(refuse_if_open(&path), Ok(()));
}

#[cfg(unix)]
#[test]
fn a_lock_beside_a_links_target_counts() {
    let ((_shared, [target, _]), (folder, [])) = (files(["a.xlsx", "~$a.xlsx"]), files([]));
    let link = folder.path().join("b.xlsx");
    std::os::unix::fs::symlink(target, &link).unwrap();
    assert!(refuse_if_open(&link).unwrap_err().contains("~$a.xlsx"));
}

#[test]
fn one_refusal_leaves_every_file_alone() {
    let (folder, [first, changed, open, _, read_only]) = files(["a", "b", "c", "~$c", "d"]);
    fs::write(&changed, "odd").unwrap();
    let mut permissions = fs::metadata(&read_only).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&read_only, permissions).unwrap();
    for (second, reason) in [
        (&changed, "has changed"),
        (&open, "is open"),
        (&read_only, "read-only"),
        (&first, "twice"),
    ] {
        assert!(replace_all(&[renew(&first), renew(second)]).unwrap_err().contains(reason));
        assert_eq!(text(&first), "old");
        assert!(!folder.path().join(BACKUPS).exists());
    }
}

#[test]
fn nothing_is_replaced_without_a_backup() {
    let (_folder, [path, _]) = files(["a.csv", BACKUPS]);
    assert!(replace_all(&[renew(&path)]).unwrap_err().starts_with("cannot write"));
    assert_eq!(text(&path), "old");
}

#[test]
fn a_merge_drivers_copy_is_backed_up_beside_the_real_file() {
    let ((_git, [copy]), (folder, [real])) = (files([".merge_file_x"]), files(["a.csv"]));
    let backups = replace_all(&[Replacement { real_path: &real, ..renew(&copy) }]).unwrap();
    assert_eq!(backups, [folder.path().join(".enfilade-backups/a.0001.csv")]);
    assert_eq!([text(&copy), text(&real)], ["new", "old"]);
}
