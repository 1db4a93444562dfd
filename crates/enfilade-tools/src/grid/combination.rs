//! The project under each combination of the values of `--set`.

use enfilade_bake::{Baked, Diagnostic, Outcome, Severity, words};
use enfilade_runtime::tables::Kind;
use schemars::JsonSchema;
use serde::Serialize;

use super::cases::refuse_a_long_grid;
use super::request::Request;
use crate::lookup::bad_flag;
use crate::progress::Progress;
use crate::what_if::{Assignment, OpenProject};

/// Nobody reads a longer table, and each needs tables of its own in memory.
const MOST_COMBINATIONS: usize = 1000;

/// Tables, and the cells that were set to get them.
pub struct Combination {
    pub baked: Baked,
    pub set: Vec<SetCell>,
}

/// What a text came to in its cell.
pub struct SetCell {
    /// As the command line names it.
    pub name: String,
    pub text: String,
    pub json: SetValue,
}

/// What a text came to in its cell. A number is in its field's unit.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum SetValue {
    Nothing,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
}

/// Bakes each combination of the values in some `ROW.FIELD=VALUES`, of which the first changes
/// slowest. It also gives their new warnings, each once. A grid that would be too long for what is
/// requested is refused before any is baked.
pub fn combinations(
    open_project: &OpenProject,
    request: &Request<'_>,
    sets: &[String],
    progress: Progress<'_>,
) -> Result<(Vec<Combination>, Vec<String>), String> {
    let mut assignments: Vec<Assignment> = Vec::new();
    let mut choices = vec![Vec::new()];
    for text in sets {
        let refuse = |why: String| bad_flag("set", text, &why);
        let assignment = open_project.assignment(text).map_err(refuse)?;
        if assignments.iter().any(|earlier| earlier.address == assignment.address) {
            return Err(refuse("that cell is set twice; list its values with commas".into()));
        }
        let count = assignment.texts.len();
        if choices.len() * count > MOST_COMBINATIONS {
            return Err(refuse(format!("that makes over {MOST_COMBINATIONS} combinations")));
        }
        let extend = |start: Vec<usize>| (0..count).map(move |at| [&start[..], &[at]].concat());
        choices = choices.into_iter().flat_map(extend).collect();
        assignments.push(assignment);
    }

    refuse_a_long_grid(request, open_project.present(), choices.len())?;

    let (mut combinations, mut warnings) = (Vec::new(), Vec::new());
    for choice in &choices {
        progress("baking", combinations.len(), choices.len());
        combinations.push(combination(open_project, &assignments, choice, &mut warnings)?);
    }
    Ok((combinations, warnings))
}

fn combination(
    open_project: &OpenProject,
    assignments: &[Assignment],
    choice: &[usize],
    warnings: &mut Vec<String>,
) -> Result<Combination, String> {
    let chosen = || assignments.iter().zip(choice).map(|(set, &at)| (set, set.texts[at].as_str()));
    let cells = Vec::from_iter(chosen().map(|(set, text)| (&set.address, text)));
    let Outcome { baked, diagnostics, .. } = open_project.bake(&cells);
    let Some(mut baked) = baked else {
        let typed =
            chosen().map(|(set, text)| format!("{}={}", set.name, words::shorten(text, 60)));
        let errors = diagnostics
            .iter()
            .filter(|problem| problem.severity == Severity::Error)
            .map(Diagnostic::sentence);
        let mut why =
            format!("with --set {}: {}", words::list(typed, "and"), words::list(errors, "and"));
        if assignments.iter().any(may_be_cut_at_a_decimal_comma) {
            why += "; a decimal comma goes in brackets, as in [0,2]";
        }
        return Err(why);
    };
    for warning in diagnostics.iter().map(Diagnostic::sentence) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    let sources = baked.sources.take().unwrap_or_default();
    let set = assignments.iter().filter_map(|Assignment { name, address, .. }| {
        let value = address.value_in(&sources)?;
        let json = match (value.number, address.declared(&baked).kind) {
            (Some(number), Kind::INTEGER) => SetValue::Whole(number as i64),
            (Some(number), _) => SetValue::Number(number),
            // One that is too long for an `f64` has only its text.
            (None, Kind::NUMBER | Kind::INTEGER) => {
                let digits = value.text.split(' ').next().and_then(|digits| digits.parse().ok());
                digits.map_or(SetValue::Nothing, SetValue::Whole)
            }
            (None, Kind::FLAG) => SetValue::Flag(&*value.text == "yes"),
            (None, _) => SetValue::Text(value.text.to_string()),
        };
        Some(SetCell { name: name.clone(), text: value.text.to_string(), json })
    });
    Ok(Combination { set: set.collect(), baked })
}

fn may_be_cut_at_a_decimal_comma(assignment: &Assignment) -> bool {
    let is_digits = |text: &String| text.bytes().all(|byte| byte.is_ascii_digit());
    assignment.texts.len() > 1 && assignment.texts.iter().all(is_digits)
}
