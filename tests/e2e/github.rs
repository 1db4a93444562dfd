//! Under GitHub Actions.

use crate::folder::{ENEMIES, Folder, Ran};

fn in_actions(folder: &Folder, arguments: &str) -> (Ran, String) {
    let mut command = folder.command(arguments);
    command.current_dir(folder.path("game")).env("GITHUB_ACTIONS", "true");
    command
        .env("GITHUB_WORKSPACE", folder.path(""))
        .env("GITHUB_STEP_SUMMARY", folder.path("summary.md"));
    let ran = command.output().unwrap().into();
    (ran, std::fs::read_to_string(folder.path("summary.md")).unwrap_or_default())
}

#[test]
fn problems_become_annotations_and_a_summary() {
    let folder = Folder::new();
    folder.write("game/a,b.csv", ENEMIES.replace("0.33", "33"));
    let (ran, summary) = in_actions(&folder, "check ./a,b.csv");
    let annotation = "::error file=game/a%2Cb.csv,line=1,title=out-of-range at a%2Cb!F2::\
                      rifleman's accuracy is 33, but it must be between 0 and 1%0Ahelp: did you mean 33%25?\n";
    assert_eq!((ran.code, &*ran.out), (1, annotation));
    assert!(
        ran.err.contains("╭─") && summary.contains("| error | out-of-range | game/a,b.csv |"),
        "{summary}"
    );
}

#[test]
fn a_cells_text_stays_text() {
    let folder = Folder::new();
    let hostile = "\"x\n::add-mask::a\r\n ::stop ##[error]\u{1b}[2J\u{9b} <img src=x>|[a](b)\"";
    folder.write(
        "game/e.csv",
        format!("{ENEMIES}{hostile},9,{hostile},2,1,1,1,0\n::set ##[x],{hostile}\n"),
    );
    for arguments in ["check e.csv", "check e.csv --format json", "dump e.csv"] {
        let (ran, summary) = in_actions(&folder, arguments);
        assert_eq!(ran.code, 1);
        for line in ran.out.lines().chain(ran.err.lines()) {
            assert!(
                !line.trim_start().starts_with("::")
                    || line.starts_with("::error file=game/e.csv,"),
                "{line}"
            );
            assert!(!line.contains("##[") && !line.contains(char::is_control), "{line}");
        }
        assert!(
            summary.contains("add-mask")
                && !summary.contains("<img")
                && !summary.contains("[a](b)")
        );
    }
}

#[test]
fn the_summary_keeps_within_its_limit() {
    let folder = Folder::new();
    let rows = String::from_iter((0..9000).map(|n| format!("e{n},9,20,2,0.75,33,0.5,0.075\n")));
    folder.write("game/e.csv", format!("{ENEMIES}{rows}"));
    let (ran, summary) = in_actions(&folder, "check e.csv");
    assert!(
        ran.out.lines().count() <= 10
            && summary.len() < 1 << 20
            && summary.contains("more do not fit")
    );
}

#[cfg(unix)]
#[test]
fn the_workflow_installs_from_the_repository_that_init_asks_for() {
    let folder = Folder::new();
    assert!(folder.ok("init --ci github").err.contains("fill in ENFILADE_GIT and ENFILADE_REV"));
    let workflow = String::from_utf8(folder.read(".github/workflows/enfilade.yml")).unwrap();
    let step = workflow.split_once("run: |").unwrap().1.split_once("- name:").unwrap().0;
    let install = |git: &str, revision: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("cargo() {{ echo \"$@\"; }}{step}")]);
        Ran::from(shell.env("ENFILADE_GIT", git).env("ENFILADE_REV", revision).output().unwrap())
    };
    assert!(matches!(install("", ""), Ran { code: 1, out, .. } if out.contains("Fill in")));
    assert_eq!(install("url", "v1").out, "install enfilade --locked --git url --rev v1\n");
}

#[cfg(unix)]
#[test]
fn the_workflow_lists_only_the_pull_requests_own_changes() {
    let folder = Folder::with(ENEMIES);
    folder.write("enfilade.toml", "inputs = [\"enemies.csv\"]");
    let starter = Folder::new();
    starter.ok("init --ci github");
    let workflow = String::from_utf8(starter.read(".github/workflows/enfilade.yml")).unwrap();
    let after = |key: &str| workflow.split_once(key).unwrap().1.lines().next().unwrap();
    let (depth, diff) = (after("fetch-depth: "), after("run: enfilade diff "));

    // Someone else adds a sniper to main while the pull request is open.
    let script = format!(
        "git() {{ command git -c user.name=a -c user.email=a@example.invalid \"$@\" >&2; }}
        git init -b main && git add . && git commit -m base && git switch -c change
        echo 'Name,Inherits,Accuracy\nveteran,rifleman,0.5' >more.csv
        echo 'inputs = [\".\"]' >enfilade.toml && git add . && git commit -m ours
        git switch main && echo sniper,1,90,3,2,1,1,0 >>enemies.csv && git commit -am theirs
        git merge change -m merged && git clone --depth {depth} \"file://$PWD\" .checkout
        cd .checkout && \"$0\" diff {diff}"
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-ec", &script, env!("CARGO_BIN_EXE_enfilade")]).current_dir(folder.path(""));
    let ran =
        Ran::from(shell.env("GITHUB_STEP_SUMMARY", folder.path("summary.md")).output().unwrap());
    if ran.code == 127 {
        return; // There is no git.
    }
    let summary = String::from_utf8(folder.read("summary.md")).unwrap();
    assert!(summary.contains("veteran") && !summary.contains("sniper"), "{summary}{}", ran.err);
}

#[test]
fn the_workflow_is_at_the_root_and_checks_whatever_is_committed() {
    let folder = Folder::new();
    folder.write(".git", "gitdir: elsewhere");
    folder.ok("init games/it's --ci github");
    let workflow = String::from_utf8(folder.read(".github/workflows/enfilade.yml")).unwrap();
    assert!(
        workflow.contains("working-directory: \"./games/it's\"") && !workflow.contains("hashFiles")
    );

    folder.ok("init games/other --ci github");
    let other =
        String::from_utf8(folder.read(".github/workflows/enfilade-games-other.yml")).unwrap();
    assert!(other.contains("working-directory: \"./games/other\""));

    let check = workflow.split("run: enfilade ").find(|it| it.starts_with("bake")).unwrap();
    let check = check.lines().next().unwrap();
    let unity = Folder::with(ENEMIES);
    unity.write("enfilade.toml", "inputs = [\"enemies.csv\"]\noutput = \"enemies.bytes\"");
    unity.ok(check);
    unity.write("enemies.bytes", "old");
    unity.fails(check, 1, "stale-output");
}
