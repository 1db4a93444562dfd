//! A project's tables and fields, which are known even while its rows have mistakes.

use enfilade_runtime::tables::Field;

use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::pipeline::{self, Options};
use crate::read::Input;
use crate::schema::{Declaration, Schema, Table, in_force};
use crate::settings::Settings;

/// What a project declares. The default has only what is built in.
#[derive(Debug, Default)]
pub struct Declared(Vec<Declaration>);

impl Declared {
    /// Fails only if a file cannot be read, or the Fields table has errors.
    pub fn of(inputs: &[Input], settings: &Settings) -> Result<Self, Vec<Diagnostic>> {
        let (options, mut report) =
            (Options { settings: settings.clone(), ..Options::default() }, Report::default());
        let mut sheets = pipeline::read_sheets(inputs, &options, &mut report);
        let declared = pipeline::take_declarations(&mut sheets, settings, &mut report);
        declared.filter(|_| !report.has_errors()).map(Self).ok_or_else(|| {
            let (problems, _) = report.finish(&[]);
            problems.into_iter().filter(|it| it.severity == Severity::Error).collect()
        })
    }

    /// Every table, in the order of their positions.
    pub fn tables(&self) -> Vec<Table> {
        Schema::with(&self.0).tables
    }

    /// The fields that a header of one of [`Self::tables`] can mean.
    pub fn fields(&self, table: &Table) -> Vec<Field<'_>> {
        in_force(Schema::with(&self.0).fields(table)).map(|(_, &field)| field).collect()
    }
}
