//! The formats that an `[[export]]` can name.

/// What the tables can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// A CSV file for each of Unreal's Data Tables, in centimetres.
    UnrealCsv,
    /// The C++ header with their row structs.
    UnrealHeader,
    /// Typed tables for Rust.
    Rust,
    /// The same for C#.
    CSharp,
    /// The same for C++, as a header alone.
    Cpp,
    /// The same for GDScript.
    GdScript,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: &'static [Self] =
        &[Self::Rust, Self::CSharp, Self::Cpp, Self::GdScript, Self::UnrealCsv, Self::UnrealHeader];

    /// Its name in the settings and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnrealCsv => "unreal-csv",
            Self::UnrealHeader => "unreal-header",
            Self::Rust => "rust",
            Self::CSharp => "csharp",
            Self::Cpp => "cpp",
            Self::GdScript => "gdscript",
        }
    }

    /// The name of its one file, if it is code.
    pub const fn code_file(self) -> Option<&'static str> {
        match self {
            Self::UnrealCsv => None,
            Self::UnrealHeader => Some("EnfiladeTables.h"),
            Self::Rust => Some("game_tables.rs"),
            Self::CSharp => Some("GameTables.cs"),
            Self::Cpp => Some("game_tables.hpp"),
            Self::GdScript => Some("game_tables.gd"),
        }
    }

    /// The format with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| enfilade_runtime::name::matches(it.name(), name))
    }
}
