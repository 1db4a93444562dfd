//! Splits a list into its items: `frag_grenade, rifle_butt` or `reposition:3, taunt:1`.

/// A name, and the text after its colon.
pub(super) type Item<'a> = (&'a str, Option<&'a str>);

pub(super) fn items(text: &str) -> Vec<Item<'_>> {
    if let Some(items) = unreal_items(text) {
        return items;
    }
    let mut items = Vec::new();
    let mut start = 0;
    for (at, separator) in text.match_indices([',', ';', '|', '\n', '，', '、']) {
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
    (!text.trim().is_empty()).then_some((name.trim(), amount))
}

/// The comma in `taunt:0,5`.
fn is_decimal_comma(before: &str, after: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let next = after.split([',', ';', '|', '\n', ' ', '%']).next().unwrap_or_default();
    is_digits(next) && before.rsplit_once(':').is_some_and(|(_, whole)| is_digits(whole.trim()))
}

/// Unreal's arrays, `("a","b")`, and maps, `(("a", 3),("b", 1))`.
fn unreal_items(text: &str) -> Option<Vec<Item<'_>>> {
    let mut rest = text.strip_prefix('(')?.strip_suffix(')')?.trim();
    let mut items = Vec::new();
    while !rest.is_empty() {
        let (name, amount, after) = match rest.strip_prefix('(') {
            Some(pair) => {
                let (name, after) = unreal_name(pair)?;
                let (amount, after) = after.strip_prefix(',')?.split_once(')')?;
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
    Some((name.trim(), after.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::items;

    #[test]
    fn lists_split_however_they_are_written() {
        for text in ["a, b", "a;b,", "a\nb", "(\"a\",\"b\")", "(a, b)"] {
            assert_eq!(items(text), [("a", None), ("b", None)], "{text}");
        }
        for text in ["a:3, b:1", "a : 3;b:1", "((\"a\", 3),(\"b\", 1))"] {
            assert_eq!(items(text), [("a", Some("3")), ("b", Some("1"))], "{text}");
        }
        assert_eq!(items("()"), []);
    }

    #[test]
    fn a_decimal_comma_stays_in_its_weight() {
        assert_eq!(items("a:0,5, b:1,2nd"), [("a", Some("0,5")), ("b", Some("1")), ("2nd", None)]);
    }
}
