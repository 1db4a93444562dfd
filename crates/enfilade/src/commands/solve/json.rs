//! A solution, or the nearest miss, as JSON.

use enfilade_bake::Baked;
use enfilade_tools::solve;
use enfilade_tools::what_if::Address;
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
    /// Whether `--write` has put them into their files.
    written: bool,
    /// Those that were solved for.
    encounters: Vec<Test<'a>>,
    /// Those that were not asked for, and would stop passing.
    spoiled: Vec<Test<'a>>,
    /// The bound that is furthest from holding.
    resists: Option<Resisting<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Change<'a> {
    /// Null for a constant, as `row` is.
    table: Option<&'a str>,
    row: Option<&'a str>,
    /// Of a constant, its defined name or its address.
    field: &'a str,
    /// Null if the row exists without having been typed.
    file: Option<&'a str>,
    sheet: Option<&'a str>,
    /// Null too if the sheet has no such column.
    cell: Option<String>,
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
    pub(super) fn new(solution: &'a solve::Solution, baked: &'a Baked, written: bool) -> Self {
        let name = |at: usize| baked.encounters[at].name.as_str();
        let test = |test: &solve::Test| Test {
            name: name(test.encounter),
            before: test.before.findings.iter().map(findings::json).collect(),
            after: test.after.findings.iter().map(findings::json).collect(),
        };
        Self {
            solved: solution.is_solved(),
            changes: solution.changes.iter().map(Change::new).collect(),
            written,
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
        let own = address.as_field();
        let (field, file, sheet) = match address {
            Address::Field(own) => {
                let (file, sheet) =
                    own.sheet.as_ref().map(|(file, sheet)| (&**file, &**sheet)).unzip();
                (&own.field, file, sheet)
            }
            Address::Constant(own) => {
                (&own.name, Some(&*own.spot.file), (!own.is_bare()).then_some(&*own.spot.sheet))
            }
        };
        Self {
            table: own.map(|own| own.table.title()),
            row: own.map(|own| &*own.row),
            field,
            file,
            sheet,
            cell: sheet.and(address.spot()).map(|spot| spot.position.to_string()),
            old: *old,
            new: *new,
            text: new_text,
        }
    }
}
