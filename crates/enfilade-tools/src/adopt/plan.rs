//! What each table is taken for: its name, its key, and a field for each column.

use enfilade_runtime::name;

use super::built_in::{self, Match};
use super::column::Column;
use super::fields;
use super::keys::{self, Candidate};
use super::layout::Layout;
use super::naming::{self, Names};
use super::references::Mentions;
use super::{guess, links};
use enfilade_bake::schema::{BuiltIn, INHERITS, Schema, Table};
use enfilade_sheet::Sheet;

pub(super) struct Plan<'a> {
    pub sheet: &'a Sheet,
    pub layout: Layout,
    pub columns: Vec<Column<'a>>,
    /// What the team calls it.
    pub title: String,
    /// One, or Archetypes and Weapons. New fields go to the first.
    pub tables: Vec<Table>,
    /// For each column, the field that the project already has for it.
    pub matches: Vec<Option<Match<'a>>>,
    /// The built-in table that it resembles, and the fields that it lacks to be one.
    pub short_of: Option<(BuiltIn, Vec<&'a str>)>,
    /// The columns that could name its rows, the chosen one first.
    pub keys: Vec<Candidate>,
    /// The columns that become the team's own fields.
    pub fields: Vec<fields::Drafted>,
}

pub(super) fn of<'a>(
    sheets: &'a [Sheet],
    layouts: Vec<Layout>,
    schema: &Schema<'a>,
) -> Vec<Plan<'a>> {
    let counts = Vec::from_iter(layouts.iter().map(|it| it.sheet));
    let plan = |layout: Layout| {
        let is_alone = counts.iter().filter(|&&it| it == layout.sheet).count() == 1;
        Plan::new(&sheets[layout.sheet], layout, is_alone, schema)
    };
    let mut plans = Vec::from_iter(layouts.into_iter().map(plan));
    disown_orphans(&mut plans, schema);

    // A table is declared by its fields, so one with nothing but names cannot be.
    plans.retain(|plan| {
        let is_field = |(at, it): (usize, &Column<'_>)| {
            it.is_usable() && plan.key() != Some(at) && !name::matches(&it.header, "inherits")
        };
        !plan.tables.is_empty() || plan.columns.iter().enumerate().any(is_field)
    });

    let mut names = Names::default();
    for table in plans.iter().flat_map(|plan| &plan.tables) {
        names.take(table.title());
    }
    for plan in plans.iter_mut().filter(|plan| plan.tables.is_empty()) {
        let table = Table::named(&names.table(&plan.title));
        // An earlier draft may have declared it.
        let declared = schema.tables.iter().find(|it| **it == table);
        plan.matches = match declared {
            Some(declared) => built_in::matches(declared, schema, &plan.columns),
            None => own_matches(&plan.columns),
        };
        plan.tables = vec![declared.cloned().unwrap_or(table)];
    }

    let mentions =
        Vec::from_iter(plans.iter().map(|it| Vec::from_iter(it.columns.iter().map(Mentions::of))));
    links::choose_keys(&mut plans, &mentions);
    let mut taken = fields::Taken::default();
    for at in 0..plans.len() {
        let guess = |column: usize| {
            links::guess(&plans, at, column, &mentions[at][column])
                .unwrap_or_else(|| guess::of(&plans[at].columns[column], plans[at].sheet))
        };
        plans[at].fields = fields::draft(&plans[at], &plans, guess, &mut taken);
    }
    plans
}

impl<'a> Plan<'a> {
    fn new(sheet: &'a Sheet, layout: Layout, is_alone: bool, schema: &Schema<'a>) -> Self {
        let columns = Column::all(sheet, &layout);
        let title = layout.title.clone().filter(|_| !is_alone).or_else(|| {
            // Of several tables with no titles, each is best known by what its rows are.
            let first = naming::words(&columns.first().filter(|_| !is_alone)?.header);
            first.into_iter().find(|word| !naming::heads_names(word))
        });
        let title = title.unwrap_or_else(|| naming::title_of(sheet));
        let keys = match &layout.found {
            Some((_, key)) => {
                let key = columns.iter().position(|it| Some(it.index) == *key);
                Vec::from_iter(key.map(|at| Candidate::of(&columns, at)))
            }
            None => keys::candidates(&columns, &title, layout.has_marks),
        };
        let (tables, matches, fields) = Default::default();
        let mut plan =
            Self { sheet, layout, columns, title, tables, matches, short_of: None, keys, fields };
        plan.try_built_in(schema, is_alone);
        plan
    }

    /// Gives it the built-in tables that it has all the required columns of.
    fn try_built_in(&mut self, schema: &Schema<'a>, is_alone: bool) {
        let try_as = |table: &Table| {
            let matches = built_in::matches(table, schema, &self.columns);
            let lacking = built_in::lacking_in(schema.fields(table), &matches);
            (table.clone(), matches, lacking)
        };
        let found = self.layout.found.as_ref().map(|(table, _)| table);
        let mut whole = Vec::new();
        for kind in [BuiltIn::Archetypes, BuiltIn::Weapons] {
            let (table, matches, lacking) = try_as(schema.built_in_table(kind));
            let may_be = found.is_none_or(|it| {
                is_alone && matches!(it.built_in, Some(BuiltIn::Archetypes | BuiltIn::Weapons))
            });
            if lacking.is_empty() && may_be && !self.keys.is_empty() {
                whole.push((table, matches));
            }
        }
        // The bake only warns of a sheet called Tikets.
        let misspelled = [BuiltIn::Tickets, BuiltIn::Attacks]
            .into_iter()
            .find(|it| it.is_misspelled_as(&self.title));
        let misspelled =
            misspelled.filter(|_| whole.is_empty()).map(|it| try_as(schema.built_in_table(it)));
        if let Some((table, matches, _)) = misspelled.filter(|it| it.2.is_empty()) {
            whole.push((table, matches));
        }
        if let Some(found) = found.filter(|&found| whole.iter().all(|it| it.0 != *found)) {
            let (table, matches, _) = try_as(found);
            whole = vec![(table, matches)];
        }
        self.matches =
            (0..self.columns.len()).map(|at| whole.iter().find_map(|it| it.1[at])).collect();
        self.tables = whole.into_iter().map(|(table, _)| table).collect();
        if self.tables.is_empty() {
            self.short_of = built_in::resembled(&self.title, &self.columns, schema);
        }
    }

    pub(super) fn key(&self) -> Option<usize> {
        self.keys.first().map(|key| key.column)
    }
}

/// Of our fields, a table of the team's own has only `inherits`.
fn own_matches<'a>(columns: &[Column<'_>]) -> Vec<Option<Match<'a>>> {
    let matched = |column: &Column<'_>| {
        let field = Some(INHERITS).filter(|it| name::matches(it.name, &column.header))?;
        Some(Match { field, is_guess: false })
    };
    columns.iter().map(matched).collect()
}

/// A built-in reference needs a built-in table. If the guns are the team's own, so is `Weapon`; and
/// without archetypes there are no encounters.
fn disown_orphans(plans: &mut [Plan<'_>], schema: &Schema<'_>) {
    let held = Vec::from_iter(
        plans.iter().flat_map(|plan| &plan.tables).filter_map(|table| table.built_in),
    );
    let is_orphan = |it: &mut Match<'_>| {
        let table = it
            .field
            .kind
            .refers_to()
            .filter(|_| !it.field.custom)
            .and_then(|id| schema.table_at(id).built_in);
        table.is_some_and(|table| table != BuiltIn::Tickets && !held.contains(&table))
    };
    for plan in plans {
        let orphans =
            Vec::from_iter(plan.matches.iter_mut().filter_map(|it| it.take_if(is_orphan)));
        if orphans.iter().any(|it| it.field.default.is_none()) {
            let lost = Layout { found: None, ..std::mem::take(&mut plan.layout) };
            (plan.layout, plan.tables) = (lost, Vec::new());
        }
    }
}
