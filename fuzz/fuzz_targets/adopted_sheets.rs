//! `adopt` on well-formed sheets with anything in them: its draft parses, and can be baked with.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::{bake, containers};
use enfilade_tools::adopt::adopt;

/// A name that `containers::sheets` never gives.
const FIELDS: &str = "2.Fields.csv";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut inputs = containers::sheets(&String::from_utf8_lossy(data));
    // No folder has two files of one name.
    inputs.sort_by(|a, b| a.name.cmp(&b.name));
    inputs.dedup_by(|a, b| a.name == b.name);
    let paths = Vec::from_iter(inputs.iter().map(|it| it.name.clone()));
    let draft = match adopt(&inputs, &paths, FIELDS, &|_, _| false) {
        Ok(draft) => draft,
        Err(problems) => return bake::render(&problems),
    };
    let settings = Settings::parse(Settings::FILE_NAME, draft.settings.as_bytes())
        .unwrap_or_else(|problems| panic!("{}\n{}", draft.settings, problems[0].render(false)));
    inputs.extend(draft.fields.map(|fields| Input::new(FIELDS, fields)));
    bake::check(&inputs, settings);
});
