//! The formats that an `[[export]]` can name.

/// What the tables can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// A CSV file for each of Unreal's Data Tables, in centimetres.
    UnrealCsv,
    /// The C++ header with their row structs.
    UnrealHeader,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: &'static [Self] = &[Self::UnrealCsv, Self::UnrealHeader];

    /// Its name in the settings and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnrealCsv => "unreal-csv",
            Self::UnrealHeader => "unreal-header",
        }
    }

    /// The format with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| enfilade_runtime::name::matches(it.name(), name))
    }
}
