//! The typed tables of a studio's project, in each compiled language. The programs in `xtask/typed` race
//! both sides, and print the two median times of each race on a line.

use std::fs;
use std::path::Path;
use std::process::Command;

use enfilade_bake::files::Project;
use enfilade_bake::{ExportFormat, Options, bake};

use super::sheets::Format;
use super::{Goal, cost, dotnet, speed, studio};
use crate::Result;
use crate::shell::{self, root};

pub(super) fn run() -> Result {
    let folder = shell::target().join("bench-typed");
    prepare(&folder)?;
    shell::run(&mut shell::command("cargo build --quiet --locked --release --package enfilade-c"))?;
    let (libraries, binding) = (shell::target().join("release"), root().join("crates/enfilade-c"));
    let inside = |line: &str| {
        let mut command = shell::command(line);
        command
            .current_dir(&folder)
            .env("LD_LIBRARY_PATH", &libraries)
            .env("LIBRARY_PATH", &libraries);
        command
    };

    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let runtime = root().join("crates/enfilade-runtime");
    let manifest = format!(
        "[package]\nname = \"bench\"\nedition = \"2024\"\n[workspace]\n[[bin]]\nname = \"bench\"\n\
         path = \"bench.rs\"\n[dependencies]\nenfilade-runtime.path = {runtime:?}\nserde_json = \"1\"\n\
         serde = {{ version = \"1\", features = [\"derive\"] }}\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    report("Rust", &mut inside("cargo run --quiet --release --target-dir cargo"))?;

    let mut compile = inside("c++ -std=c++17 -O2 bench.cpp -lenfilade_c -o bench -I");
    shell::run(compile.arg(binding.join("include")))?;
    report("C++", &mut inside("./bench"))?;

    report("C#", &mut dotnet::program(&folder)?)
}

/// The programs, with the code, the baked file and the JSON that they use.
fn prepare(folder: &Path) -> Result {
    let sheets = Format::Csv.write(&studio::sheets(1), &folder.join("sheets"))?;
    let inputs = Project::open(&[sheets])?.read()?;
    let baked = bake(&inputs, &Options::default()).baked.ok_or("the project does not bake")?;
    for format in [ExportFormat::Rust, ExportFormat::Cpp, ExportFormat::CSharp] {
        for file in
            enfilade_export::export(&baked, format).or(Err("the project does not export"))?
        {
            fs::write(folder.join(file.name), file.text)?;
        }
    }
    for program in ["bench.rs", "bench.cpp", "Bench.cs"] {
        fs::copy(root().join("xtask/typed").join(program), folder.join(program))?;
    }
    let mut json = Vec::new();
    enfilade_export::dump(&baked.tables, &mut json)?;
    let without_spaces = serde_json::from_slice::<serde_json::Value>(&json)?.to_string();
    fs::write(folder.join("studio.json"), without_spaces)?;
    Ok(fs::write(folder.join("studio.enf"), baked.bytes)?)
}

fn report(language: &str, program: &mut Command) -> Result {
    for line in shell::output(program)?.lines() {
        let [race, ours, baseline] = Vec::from_iter(line.split(' '))[..] else {
            return Err(format!("{language} printed {line:?}").into());
        };
        let times = (ours.parse()?, baseline.parse()?);
        match race {
            "read" => cost(&format!("{language}: reading typed fields"), times, Goal::AtMost(2.0)),
            _ => speed(
                &format!("{language}: loading and binding, against JSON"),
                times,
                Goal::AtLeast(5.0),
            ),
        }
    }
    Ok(())
}
