//! The C# binding as a package for Unity's package manager.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use serde_json::json;

use crate::disk::{self, read};
use crate::shell::root;
use crate::{Result, notices};

const NAME: &str = "dev.enfilade.runtime";

/// That of the workspace's packages. This crate has none of its own.
pub(crate) fn version() -> Result<String> {
    let manifest = String::from_utf8(read(&root().join("Cargo.toml"))?)?;
    let line = manifest.lines().find_map(|line| line.strip_prefix("version = "));
    Ok(line.ok_or("the workspace has no version")?.trim_matches('"').into())
}

/// Each file's place, and its bytes. `library` is the shared one for this platform.
pub(crate) fn files(library: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let manifest = json!({
        "name": NAME,
        "version": version()?,
        "displayName": "Enfilade",
        "description": "Loads baked enemy tables, and drives spread, bursts and fire tickets.",
        "unity": "2021.2",
        "license": "MIT OR Apache-2.0",
    });
    let assembly =
        json!({ "name": "Enfilade", "rootNamespace": "Enfilade", "noEngineReferences": true });
    let plugin = format!("Plugins/{ARCH}/{}", library.file_name().unwrap_or_default().display());
    let mut files = vec![
        ("package.json".into(), serde_json::to_vec_pretty(&manifest)?),
        ("Runtime/Enfilade.asmdef".into(), serde_json::to_vec_pretty(&assembly)?),
        (format!("{plugin}.meta"), plugin_settings(&plugin).into()),
        (plugin, read(library)?),
        ("Third Party Notices.md".into(), notices::of(".", "enfilade-c")?.into()),
    ];
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        files.push((licence.into(), read(&root().join(licence))?));
    }
    for (file, place) in disk::files(root().join("crates/enfilade-c/csharp"), "Runtime".into())? {
        if place.ends_with(".cs") && !place.ends_with("GodotLibrary.cs") {
            files.push((place, read(&file)?));
        }
    }
    Ok(files.into_iter().map(|(place, bytes)| (format!("{NAME}/{place}"), bytes)).collect())
}

/// Has the editor and the players of this platform load the library, and no others.
fn plugin_settings(place: &str) -> String {
    let (system, player) = match OS {
        "windows" => ("Windows", "Win64"),
        "macos" => ("OSX", "OSXUniversal"),
        _ => ("Linux", "Linux64"),
    };
    let processor = if ARCH == "aarch64" { "ARM64" } else { "x86_64" };
    // The same in every release, so that an upgrade keeps a project's settings.
    let guid = format!("{:08x}", crc32fast::hash(place.as_bytes())).repeat(4);
    format!(
        "fileFormatVersion: 2
guid: {guid}
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"
    )
}
