//! The benchmarks' C# programs.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::shell::{self, root};

/// Builds and runs the sources in a folder, with the binding and a release build of its library.
pub(super) fn program(folder: &Path) -> Result<Command> {
    let framework = shell::output(&mut shell::command("dotnet --version"))?;
    let project = format!(
        "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><OutputType>Exe</OutputType>\
         <TargetFramework>net{}.0</TargetFramework><UseAppHost>false</UseAppHost>\
         <NuGetAudit>false</NuGetAudit><RestoreSources>.</RestoreSources></PropertyGroup>\
         <ItemGroup><Compile Include=\"{}/*.cs\"/></ItemGroup></Project>",
        framework.split('.').next().unwrap_or_default(),
        root().join("crates/enfilade-c/csharp").display()
    );
    fs::write(folder.join("Bench.csproj"), project)?;
    let mut run = shell::command("dotnet run --configuration Release --disable-build-servers --");
    run.current_dir(folder).env("LD_LIBRARY_PATH", shell::target().join("release"));
    Ok(run)
}
