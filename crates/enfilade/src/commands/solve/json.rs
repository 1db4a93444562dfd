//! A solution, or the nearest miss, as JSON.

use enfilade_bake::Baked;
use enfilade_tools::solve;
use schemars::JsonSchema;
use serde::Serialize;

use crate::output::findings::{self, TestedBound};

/// What `solve --format json` prints.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Solution<'a> {
    /// If false, the rest describes the nearest miss.
    solved: bool,
    /// The cells to retype.
    changes: Vec<Change<'a>>,
    /// Those that were solved for.
    encounters: Vec<Test<'a>>,
    /// Those that were not asked for, and would stop passing.
    spoiled: Vec<Test<'a>>,
    /// The bound that is furthest from holding.
    resists: Option<Resisting<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Change<'a> {
    table: &'a str,
    row: &'a str,
    field: &'a str,
    /// Null if the row exists without having been typed.
    file: Option<&'a str>,
    sheet: Option<&'a str>,
    /// Null too if the sheet has no such column.
    cell: Option<&'a str>,
    /// The present value in the field's unit, if it is a number.
    old: Option<f64>,
    /// In the field's unit.
    new: f64,
    /// What to type.
    text: &'a str,
}

/// One encounter's bounds, without the changes and with them.
#[derive(Serialize, JsonSchema)]
struct Test<'a> {
    name: &'a str,
    before: Vec<TestedBound>,
    after: Vec<TestedBound>,
}

#[derive(Serialize, JsonSchema)]
struct Resisting<'a> {
    encounter: &'a str,
    #[serde(flatten)]
    bound: TestedBound,
}

impl<'a> Solution<'a> {
    pub(super) fn new(solution: &'a solve::Solution, baked: &'a Baked) -> Self {
        let name = |at: usize| baked.encounters[at].name.as_str();
        let test = |test: &solve::Test| Test {
            name: name(test.encounter),
            before: test.before.findings.iter().map(findings::json).collect(),
            after: test.after.findings.iter().map(findings::json).collect(),
        };
        Self {
            solved: solution.is_solved(),
            changes: solution.changes.iter().map(Change::new).collect(),
            encounters: solution.tests.iter().map(test).collect(),
            spoiled: solution.spoiled.iter().map(test).collect(),
            resists: solution.resisting().map(|(at, finding)| Resisting {
                encounter: name(at),
                bound: findings::json(finding),
            }),
        }
    }
}

impl<'a> Change<'a> {
    fn new(solve::Change { address, old, new, new_text, .. }: &'a solve::Change) -> Self {
        let (file, sheet) = address.sheet.as_ref().map(|(file, sheet)| (&**file, &**sheet)).unzip();
        Self {
            table: address.table.title(),
            row: &address.row,
            field: &address.field,
            file,
            sheet,
            cell: address.cell.as_deref(),
            old: *old,
            new: *new,
            text: new_text,
        }
    }
}
