//! The page that `report` writes: its data, style and scripts in one file.

use enfilade_tools::diff::Revision;
use enfilade_tools::figures;
use serde::Serialize;

use super::contents::Report;

const STYLE: &str = concat!(
    include_str!("../drawing/assets/theme.css"),
    include_str!("assets/style.css"),
    include_str!("../drawing/assets/arena.css")
);
const SCRIPT: &str = concat!(
    include_str!("../drawing/assets/types.js"),
    include_str!("assets/data.js"),
    include_str!("../drawing/assets/elements.js"),
    include_str!("../drawing/assets/arena.js"),
    include_str!("../drawing/assets/words.js"),
    include_str!("assets/link.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/left_out.js"),
    include_str!("assets/verdict.js"),
    include_str!("assets/roster.js"),
    include_str!("assets/archetype.js"),
    include_str!("../drawing/assets/instant.js"),
    include_str!("assets/timeline.js"),
    include_str!("assets/replay.js"),
    include_str!("assets/encounter.js"),
    include_str!("assets/page.js"),
);

/// What a report is of.
#[derive(Debug, Serialize)]
pub struct Source {
    pub title: String,
    /// The workbooks and CSV files.
    pub inputs: Vec<String>,
    pub revision: Option<Revision>,
}

#[derive(Serialize)]
struct Data<'a> {
    source: &'a Source,
    reference_rifle: String,
    #[serde(flatten)]
    report: &'a Report,
}

/// The whole file.
pub fn page(source: &Source, report: &Report) -> String {
    let data = Data { source, reference_rifle: figures::reference_rifle(), report };
    let data = serde_json::to_string(&data).expect("a report is plain data");
    format!(
        include_str!("assets/page.html"),
        style = STYLE,
        // The user's text is only in this JSON. With no `<` in it, nothing can end its element.
        data = data.replace('<', "\\u003c"),
        script = SCRIPT
    )
}
