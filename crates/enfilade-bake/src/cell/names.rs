//! What a name may be.

use enfilade_runtime::name;
use enfilade_sheet::composed;

/// A name as it is baked, or what is wrong with it.
pub fn checked_name(text: &str) -> Result<String, &'static str> {
    let name = composed(text);
    if name.len() > name::MAX_BYTES {
        Err("is longer than 128 bytes")
    } else if name.contains(char::is_control) {
        Err("has a line break or another control character in it")
    } else if name::matches(&name, "") || name::matches(&name, "_") {
        Err("has no letters or digits")
    } else {
        Ok(name)
    }
}
