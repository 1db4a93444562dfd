//! Two people edited one workbook: the edits that give ours their changes too, and what would be wrong
//! with the result.
//!
//! ```text
//! sides ─► sheets: paired, with a place in ours for every line and column ─► cells ─► draft ─► check
//! ```

mod cell;
mod check;
mod edit;
mod formulas;
mod names;
mod page;
mod places;
mod plan;
mod results;
mod sheets;
mod side;

use std::path::PathBuf;

use enfilade_bake::{Diagnostic, Input, Options};
use enfilade_sheet::is_editable;

pub use edit::{Edit, Merge};
pub use side::Sides;

use crate::progress::Progress;
use crate::write::Written;
use crate::write::draft::Draft;
use plan::Plan;
use sheets::Sheets;

/// Where each of the three versions is in an array.
const BASE: usize = 0;
const OURS: usize = 1;
const THEIRS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Ours,
    Theirs,
    /// Until someone decides, ours stays.
    Conflict,
}

impl Choice {
    fn among<T: PartialEq>([base, ours, theirs]: &[T; 3]) -> Self {
        if theirs == base || theirs == ours {
            Self::Ours
        } else if ours == base {
            Self::Theirs
        } else {
            Self::Conflict
        }
    }
}

/// A merge that has been tried in memory.
pub struct Planned {
    pub merge: Merge,
    /// Our files as they would be, or why they are to stay as they are.
    files: Result<Vec<Input>, String>,
    /// As they were read.
    ours: Vec<Input>,
    /// The file that holds our version, where that is not the one that it is named after.
    copy: Option<PathBuf>,
}

impl Sides {
    /// It fails with the problems of a version that cannot be read.
    pub fn plan(
        self,
        options: &Options,
        progress: Progress<'_>,
    ) -> Result<Planned, Vec<Diagnostic>> {
        let Self { sides, sheets: [base, our_sheets, theirs], are_parts, copy } = self;
        let ours = &sides[OURS];
        let options =
            Options { settings: ours.settings.clone(), progress: None, ..options.clone() };
        let mut plan = Plan::new(Draft::new(&ours.inputs, &options));
        plan.draft.sheets = our_sheets.as_deref().unwrap_or_default();
        let sheets = Sheets::new(&sides, [base, our_sheets.clone(), theirs], &mut plan.merge)?;
        let mut cells =
            Vec::from_iter(sheets.all.iter().flat_map(|sheet| plan.merge_sheet(sheet, &sheets)));
        plan.merge_names(&sheets);
        plan.keep_what_formulas_use(&sheets);

        plan.merge.checked = sides.iter().all(|side| !side.is_baked());
        let is_edited = |input: &&Input| plan.draft.edits.contains_key(&input.name);
        let unwritable =
            ours.inputs.iter().filter(is_edited).find(|input| !is_editable(&input.bytes));
        let unwritable = unwritable.map(|input| format!("{} is not xlsx, xlsm or CSV", input.name));
        // Only a file that is written has the merged formulas.
        cells.retain(|_| unwritable.is_none());
        let (mut merge, files) = match plan.merge.checked {
            true => plan.check(&sides, are_parts, &cells, progress),
            false => (plan.merge, Err("a baked file has no cells".into())),
        };
        merge.sort();
        let files = unwritable.map_or(files, Err);
        Ok(Planned { merge, files, ours: ours.inputs.clone(), copy })
    }
}

impl Planned {
    /// Changes our files. The inner error is why the merge cannot be written at all.
    pub fn write(&self) -> Result<Result<Vec<Written>, String>, String> {
        match &self.files {
            Ok(files) => Written::by_replacing(&self.ours, files, self.copy.as_deref()).map(Ok),
            Err(why) => Ok(Err(why.clone())),
        }
    }
}
