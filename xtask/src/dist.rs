//! The archive for those who have no Rust: the command, and all that links the runtime.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::disk::{files, read};
use crate::shell::{self, STANDALONE, output, root};
use crate::{Result, addon, notices, unity};

/// Where each file or folder is in the repository, and where it goes.
const SOURCES: [(&str, &str); 12] = [
    ("CHANGELOG.md", "CHANGELOG.md"),
    ("README.md", "README.md"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("docs", "docs"),
    ("schemas", "schemas"),
    ("crates/enfilade-c/CMakeLists.txt", "CMakeLists.txt"),
    ("crates/enfilade-c/cmake", "cmake"),
    ("crates/enfilade-c/seal.sh", "seal.sh"),
    ("crates/enfilade-c/include", "include"),
    ("crates/enfilade-c/csharp", "csharp"),
    ("crates/enfilade-c/examples", "examples"),
];

/// The static library, the shared one, and on Windows the latter's import library.
const LIBRARIES: &[&str] = if cfg!(windows) {
    &["enfilade_c.lib", "enfilade_c.dll", "enfilade_c.dll.lib"]
} else if cfg!(target_os = "macos") {
    &["libenfilade_c.a", "libenfilade_c.dylib"]
} else {
    &["libenfilade_c.a", "libenfilade_c.so"]
};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "enfilade.bash"),
    ("zsh", "_enfilade"),
    ("fish", "enfilade.fish"),
    ("powershell", "_enfilade.ps1"),
];

pub(crate) fn run(is_debug: bool) -> Result {
    // Apart, so that the features which the command turns on in shared crates stay out of the library.
    let optimised = [format!("-r -p enfilade {STANDALONE}"), "-r -p enfilade-c".into()];
    let unoptimised = ["--workspace".into()];
    for flags in if is_debug { &unoptimised[..] } else { &optimised } {
        shell::run(&mut shell::command(&format!("cargo build --locked {flags}")))?;
    }
    // Compressing hundreds of megabytes would take longer than the rest.
    let method = if is_debug { CompressionMethod::Stored } else { CompressionMethod::Deflated };
    let target = shell::target();
    let built = target.join(if is_debug { "debug" } else { "release" });
    let program = format!("enfilade{EXE_SUFFIX}");
    let version = output(Command::new(built.join(&program)).arg("--version"))?;
    let name = format!("{}-{ARCH}-{OS}", version.replace(' ', "-"));

    fs::create_dir_all(target.join("dist"))?;
    let path = target.join("dist").join(format!("{name}.zip"));
    let mut archive = ZipWriter::new(File::create(&path)?);
    let mut add = |place: &str, bytes: &[u8], mode: u32| -> Result {
        archive.start_file(
            format!("{name}/{place}"),
            SimpleFileOptions::default().compression_method(method).unix_permissions(mode),
        )?;
        Ok(archive.write_all(bytes)?)
    };
    add(&program, &read(&built.join(&program))?, 0o755)?;
    let (archive_library, shared) = LIBRARIES.split_first().ok_or("no library")?;
    add(&format!("lib/{archive_library}"), &for_games(&built.join(archive_library))?, 0o644)?;
    // After the static library has been read, since this builds that again too.
    if !is_debug && !STANDALONE.is_empty() {
        shell::run(&mut shell::command(&format!(
            "cargo build --locked -r -p enfilade-c {STANDALONE}"
        )))?;
    }
    for library in shared {
        add(&format!("lib/{library}"), &read(&built.join(library))?, 0o644)?;
    }
    for (place, bytes) in unity::files(&built.join(shared[0]))? {
        add(&format!("unity/{place}"), &bytes, 0o644)?;
    }
    for (package, place) in [("enfilade", "THIRD-PARTY.txt"), ("enfilade-c", "lib/THIRD-PARTY.txt")]
    {
        add(place, notices::of(".", package)?.as_bytes(), 0o644)?;
    }
    for (place, bytes) in addon::files(is_debug)? {
        add(&format!("godot/{place}"), &bytes, 0o644)?;
    }
    for (shell, file) in COMPLETIONS {
        let script =
            output(Command::new(built.join(&program)).args(["completions", shell]))? + "\n";
        add(&format!("completions/{file}"), script.as_bytes(), 0o644)?;
    }
    for (source, place) in SOURCES {
        for (file, place) in files(root().join(source), place.into())? {
            add(&place, &relinked(&place, read(&file)?)?, 0o644)?;
        }
    }
    archive.finish()?;
    println!("{}", path.display());
    Ok(())
}

/// A library as a game should link it. `seal.sh` says why that is not always as cargo built it.
fn for_games(library: &Path) -> Result<Vec<u8>> {
    if cfg!(target_os = "macos") || library.extension().is_none_or(|it| it != "a") {
        return read(library);
    }
    let scratch = tempfile::tempdir()?;
    let sealed = scratch.path().join("sealed.a");
    shell::run(shell::command("sh crates/enfilade-c/seal.sh").args([library, &sealed]))?;
    read(&sealed)
}

/// A page, with its links to the C crate's files pointed at where the archive has them.
fn relinked(place: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !place.ends_with(".md") {
        return Ok(bytes);
    }
    Ok(String::from_utf8(bytes)?.replace("](../crates/enfilade-c/", "](../").into())
}

#[test]
fn cmake_has_the_version() {
    let file = read(&root().join("crates/enfilade-c/cmake/enfilade-config-version.cmake")).unwrap();
    let version = unity::version().unwrap();
    assert!(String::from_utf8(file).unwrap().contains(&format!("set(PACKAGE_VERSION {version})")));
}

#[test]
fn the_engines_pages_link_to_files_in_the_archive() {
    let all = SOURCES.map(|(source, place)| files(root().join(source), place.into()).unwrap());
    let all = all.concat();
    for page in ["docs/c.md", "docs/csharp.md"] {
        let text = relinked(page, read(&root().join(page)).unwrap()).unwrap();
        let text = String::from_utf8(text).unwrap();
        let links = Vec::from_iter(text.split("](../").skip(1).filter_map(|it| it.split_once(')')));
        assert!(!links.is_empty());
        for (link, _) in links {
            assert!(all.iter().any(|(_, place)| place.starts_with(link)), "{page}: {link}");
        }
    }
}
