//! The columns of a starter sheet, as its CSV file gives them.
//!
//! A wide sheet is written as several blocks, with blank lines between. The first names every row,
//! and the others only those that they add to. A block headed `# Title` is folded away.

pub(super) struct Column<'a> {
    pub header: &'a str,
    /// One for each row.
    pub cells: Vec<&'a str>,
    pub is_folded: bool,
}

impl Column<'_> {
    /// It holds nothing, and names the folded columns after it. The `#` keeps it out of the bake.
    pub(super) fn is_divider(&self) -> bool {
        self.header.starts_with('#')
    }
}

pub(super) fn parse(csv: &str) -> Vec<Column<'_>> {
    let lines =
        Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(';').map(str::trim))));
    let mut columns: Vec<Column<'_>> = Vec::new();
    for block in lines.split(|line| line == &[""]) {
        let Some((headers, rows)) = block.split_first() else { continue };
        if columns.is_empty() {
            let cells = rows.iter().map(|row| row[0]).collect();
            columns.push(Column { header: headers[0], cells, is_folded: false });
        }
        let names = columns[0].cells.clone();
        let title = Column { header: headers[0], cells: vec![""; names.len()], is_folded: false };
        let is_folded = title.is_divider();
        columns.extend(is_folded.then_some(title));
        for (at, &header) in headers.iter().enumerate().skip(1) {
            let cell = |name| rows.iter().find(|row| row[0] == name).map_or("", |row| row[at]);
            columns.push(Column {
                header,
                cells: names.iter().copied().map(cell).collect(),
                is_folded,
            });
        }
    }
    columns
}

/// The same as one block, which can be baked.
pub(super) fn join(columns: &[Column<'_>]) -> String {
    let headers = Vec::from_iter(columns.iter().map(|column| column.header));
    let rows = (0..columns[0].cells.len())
        .map(|row| Vec::from_iter(columns.iter().map(|column| column.cells[row])));
    [headers].into_iter().chain(rows).map(|line| line.join(";") + "\n").collect()
}
