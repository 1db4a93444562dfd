//! Reads the settings file, and says what is wrong with its shape in a designer's words.

use serde::Deserialize;
use toml::de::Deserializer;

use super::file::{self, SettingsFile};
use super::meaning::{self, choose};
use super::values::EMPTY;
use super::{Settings, SettingsText};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::quote;

impl Settings {
    /// Parses a settings file. `name` is what diagnostics call it.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Vec<Diagnostic>> {
        // Notepad and PowerShell write a byte order mark, and may write UTF-16.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = SettingsText::new(name, text.into_owned());
        if malformed {
            let offset = source.text.find('\u{fffd}').unwrap_or(0);
            return Err(vec![source.refuse(
                offset,
                "this line is not UTF-8",
                "save the file as UTF-8",
            )]);
        }
        let offset = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
        let document = Deserializer::parse(&source.text).map_err(|error| {
            vec![source.refuse(
                offset(&error),
                format!("this line is not valid TOML: {}", error.message().trim()),
                "put text in quotes, and write paths with /, as in inputs = [\"data/enemies.xlsx\"]",
            )]
        })?;
        let file = SettingsFile::deserialize(document).map_err(|error| {
            let (message, help) = reworded(error.message());
            vec![source.refuse(offset(&error), message, help)]
        })?;
        meaning::of(file, source)
    }
}

/// What to say, and the help, for one of serde's messages.
fn reworded(error: &str) -> (String, String) {
    let (found, expected) = error.rsplit_once(", expected ").unwrap_or((error, ""));
    if let Some(key) = found.strip_prefix("unknown field `").and_then(|it| it.strip_suffix('`')) {
        let help = match file::schema().get("properties").and_then(|top| top.get(key)) {
            Some(_) => "move it above the first [section]".into(),
            None => choose(key, &Vec::from_iter(expected.split('`').skip(1).step_by(2))),
        };
        return (format!("there is no setting {} here", quote(key)), help);
    }
    let (message, help) = match expected {
        _ if error == EMPTY => (EMPTY, "fill it in, or remove it"),
        _ if error.starts_with("missing field") => (
            "an export needs to and folder",
            "write to = \"unreal-csv\" and folder = \"Content/Data\" under it",
        ),
        "a string" if found.ends_with("sequence") => {
            ("this must be one text, not a list", "remove the brackets")
        }
        "a string" | "a string or a list" => ("this must be text", "put it in quotes"),
        "a map" | "a table of settings" => {
            ("this must be a table of settings", "write a [section], or { name = \"value\" }")
        }
        _ => (error, "write a number, true, false, or a text in quotes"),
    };
    (message.into(), help.into())
}
