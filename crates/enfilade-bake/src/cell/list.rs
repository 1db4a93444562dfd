//! Splits a built-in list, or a cell of `references`, into its items: `frag_grenade, rifle_butt` or
//! `reposition:3, taunt:1`.

use super::items::SEPARATORS;

/// A name, and the text after its colon.
pub(super) type Item<'a> = (&'a str, Option<&'a str>);

pub(super) fn items(text: &str) -> Vec<Item<'_>> {
    if let Some(items) = unreal_items(text) {
        return items;
    }
    let text = unbracketed(text);
    let mut items = Vec::new();
    let mut start = 0;
    for (at, separator) in text.match_indices(SEPARATORS) {
        let (before, after) = (&text[start..at], &text[at + separator.len()..]);
        if !(separator == "," && is_decimal_comma(before, after)) {
            items.extend(item(before));
            start = at + separator.len();
        }
    }
    items.extend(item(&text[start..]));
    items
}

fn item(text: &str) -> Option<Item<'_>> {
    let (name, amount) = match text.rsplit_once([':', '：']) {
        Some((name, amount)) => (name, Some(amount.trim())),
        None => (text, None),
    };
    (!text.trim().is_empty()).then_some((unquoted(name), amount))
}

/// What is inside `[a, b]`, `{a: 3}` or `(a, b)`.
pub fn unbracketed(text: &str) -> &str {
    inside(text, &["[]", "{}", "()", "［］", "（）", "【】"])
}

/// What is inside `"a"` or `'a'`, trimmed.
pub fn unquoted(text: &str) -> &str {
    inside(text.trim(), &["\"\"", "''", "“”", "‘’"])
}

/// What one of these pairs of marks encloses, or else the text. No pair encloses `[a], [b]`.
fn inside<'a>(text: &'a str, pairs: &[&str]) -> &'a str {
    let enclosed = pairs.iter().find_map(|pair| {
        let (open, close) = (pair.chars().next()?, pair.chars().last()?);
        let inner = text.strip_prefix(open)?.strip_suffix(close)?;
        let closes_early =
            inner.split(open).next()?.contains(close) || inner.contains(open) && open == close;
        (!closes_early).then_some(inner.trim())
    });
    enclosed.unwrap_or(text)
}

/// The name and the number of an item that lacks its colon: `rifleman x3`, `3 rifleman`,
/// `rifleman (3)`.
pub(super) fn without_colon(label: &str) -> Option<(&str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    let marks = [' ', '=', '*', '×', '(', '['];
    let open = label.trim_end_matches([')', ']', 'x', 'X', '×']);
    let (before, number) = open.split_at(open.trim_end_matches(is_digit).len());
    let name = before.strip_suffix(['x', 'X']).unwrap_or(before);
    if number.parse::<f64>().is_ok() && name.trim_end_matches(marks) != name {
        let name = name.trim_end_matches(marks);
        return Some((name.strip_suffix(" x").unwrap_or(name), number));
    }
    let (number, after) = label.split_at(label.find(|c| !is_digit(c))?);
    let name = after.trim_start().strip_prefix("x ").unwrap_or(after).trim_start_matches(marks);
    (number.parse::<f64>().is_ok() && name != after).then_some((name, number))
}

/// The comma in `taunt:0,5` or `sniper@7,5m`.
fn is_decimal_comma(before: &str, after: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let follows = |mark| before.rsplit_once(mark).is_some_and(|(_, whole)| is_digits(whole.trim()));
    let next = after.split([',', ';', '|', '\n', ' ', '%']).next().unwrap_or_default();
    let length = next.split(':').next().unwrap_or_default();
    follows(':') && is_digits(next)
        || follows('@') && is_digits(length.trim_end_matches(char::is_alphabetic))
}

/// Unreal's arrays, `("a","b")`, and maps, `(("a", 3),("b", 1))`.
fn unreal_items(text: &str) -> Option<Vec<Item<'_>>> {
    let mut rest = text.strip_prefix('(')?.strip_suffix(')')?.trim();
    let mut items = Vec::new();
    while !rest.is_empty() {
        let (name, amount, after) = match rest.strip_prefix('(') {
            Some(pair) => {
                let (name, after) = unreal_name(pair)?;
                let after = after.strip_prefix(',')?.trim_start();
                let (amount, after) = match after.strip_prefix('"') {
                    Some(name) => name.split_once("\")")?,
                    None => after.split_once(')')?,
                };
                (name, Some(amount.trim()), after)
            }
            None => unreal_name(rest).map(|(name, after)| (name, None, after))?,
        };
        items.push((name, amount));
        rest = match after.trim_start() {
            "" => "",
            after => after.strip_prefix(',')?.trim_start(),
        };
    }
    Some(items)
}

fn unreal_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (name, after) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => text.split_at(text.find(',').unwrap_or(text.len())),
    };
    // `(a:3, b:1)` is an ordinary list in brackets.
    if !text.starts_with('"') && name.contains([':', ';', '\'']) {
        return None;
    }
    Some((name.trim(), after.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::{items, without_colon};

    #[test]
    fn lists_split_however_they_are_written() {
        for text in [
            "a, b",
            "a;b,",
            "a；b",
            "a，b、",
            "a\nb",
            "(\"a\",\"b\")",
            "(a, b)",
            "[a, b]",
            "['a', \"b\"]",
            "{a; b}",
            "“a”, “b”",
        ] {
            assert_eq!(items(text), [("a", None), ("b", None)], "{text}");
        }
        for text in [
            "a:3, b:1",
            "a : 3;b:1",
            "(a:3, b:1)",
            "{\"a\": 3, \"b\": 1}",
            "((\"a\", 3),(\"b\", 1))",
        ] {
            assert_eq!(items(text), [("a", Some("3")), ("b", Some("1"))], "{text}");
        }
        assert_eq!(items("()"), []);
    }

    #[test]
    fn a_number_is_found_without_its_colon() {
        for text in [
            "fox x3", "fox 3", "fox x 3", "fox×3", "fox * 3", "fox=3", "fox (3)", "fox 3x",
            "3 fox", "3x fox", "3 x fox", "3×fox",
        ] {
            assert_eq!(without_colon(text), Some(("fox", "3")), "{text}");
        }
        for text in ["fox3", "mk-2", "2x4", "fox", "3"] {
            assert_eq!(without_colon(text), None, "{text}");
        }
    }

    #[test]
    fn a_decimal_comma_stays_in_its_weight() {
        assert_eq!(items("a:0,5, b:1,2nd"), [("a", Some("0,5")), ("b", Some("1")), ("2nd", None)]);
    }
}
