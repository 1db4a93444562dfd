//! The project under each combination of the values of `--set`.

use enfilade_bake::files::Project;
use enfilade_bake::{Baked, Diagnostic, Outcome, Severity, words};
use enfilade_runtime::tables::Kind;
use enfilade_tools::what_if::{Assignment, Workbench};

use super::json::SetValue;
use crate::arguments::Sim;
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{progress, terminal};

/// Nobody reads a longer table, and each needs tables of its own in memory.
const MOST_COMBINATIONS: usize = 1000;

/// Tables, and the cells that were set to get them.
pub(super) struct Tuning {
    pub baked: Baked,
    pub set: Vec<SetCell>,
}

/// What a text came to in its cell.
pub(super) struct SetCell {
    /// As the command line names it.
    pub name: String,
    pub text: String,
    pub json: SetValue,
}

/// The first `--set` changes slowest.
pub(super) fn all(arguments: &Sim) -> Result<(Project, Vec<Tuning>)> {
    if arguments.set.is_empty() {
        let (project, baked) = load::project(&arguments.inputs.paths, load::options())?;
        return Ok((project, vec![Tuning { baked, set: Vec::new() }]));
    }
    let (project, workbench) = load::workbench(&arguments.inputs.paths)?;
    let mut assignments: Vec<Assignment> = Vec::new();
    let mut combinations = vec![Vec::new()];
    for text in &arguments.set {
        let refuse = |why: String| Failure::of_flag("set", text, &why);
        let assignment = workbench.assignment(text).map_err(refuse)?;
        if assignments.iter().any(|earlier| earlier.address == assignment.address) {
            return Err(refuse("that cell is set twice; list its values with commas".into()));
        }
        let count = assignment.texts.len();
        if combinations.len() * count > MOST_COMBINATIONS {
            return Err(refuse(format!("that makes over {MOST_COMBINATIONS} combinations")));
        }
        let extend = |start: Vec<usize>| (0..count).map(move |at| [&start[..], &[at]].concat());
        combinations = combinations.into_iter().flat_map(extend).collect();
        assignments.push(assignment);
    }

    let mut warnings = Vec::new();
    let tunings = progress::during(|bar| {
        bar.set_length(combinations.len() as u64);
        bar.set_message("baking");
        let each = combinations.iter().inspect(|_| bar.inc(1));
        each.map(|choice| tuning(&workbench, &assignments, choice, &mut warnings))
            .collect::<Result<_>>()
    })?;
    terminal::say(&String::from_iter(warnings));
    Ok((project, tunings))
}

fn tuning(
    workbench: &Workbench,
    assignments: &[Assignment],
    choice: &[usize],
    warnings: &mut Vec<String>,
) -> Result<Tuning> {
    let chosen = || assignments.iter().zip(choice).map(|(it, &at)| (it, it.texts[at].as_str()));
    let cells = Vec::from_iter(chosen().map(|(it, text)| (&it.address, text)));
    let Outcome { baked, diagnostics, .. } = workbench.bake(&cells);
    let Some(mut baked) = baked else {
        let typed = chosen().map(|(it, text)| format!("{}={}", it.name, words::shorten(text, 60)));
        let errors = diagnostics
            .iter()
            .filter(|it| it.severity == Severity::Error)
            .map(Diagnostic::sentence);
        let mut why =
            format!("with --set {}: {}", words::list(typed, "and"), words::list(errors, "and"));
        if assignments.iter().any(may_be_cut_at_a_decimal_comma) {
            why += "; a decimal comma goes in brackets, as in [0,2]";
        }
        return Err(Failure::Call(why));
    };
    for warning in diagnostics.iter().map(|it| format!("warning: {}\n", it.sentence())) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    let sources = baked.sources.take().unwrap_or_default();
    let set = assignments.iter().filter_map(|Assignment { name, address, .. }| {
        let value = address.value_in(&sources)?;
        let json = match (value.number, address.declared(&baked).kind) {
            (Some(number), Kind::Integer) => SetValue::Whole(number as i64),
            (Some(number), _) => SetValue::Number(number),
            (None, Kind::Number | Kind::Integer) => SetValue::Nothing,
            (None, Kind::Flag) => SetValue::Flag(&*value.text == "yes"),
            (None, _) => SetValue::Text(value.text.to_string()),
        };
        Some(SetCell { name: name.clone(), text: value.text.to_string(), json })
    });
    Ok(Tuning { set: set.collect(), baked })
}

fn may_be_cut_at_a_decimal_comma(assignment: &Assignment) -> bool {
    let is_digits = |text: &String| text.bytes().all(|byte| byte.is_ascii_digit());
    assignment.texts.len() > 1 && assignment.texts.iter().all(is_digits)
}
