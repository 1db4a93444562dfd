//! The C header, from the declarations in `enfilade-c`.

use crate::Result;
use crate::shell::root;

pub(crate) fn text() -> Result<String> {
    let home = root().join("crates/enfilade-c");
    let config = cbindgen::Config::from_file(home.join("cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(home.join("src/lib.rs"));
    let mut text = Vec::new();
    builder.generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

#[test]
fn the_wrappers_use_every_function() {
    let header = text().unwrap();
    let declared =
        header.lines().filter_map(|line| line.strip_prefix("EnfResult ")?.split_once('('));
    let names = Vec::from_iter(declared.map(|(name, _)| name));
    assert!(names.contains(&"enf_director_step"));

    let home = root().join("crates/enfilade-c");
    let read = |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap();
    let csharp = home.join("csharp").read_dir().unwrap().map(|entry| entry.unwrap().path());
    // Native.cs only declares them.
    let csharp = csharp.filter(|path| path.is_file() && !path.ends_with("Native.cs"));
    for (language, wrapper) in
        [("C++", read(home.join("include/enfilade.hpp"))), ("C#", csharp.map(read).collect())]
    {
        let words = Vec::from_iter(wrapper.split(|it: char| !it.is_alphanumeric() && it != '_'));
        for name in &names {
            assert!(words.contains(name), "the {language} wrapper lacks {name}");
        }
    }
}
