//! Puts texts in a CSV file's lines, and keeps its table square where it was.

use std::collections::{BTreeMap, BTreeSet};

use super::habits::Habits;
use super::lines::Line;
use crate::edit::patch::Patch;
use crate::{Position, Refusal, limits};

pub(super) type Texts = BTreeMap<Position, String>;

pub(super) fn edit<'a>(
    content: &'a str,
    lines: &[Line<'a>],
    texts: &Texts,
    removed: &BTreeSet<u32>,
    habits: &Habits<'_>,
    patch: &mut Patch<'a>,
) -> Result<(), Refusal> {
    let full = lines.iter().map(|line| line.cells.len() as u32).max().unwrap_or(0);
    // A blank needs no room: what is not there is blank already.
    let filled = || texts.iter().filter(|(_, text)| !text.is_empty()).map(|(at, _)| at);
    let new_full = filled().map(|at| at.column + 1).fold(full, u32::max);
    let height = filled().map(|at| at.line + 1).fold(lines.len() as u32, u32::max);
    if u64::from(height) * u64::from(new_full) > limits::FILE_BYTES {
        return Err(Refusal::oversized());
    }
    // A later cell of a line overrides an earlier one.
    let needed = BTreeMap::from_iter(filled().map(|at| (at.line, at.column + 1)));

    let (mut new_lines, mut above, mut last_kept) = (Vec::new(), 0, None);
    for number in 0..height {
        let (line, needed) = (lines.get(number as usize), needed.get(&number).copied());
        if removed.contains(&number) {
            line.iter().flat_map(|it| [it.text, it.end]).for_each(|it| patch.replace(it, ""));
            continue;
        }
        last_kept = line.or(last_kept);
        let cells = match line {
            Some(line) if !line.text.is_empty() => &line.cells[..],
            Some(_) if needed.is_none() => continue,
            _ => &[],
        };
        let had = cells.len() as u32;
        let usual = if had == 0 {
            above
        } else if had == full {
            new_full
        } else {
            had
        };
        above = usual.max(needed.unwrap_or(0));

        let mut added = String::new();
        for column in 0..above {
            let position = Position { line: number, column };
            let spell = |text, old| habits.spell(text, old).map_err(|it| it.at(position));
            match (cells.get(column as usize), texts.get(&position)) {
                (Some(old), Some(text)) => patch.replace(old, spell(text, old)?),
                (Some(_), None) => {}
                (None, text) => {
                    added.extend((column > 0).then(|| habits.separator()));
                    added +=
                        &text.map_or(Ok(habits.filler.into()), |it| spell(it, habits.filler))?;
                }
            }
        }
        match line {
            Some(_) if added.is_empty() => {}
            Some(line) => patch.insert_after(line.text, added),
            None => new_lines.push(added),
        }
    }
    append(content, last_kept, &new_lines, habits.line_end, patch);
    Ok(())
}

/// Adds lines, so that the file has a last line end only if it had one.
fn append<'a>(
    content: &'a str,
    last_kept: Option<&Line<'a>>,
    new_lines: &[String],
    end: &str,
    patch: &mut Patch<'a>,
) {
    let is_ended = content.ends_with(['\r', '\n']);
    if !new_lines.is_empty() {
        let before = if last_kept.is_some_and(|it| it.end.is_empty()) { end } else { "" };
        let after = if is_ended { end } else { "" };
        patch.insert_after(content, [before, &new_lines.join(end), after].concat());
    } else if !is_ended && let Some(line) = last_kept {
        patch.replace(line.end, "");
    }
}
