//! Names for the tables and fields that are drafted.
//!
//! Each starts with a letter, so that no spreadsheet takes one for a formula, a date or a number.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use enfilade_bake::schema::{BuiltIn, UNREAL_KEY, header_of, snake_case};
use enfilade_runtime::name;
use enfilade_sheet::{Sheet, composed};

/// With a prefix and a number, a name stays within the limit.
const MOST_BYTES: usize = name::MAX_BYTES - 16;

/// How a singular and its plural end.
const ENDINGS: [(&str, &str); 4] = [("", ""), ("", "s"), ("", "es"), ("y", "ies")];

/// The words of a header or a title, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    let is_mark = |c: char| c.is_control() || c.is_ascii_punctuation() || "（）【】".contains(c);
    let words = snake_case(&composed(text).replace(is_mark, " "));
    words.split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether a list of words, with a space between each two, has this one.
pub(super) fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// Whether a header is a word for names: `Name`, `---`, `enemy_id`.
pub(super) fn heads_names(header: &str) -> bool {
    let last = words(header).pop().unwrap_or_default();
    header == UNREAL_KEY || ["name", "id", "key", "code"].contains(&&*last)
}

/// Whether a text is some team's word for no value: `null`, `N/A`, `-1`, `ITEM_NONE`.
pub(super) fn means_none(text: &str) -> bool {
    const WORDS: &str =
        "none null nil na nan no nothing empty invalid undefined unused 无 なし 없음";

    let words = words(text);
    let is_nought = text.parse::<f64>().is_ok_and(|number| number <= 0.0);
    is_nought || lists(WORDS, &words.concat()) || words.iter().any(|word| lists(WORDS, word))
}

/// Whether a text names a table, or one of its rows: `enemy` for `Enemies`.
pub(super) fn is_singular_of(text: &str, title: &str) -> bool {
    plurals_of(text).contains(&name::key(title))
}

/// The keys of the titles that a text is the singular of, its own among them.
pub(super) fn plurals_of(text: &str) -> Vec<String> {
    let key = name::key(text);
    let plural = |(singular, plural)| Some(format!("{}{plural}", key.strip_suffix(singular)?));
    ENDINGS.into_iter().filter(|_| !key.is_empty()).filter_map(plural).collect()
}

/// The keys of the titles that a text is the plural of, its own among them.
pub(super) fn singulars_of(text: &str) -> Vec<String> {
    let key = name::key(text);
    let singular = |(singular, plural)| Some(format!("{}{singular}", key.strip_suffix(plural)?));
    ENDINGS.into_iter().filter_map(singular).filter(|it| !it.is_empty()).collect()
}

/// What a team would call the table on a sheet.
pub(super) fn title_of(sheet: &Sheet) -> String {
    const BLAND: [&str; 6] = ["sheet", "tabelle", "feuil", "hoja", "лист", "工作表"];
    let stem = sheet.name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let is_bland = BLAND.iter().any(|word| name::matches(word, stem));
    let file = Path::new(&sheet.file).file_stem().unwrap_or_default().to_string_lossy();
    // Google Sheets saves `Workbook - Sheet.csv`, and Unreal's Data Tables are `DT_Name`.
    let title = match sheet.name.rsplit_once(" - ") {
        _ if is_bland => &file,
        Some((_, own)) if sheet.is_csv() => own,
        _ => &sheet.name,
    };
    title.trim_start_matches("DT_").into()
}

/// The names that are taken, among tables or among one table's fields.
#[derive(Default)]
pub(super) struct TakenNames {
    keys: HashSet<String>,
    /// The last number that was put after each name to tell it from another.
    numbers: HashMap<String, usize>,
}

impl TakenNames {
    pub(super) fn take(&mut self, name: &str) -> bool {
        self.keys.insert(name::key(name))
    }

    pub(super) fn table(&mut self, title: &str) -> String {
        let title = header_of(&identifier(title, "table"));
        let is_reserved = BuiltIn::declared(&title).is_some() || name::matches(&title, "ignore");
        self.unique(if is_reserved { format!("Own{title}") } else { title }, "")
    }

    pub(super) fn field(&mut self, header: &str) -> String {
        let field = identifier(header, "column");
        match &*name::key(&field) {
            "name" | "rowname" => self.unique("display_name".into(), "_"),
            "inherits" => self.unique("own_inherits".into(), "_"),
            _ => self.unique(field, "_"),
        }
    }

    fn unique(&mut self, name: String, joint: &str) -> String {
        let number = self.numbers.entry(name.clone()).or_insert(1);
        let mut unique = name.clone();
        while !self.keys.insert(name::key(&unique)) {
            *number += 1;
            unique = format!("{name}{joint}{number}");
        }
        unique
    }
}

fn identifier(text: &str, prefix: &str) -> String {
    let mut name = words(text).join("_");
    name.truncate(name.floor_char_boundary(MOST_BYTES));
    let is_flag = ["true", "false"].contains(&&*name);
    if name.starts_with(char::is_alphabetic) && !is_flag {
        name
    } else {
        format!("{prefix}_{name}").trim_end_matches('_').into()
    }
}
