//! Puts the data, the style and the scripts in one file.

use serde_json::Value;

const SCRIPT: &str = concat!(
    include_str!("assets/data.js"),
    include_str!("assets/draw.js"),
    include_str!("assets/archetype.js"),
    include_str!("assets/replay.js"),
    include_str!("assets/page.js"),
);

pub(super) fn page(data: &Value) -> String {
    // The user's text is only in this JSON. With no `<` in it, nothing can end its element.
    let data = data.to_string().replace('<', "\\u003c");
    format!(
        include_str!("assets/page.html"),
        style = include_str!("assets/style.css"),
        data = data,
        script = SCRIPT
    )
}
