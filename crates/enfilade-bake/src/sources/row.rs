//! One row, whose values are put into words as they are asked for.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use enfilade_runtime::name;
use enfilade_sheet::{Grid, Position, Spot, is_dash};

use super::column::{KeptColumn, KeptSource};
use super::{Source, Sourced, exact};
use crate::quantity::{Notation, number};

/// One row, with a value for its name, its parent, and each of its fields.
pub struct Row {
    /// Its name.
    pub name: Arc<str>,
    /// Its number in its table, in reading order.
    pub order: usize,
    /// It is not baked.
    pub is_template: bool,
    /// No cell holds its name, which is its place in its table.
    pub is_numbered: bool,
    /// The row that fills its blanks: the one that it inherits from, or `_default`.
    pub parent: Option<Arc<str>>,
    /// Its block, and its line there.
    pub(super) home: Option<(Arc<Home>, u32)>,
    columns: Arc<Columns>,
    /// The values that have been asked for.
    spelled: OnceLock<Box<[OnceLock<Box<Sourced>>]>>,
}

/// What the rows of a table share.
pub(super) struct Columns {
    /// `name`, `inherits` if the table has that, then the fields.
    all: Vec<KeptColumn>,
    by_name: HashMap<Arc<str>, usize>,
    row_names: Vec<Arc<str>>,
}

/// What the rows under one header share.
pub(super) struct Home {
    pub file: String,
    pub sheet: String,
    /// An empty grid that lies as the sheet does, to give addresses.
    pub axes: Grid,
    /// For each of the table's columns, the sheet's.
    pub columns: Vec<Option<HomeColumn>>,
    /// The reverse. The first column of numbered rows is its field's, and not their names'.
    pub by_index: BTreeMap<u32, usize>,
}

pub(super) struct HomeColumn {
    pub index: u32,
    /// The unit of its bare numbers, unless that is the field's.
    pub unit: Option<String>,
}

/// One value of a row, which can be compared without being spelled.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// Whose it is.
    pub row: &'a Row,
    pub(super) at: usize,
}

impl Columns {
    pub(super) fn new(mut all: Vec<KeptColumn>, row_names: Vec<Arc<str>>) -> Arc<Self> {
        all.iter_mut().for_each(KeptColumn::shrink);
        let by_name = all.iter().map(|column| column.name.clone()).zip(0..).collect();
        Arc::new(Self { all, by_name, row_names })
    }

    /// A row with no parent and no place.
    pub(super) fn row(self: &Arc<Self>, order: usize) -> Row {
        Row {
            name: self.row_names[order].clone(),
            order,
            is_template: false,
            is_numbered: false,
            parent: None,
            home: None,
            columns: self.clone(),
            spelled: OnceLock::new(),
        }
    }
}

impl Row {
    /// `name`, `inherits` if its table has that, then the fields.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot<'_>> + DoubleEndedIterator + Clone {
        (0..self.columns.all.len()).map(|at| Slot { row: self, at })
    }

    /// The values of its [slots](Self::slots).
    pub fn values(&self) -> impl Iterator<Item = &Sourced> + Clone {
        self.slots().map(Slot::value)
    }

    /// The value of a field, `name` or `inherits`.
    pub fn value(&self, field: &str) -> Option<&Sourced> {
        // As a rule it is spelled the same, which is far quicker to see.
        let same = self.columns.by_name.get(field).map(|&at| Slot { row: self, at });
        let slot = same.or_else(|| self.slots().rfind(|slot| name::matches(slot.field(), field)));
        slot.map(Slot::value)
    }

    /// Whether another version of it is sure to have the same fields and values.
    pub fn is_same(&self, other: &Self) -> bool {
        self.slots().len() == other.slots().len()
            && self.slots().zip(other.slots()).all(|(own, other)| own.is_same(other))
    }

    /// Its file and sheet, and its line there: `row 4`. A baked file knows none of them.
    pub fn place(&self) -> Option<(&str, &str, String)> {
        let (home, line) = self.home.as_ref()?;
        Some((&home.file, &home.sheet, home.axes.line_name(*line)))
    }

    /// Whether it runs down a column of its sheet.
    pub fn is_column(&self) -> bool {
        self.home.as_ref().is_some_and(|(home, _)| home.axes.is_flipped())
    }

    /// Its own cell for one of its values, blank or not.
    pub fn spot(&self, value: &Sourced) -> Option<Spot> {
        let (home, _) = self.home.as_ref()?;
        Some(Spot::new(&home.file, &home.sheet, Position::parse(value.cell.as_ref()?)?))
    }
}

impl<'a> Slot<'a> {
    /// The field's name.
    pub fn field(self) -> &'a str {
        &self.column().name
    }

    /// Whether the row has a value of its own here.
    pub fn is_own(self) -> bool {
        self.column().origin(self.row.order) == KeptSource::Own
    }

    /// The row's own cell for it, blank or not, if its sheet has that column.
    pub fn position(self) -> Option<Position> {
        let (home, line) = self.row.home.as_ref()?;
        Some(home.axes.place(Position { line: *line, column: self.home_column()?.index }))
    }

    /// Whether two are sure to have the same field and text, and to be both their rows' own or neither.
    pub fn is_same(self, other: Slot<'_>) -> bool {
        self.column().is_same(self.row.order, other.column(), other.row.order)
            && self.is_own() == other.is_own()
            && self.field() == other.field()
    }

    /// The value in words, with its origin.
    pub fn value(self) -> &'a Sourced {
        let all =
            self.row.spelled.get_or_init(|| self.row.slots().map(|_| OnceLock::new()).collect());
        all[self.at].get_or_init(|| Box::new(self.spell()))
    }

    fn column(self) -> &'a KeptColumn {
        &self.row.columns.all[self.at]
    }

    fn home_column(self) -> Option<&'a HomeColumn> {
        self.row.home.as_ref()?.0.columns[self.at].as_ref()
    }

    fn spell(self) -> Sourced {
        let (column, row) = (self.column(), self.row.order);
        let (text, number) = (column.text(row), column.number(row));
        let source = match column.origin(row) {
            KeptSource::Default => Source::Default,
            KeptSource::Own => Source::Own(self.typed().map_or_else(|| text.clone(), Arc::from)),
            KeptSource::Ancestor(from) => {
                Source::Ancestor(self.row.columns.row_names[from as usize].clone())
            }
            KeptSource::Setting(line) => Source::Setting(line as usize),
        };
        let literal = match (&source, number) {
            (Source::Own(_), Some(number)) => Some(exact(number, &column.field()).into()),
            (Source::Own(_), None) if text.is_empty() => Some("\"\"".into()),
            (Source::Own(_), None) => Some(text.clone()),
            // It is as good as blank only while there is nothing to inherit.
            _ => column.cell(row).and_then(|it| it.text()).is_some_and(is_dash).then(|| "-".into()),
        };
        let cell = self.position().map(|position| position.to_string().into());
        Sourced { field: column.name.clone(), text, number, source, literal, cell }
    }

    /// A number as the designer sees it, with the unit of its header if it has none of its own.
    fn typed(self) -> Option<String> {
        let shown = self.column().cell(self.row.order)?.shown();
        let (_, rest) = number::parse(&shown, Notation::DecimalPoint).ok()?;
        if !rest.is_empty() {
            return Some(shown.to_string());
        }
        let unit = self.home_column()?.unit.as_ref()?;
        Some(format!("{shown}{}{unit}", if unit == "%" { "" } else { " " }))
    }
}
