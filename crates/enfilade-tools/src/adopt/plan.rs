//! What each table is taken for: its name, its key, and a field for each column.

use super::built_in::{self, FieldMatch};
use super::column::DataColumn;
use super::guess::{self, Guess, Surroundings};
use super::head::is_of_types;
use super::keys::{self, KeyCandidate};
use super::layout::TableLayout;
use super::{HasFile, amounts, naming, records, totals};
use enfilade_bake::find::{Header, is_type_word};
use enfilade_bake::schema::{BuiltIn, FieldType, ItemType, Schema, Table};
use enfilade_sheet::{Sheet, is_off};

pub(super) struct TablePlan<'a> {
    pub sheet: &'a Sheet,
    pub layout: TableLayout,
    pub columns: Vec<DataColumn<'a>>,
    pub around: Surroundings<'a>,
    /// What the team calls it.
    pub title: String,
    /// One, or Archetypes and Weapons. New fields go to the first.
    pub tables: Vec<Table>,
    /// For each column, the field that the project already has for it.
    pub matches: Vec<Option<FieldMatch<'a>>>,
    /// The built-in table that it resembles, and the fields that it lacks to be one.
    pub resembles: Option<(BuiltIn, Vec<&'a str>)>,
    /// The columns that could name its rows, the chosen one first.
    pub keys: Vec<KeyCandidate>,
    /// The columns that become the team's own fields.
    pub fields: Vec<DraftedField>,
}

/// A field of the team's own, to be declared for a column.
pub(super) struct DraftedField {
    /// Its position among the table's columns.
    pub column: usize,
    pub name: String,
    pub guess: Guess,
    /// The header would not be read as this field unless the settings said so.
    pub needs_renaming: bool,
    /// This is the first column to declare the field. The same table may have others, on other
    /// sheets.
    pub is_new: bool,
}

impl<'a> TablePlan<'a> {
    pub(super) fn new(
        sheet: &'a Sheet,
        mut layout: TableLayout,
        is_alone: bool,
        schema: &Schema<'a>,
        has_file: HasFile<'a>,
    ) -> Self {
        totals::leave_out(&sheet.grid, &mut layout);
        let mut columns = DataColumn::all(sheet, &layout);
        let notation = amounts::notation(sheet, &columns);
        let around = Surroundings { notation, file: &sheet.file, has_file };
        let title = layout.title.clone().filter(|_| !is_alone).or_else(|| {
            // Of several tables with no titles, each is best known by what its rows are.
            let first = naming::words(&columns.first().filter(|_| !is_alone)?.header);
            first.into_iter().find(|word| !naming::heads_names(word))
        });
        let title = title.unwrap_or_else(|| naming::title_of(sheet));
        let mut keys = match &layout.found {
            Some((_, key)) => {
                let key = columns.iter().position(|column| Some(column.index) == *key);
                Vec::from_iter(key.map(|at| KeyCandidate::of(&columns, at)))
            }
            None if layout.is_constants => Vec::new(),
            None => keys::candidates(&columns, &title, layout.has_marks),
        };
        if keys.iter().all(|key| key.is_flawed)
            && let Some(first) = columns.iter().position(DataColumn::is_usable)
            && let key = KeyCandidate::of(&columns, first)
            && key.names.len() == columns[first].cells.len()
            && let Some(continued) = records::continued(sheet, &layout, (&columns, first), around)
        {
            layout.continued = continued;
            (columns, keys) = (DataColumn::all(sheet, &layout), vec![key]);
        }
        let (tables, matches, resembles, fields) = Default::default();
        let mut plan = Self {
            sheet,
            layout,
            columns,
            around,
            title,
            tables,
            matches,
            resembles,
            keys,
            fields,
        };
        plan.try_built_in(schema, is_alone);
        plan
    }

    /// Makes it each built-in table for which it has all the required columns.
    fn try_built_in(&mut self, schema: &Schema<'a>, is_alone: bool) {
        let try_as = |table: &Table| {
            let matches = built_in::matches(table, schema, &self.columns);
            let lacking = built_in::lacking_in(schema.fields(table), &matches);
            (table.clone(), matches, lacking)
        };
        let found = self.layout.found.as_ref().map(|(table, _)| table);
        let mut complete = Vec::new();
        for kind in [BuiltIn::Archetypes, BuiltIn::Weapons] {
            let (table, matches, lacking) = try_as(schema.built_in_table(kind));
            let may_be = found.is_none_or(|table| {
                is_alone && matches!(table.built_in, Some(BuiltIn::Archetypes | BuiltIn::Weapons))
            });
            if lacking.is_empty() && may_be && !self.keys.is_empty() {
                complete.push((table, matches));
            }
        }
        // The bake would skip a sheet called Tikets with a warning, so the draft gives it its
        // table.
        let misspelled = [BuiltIn::Tickets, BuiltIn::Attacks]
            .into_iter()
            .find(|kind| kind.is_misspelled_as(&self.title));
        let misspelled = misspelled
            .filter(|_| complete.is_empty())
            .map(|kind| try_as(schema.built_in_table(kind)));
        if let Some((table, matches, _)) = misspelled.filter(|(_, _, lacking)| lacking.is_empty()) {
            complete.push((table, matches));
        }
        if let Some(found) = found.filter(|&found| complete.iter().all(|(table, _)| table != found))
        {
            let (table, matches, _) = try_as(found);
            complete = vec![(table, matches)];
        }
        self.matches = (0..self.columns.len())
            .map(|at| complete.iter().find_map(|(_, matches)| matches[at]))
            .collect();
        self.tables = complete.into_iter().map(|(table, _)| table).collect();
        if self.tables.is_empty() {
            self.resembles = built_in::resembled(&self.title, &self.columns, schema);
        }
    }

    /// Whether it is the built-in Modifiers, whose scales need no declaring.
    pub(super) fn is_of_modifiers(&self) -> bool {
        self.tables[0].built_in == Some(BuiltIn::Modifiers)
    }

    /// Whether a column could be declared as a field.
    pub(super) fn can_declare(&self, at: usize) -> bool {
        let column = &self.columns[at];
        column.is_usable()
            && self.key() != Some(at)
            && (!column.is_spread && !column.has_times()
                || guess::of(column, self.around).is_some())
    }

    /// The plans of one sheet, of all that are in the order of their sheets.
    pub(super) fn on<'p>(sheet: &Sheet, plans: &'p [Self]) -> Vec<&'p Self> {
        let first = plans.partition_point(|plan| plan.sheet.number < sheet.number);
        plans[first..].iter().take_while(|plan| plan.sheet.number == sheet.number).collect()
    }

    pub(super) fn key(&self) -> Option<usize> {
        self.keys.first().map(|key| key.column)
    }

    /// The one or two columns that name its rows, if any do.
    pub(super) fn key_columns(&self) -> impl Iterator<Item = usize> {
        self.keys.first().into_iter().flat_map(|key| [key.column].into_iter().chain(key.second))
    }

    /// The first cell of each line about the columns that the bake would take for a row. It knows
    /// such a line by a `#`, by words where numbers should be, or by the usual names of types.
    pub(super) fn descriptions_like_data(&self) -> Vec<String> {
        let is_numeric = |field: &DraftedField| {
            matches!(field.guess.kind, FieldType::One(ItemType::Number | ItemType::Integer))
        };
        let first_cell = |&line: &u32| {
            let cell = |&column: &u32| self.sheet.grid.get((line, column).into());
            let cells = Vec::from_iter(self.layout.columns.iter().filter_map(cell));
            let first = cells.first()?.shown();
            let is_known = is_off(&first) || is_type_word(&first) && is_of_types(&cells);
            (!is_known).then(|| first.into_owned())
        };
        let lines = self.layout.about.iter().filter(|_| !self.fields.iter().any(is_numeric));
        lines.filter_map(first_cell).collect()
    }

    /// The bake would take a first column that is no field for the names, so a table of numbered
    /// rows starts at its first field.
    pub(super) fn start_at_first_field(&mut self) {
        let stays = |at: usize| {
            let header = Header::new(&self.columns[at].header);
            header.is_off()
                || self.matches[at].is_some()
                || self.fields.iter().any(|field| field.column == at)
        };
        if self.keys.is_empty()
            && let Some(first) = (0..self.columns.len()).find(|&at| stays(at))
        {
            self.layout.columns.retain(|&column| column >= self.columns[first].index);
        }
    }
}
