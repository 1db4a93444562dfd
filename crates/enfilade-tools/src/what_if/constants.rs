//! The cells that formulas use: finding them by name or address, and what may be typed there.

use enfilade_bake::diagnostic::suggest::closest;
use enfilade_bake::diagnostic::words::{self, quote};
use enfilade_bake::quantity::{Notation, number};
use enfilade_bake::schema::Table;
use enfilade_bake::sources::{Source, Sourced};
use enfilade_runtime::tables::Kind;
use enfilade_sheet::{Cell, Look, Position, Spot, Stored, as_flag, whole_sheet};

use super::{Address, Constant, FieldAddress, OpenProject};

impl OpenProject {
    /// The cells that `elite_mult` or `Constants!B4` names, each in any file or after `[FILE]`.
    pub(super) fn cells_called(&self, text: &str) -> Vec<Address> {
        let in_file = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let (file, text) = in_file.map_or((None, text), |(file, text)| (Some(file), text));
        let (sheet, cell) = text.rsplit_once('!').map_or((None, text), |(a, b)| (Some(a), b));
        let sheet = sheet.map(|it| it.trim_matches('\'').replace("''", "'").to_lowercase());
        let mut spots = Vec::new();
        if let Some((wanted, position)) = sheet.as_ref().zip(Position::parse(cell)) {
            let own =
                self.sheets.iter().filter(|it| whole_sheet(&it.name).to_lowercase() == *wanted);
            spots.extend(own.map(|it| Spot::new(&it.file, &it.name, position)));
            let books = self.sources.workbooks.iter();
            // A sheet of constants is switched off as a rule, and its mark may be left out.
            let spellings = ["", "#", "# "].map(|mark| format!("{mark}{wanted}"));
            spots.extend(books.filter_map(|(file, it)| {
                let cell = spellings.iter().find_map(|sheet| it.book.cell(sheet, position))?;
                Some(it.book.spot(file, cell))
            }));
        }
        for (file, calculation) in &self.sources.workbooks {
            let book = &calculation.book;
            let is_meant = |&at: &usize| {
                let own = &book.names[at];
                own.name.to_lowercase() == cell.to_lowercase()
                    && (sheet.is_none() || own.sheet.as_deref().map(str::to_lowercase) == sheet)
            };
            let cells =
                (0..book.names.len()).filter(is_meant).filter_map(|at| book.cell_of_name(at));
            spots.extend(cells.map(|cell| book.spot(file, cell)));
        }
        spots.retain(|spot| file.is_none_or(|file| spot.file.ends_with(file)));
        spots.sort();
        spots.dedup();
        spots.into_iter().filter_map(|spot| self.address_at(spot)).collect()
    }

    /// The error for a text that is meant as a constant, unless it may be meant as a field.
    pub(super) fn unknown_constant(&self, text: &str) -> Option<String> {
        let books = self.sources.workbooks.values().map(|it| &it.book);
        let names = books.flat_map(|book| {
            (0..book.names.len()).map(move |at| (&*book.names[at].name, book.cell_of_name(at)))
        });
        let names = Vec::from_iter(names);
        if text.contains('!') {
            return Some(format!(
                "{} is no cell of a table, and no filled cell that a formula could use",
                quote(text)
            ));
        }
        if names.iter().any(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Some(format!(
                "{text} does not stand for one filled cell; name one, as in Constants!B4"
            ));
        }
        let near =
            closest(text, names.iter().filter(|(_, cell)| cell.is_some()).map(|&(name, _)| name))?;
        Some(format!("there is no defined name {}; did you mean {near}?", quote(text)))
    }

    /// The field that a cell is read as, or else the constant that it is.
    fn address_at(&self, spot: Spot) -> Option<Address> {
        if let Some((table, row, value)) = self.sources.read_at(&spot) {
            return self.cell_of((table, row), &value.field);
        }
        let (calculation, cell) = self.sources.cell_at(&spot)?;
        let book = &calculation.book;
        let grid = book.grid_of(cell);
        let look = look_of_number(grid.get(spot.position)?);
        let name = book.name_of(cell).map_or_else(|| book.address(cell), |it| it.name.clone());
        let label = grid.text_left_of(spot.position);
        let saved = sourced(&name, &calculation.value(cell), look);
        Some(Address::Constant(Constant {
            name,
            label: label.unwrap_or_default().into(),
            spot,
            saved,
        }))
    }

    pub(super) fn look_of(&self, constant: &Constant) -> &Look {
        let cell = self.sources.cell_at(&constant.spot);
        let cell =
            cell.and_then(|(calculation, cell)| calculation.book.grid_of(cell).get(cell.position));
        cell.map_or(Look::plain(), look_of_number)
    }

    /// What a constant stores when a text is typed there. A plain number takes the unit of its format.
    pub(crate) fn constant_value(
        &self,
        constant: &Constant,
        text: &str,
    ) -> Result<(Stored, Sourced), String> {
        let look = self.look_of(constant);
        let old =
            self.sources.cell_at(&constant.spot).map(|(calculation, cell)| calculation.value(cell));
        let stored = match (old, number::parse(text, Notation::Workbook)) {
            _ if text.is_empty() => Stored::Blank,
            (Some(Stored::Flag(_)), _) => Stored::Flag(
                as_flag(text).ok_or_else(|| format!("{} takes yes or no", constant.name))?,
            ),
            (Some(Stored::Text(_)), _) => Stored::Text(text.into()),
            (_, Ok((number, unit))) if unit == "%" && look.unit().is_none() => {
                Stored::Number(number::as_decimal(number / 100.0))
            }
            (_, Ok((number, unit))) if unit.is_empty() && look.unit().is_none() => {
                Stored::Number(number)
            }
            (_, Ok((number, unit))) if unit.is_empty() || look.unit() == Some(&unit) => {
                Stored::Number(number::as_decimal(number / look.scaled(1.0)))
            }
            _ => {
                let example = &constant.saved.text;
                return Err(format!(
                    "{} takes a number as its cell shows it, such as {example}, and not {}",
                    constant.name,
                    quote(text)
                ));
            }
        };
        let value = sourced(&constant.name, &stored, look);
        Ok((stored, value))
    }

    /// The typed numbers that feed the formulas of some rows, or of those that they inherit from.
    pub fn numbers_feeding(&self, rows: &[(Table, &str)]) -> Vec<Address> {
        let rows =
            rows.iter().filter_map(|(table, name)| Some((table, self.sources.row(table, name)?)));
        let spots = rows.flat_map(|(table, row)| {
            row.values().filter_map(move |value| self.sources.origin(table, row, value))
        });
        self.numeric_feeders(&Vec::from_iter(spots))
    }

    /// The same for one field.
    pub fn numbers_feeding_field(&self, address: &FieldAddress) -> Vec<Address> {
        let origin = address
            .row_in(&self.sources)
            .and_then(|row| self.sources.origin(&address.table, row, row.value(&address.field)?));
        self.numeric_feeders(origin.as_slice())
    }

    fn numeric_feeders(&self, spots: &[Spot]) -> Vec<Address> {
        let mut feeders = self.feeders(spots);
        feeders.retain(|address| {
            address.value_in(&self.sources).is_some_and(|it| it.number.is_some())
        });
        feeders
    }

    fn feeders(&self, spots: &[Spot]) -> Vec<Address> {
        let mut feeders = Vec::new();
        for (file, calculation) in &self.sources.workbooks {
            let book = &calculation.book;
            let in_file = spots.iter().filter(|spot| spot.file == *file);
            let cells = Vec::from_iter(in_file.filter_map(|spot| book.cell_at(spot)));
            for cell in book.feeders(&cells) {
                feeders.extend(self.address_at(book.spot(file, cell)));
            }
        }
        feeders
    }

    /// If its cell has a formula, a sentence that says so and names the cells which feed it.
    pub fn formula_in(&self, address: &Address) -> Option<String> {
        let spot = address.spot()?;
        let (calculation, cell) = self.sources.cell_at(&spot)?;
        let formula = words::shorten(&calculation.book.formula(cell)?.shown(spot.position), 80);
        let mut feeders = self.feeders(&[spot]);
        // Of a lookup's many cells, the numbers are what a designer would tune.
        feeders.sort_by_key(|it| {
            it.value_in(&self.sources).is_none_or(|value| value.number.is_none())
        });
        let named = feeders.iter().map(|feeder| {
            match feeder.spot().filter(|spot| !spot.sheet.is_empty()) {
                Some(Spot { sheet, position, .. }) if !feeder.to_string().contains('!') => {
                    format!("{feeder} ({sheet}!{position})")
                }
                _ => feeder.to_string(),
            }
        });
        let fed = match feeders.is_empty() {
            true => "no cell".into(),
            false => words::list(named, "and"),
        };
        Some(format!("{address} is the formula {formula}, which is fed by {fed}"))
    }

    /// Whether adding a fraction to a constant would leave one in a field of whole numbers.
    pub(super) fn feeds_whole_numbers(&self, constant: &Constant) -> bool {
        let Some((calculation, cell)) = self.sources.cell_at(&constant.spot) else { return false };
        let Some(number) = constant.saved.number.filter(|number| number.fract() == 0.0) else {
            return false;
        };
        let results = calculation.what_if(&[(cell, Stored::Number(number + 0.37))]).0;
        results.into_iter().any(|(cell, result)| {
            matches!(result, Ok(Stored::Number(number)) if number.fract() != 0.0)
                && self
                    .address_at(calculation.book.spot(&constant.spot.file, cell))
                    .is_some_and(|it| it.declared(&self.present).kind == Kind::INTEGER)
        })
    }
}

fn look_of_number(cell: Cell<'_>) -> &Look {
    if cell.seconds().is_some() { Look::of_duration() } else { cell.look }
}

fn sourced(name: &str, value: &Stored, look: &Look) -> Sourced {
    let number = if let Stored::Number(number) = value { Some(*number) } else { None };
    let text = number.map_or_else(|| value.to_string(), |number| look.show(number));
    Sourced {
        field: name.into(),
        source: Source::Own(text.as_str().into()),
        text: text.into(),
        number,
        literal: None,
        cell: None,
    }
}
