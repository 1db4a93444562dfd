//! `ROW.FIELD=VALUE,VALUE`: the texts to try in one cell.

use enfilade_bake::diagnostic::words::quote;

use super::{Address, OpenProject};

/// A cell, and the texts to type in it by turns.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// The cell, as it was named.
    pub name: String,
    /// The cell.
    pub address: Address,
    /// At least one. An empty text clears the cell.
    pub texts: Vec<String>,
}

impl OpenProject {
    /// Commas part the values, and square brackets keep one whole: `[0,2],[0,3]`. A comma that could
    /// be part of a value is refused.
    pub fn assignment(&self, text: &str) -> Result<Assignment, String> {
        let (name, address, values) = self.address_and_rest(text)?;
        let values = values.ok_or_else(|| format!("there is no value; write {name}=VALUE"))?;
        let pieces = split(values)?;
        let kind = address.declared(&self.present).kind;
        let is_numeric = kind.is_numeric();
        let is_list = !kind.is_scalar();
        if is_list && pieces.len() > 1 && pieces.iter().any(|piece| unbracketed(piece).is_none()) {
            let apart = Vec::from_iter(pieces.iter().map(|piece| format!("[{}]", inner(piece))));
            return Err(format!(
                "that could be one list or several: write [{values}] for one, or {}",
                apart.join(",")
            ));
        }
        let has_decimal_commas = is_numeric && self.tunable(&address)?.may_have_decimal_commas();
        let doubt = pieces
            .windows(2)
            .find(|pair| is_numeric && is_one_number(pair[0], pair[1], has_decimal_commas));
        if let Some([whole, fraction]) = doubt {
            let whole = whole.trim();
            return Err(format!(
                "{whole},{fraction} could be one number or two: write [{whole},{fraction}] for one, or [{whole}],[{fraction}]"
            ));
        }

        let texts = Vec::from_iter(pieces.iter().map(|piece| inner(piece).to_owned()));
        if let Some((_, again)) =
            texts.iter().enumerate().find(|&(at, text)| texts[..at].contains(text))
        {
            return Err(format!(
                "{} is there twice; a value with a comma in it goes in brackets, as in [0,2],[0,3]",
                quote(again)
            ));
        }
        if pieces.len() > 1 && pieces.iter().any(|piece| piece.trim().is_empty()) {
            return Err("a comma has no value beside it; write [] for a blank cell".into());
        }
        Ok(Assignment { name: name.into(), address, texts })
    }
}

/// Cuts at the commas that are outside brackets.
fn split(values: &str) -> Result<Vec<&str>, String> {
    let mut depth = 0;
    let pieces = Vec::from_iter(values.split(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == ',' && depth == 0
    }));
    if depth == 0 { Ok(pieces) } else { Err("its square brackets do not pair up".into()) }
}

fn unbracketed(piece: &str) -> Option<&str> {
    piece.trim().strip_prefix('[')?.strip_suffix(']')
}

fn inner(piece: &str) -> &str {
    unbracketed(piece).unwrap_or(piece).trim()
}

/// Whether the digits round a comma could be one number. `6,8` is two, unless the sheet has decimal
/// commas; `1,000` is always in doubt.
fn is_one_number(before: &str, after: &str, has_decimal_commas: bool) -> bool {
    let digits = before.trim_start().trim_start_matches(['-', '+']);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let fraction = after.bytes().take_while(u8::is_ascii_digit).count();
    let is_padded = fraction > 1 && after.starts_with('0');
    is_whole && fraction > 0 && !after.contains('.') && (has_decimal_commas || is_padded)
}
