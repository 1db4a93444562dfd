//! Remarks under a table. Each is said once, with the rows that it is about.

use enfilade_bake::words;
use enfilade_sim::Restraint;

#[derive(Default)]
pub(crate) struct Notes(Vec<(&'static str, Vec<String>)>);

impl Notes {
    pub(crate) fn add(&mut self, row: &str, note: &'static str) {
        match self.0.iter_mut().find(|(known, _)| *known == note) {
            Some((_, rows)) if rows.iter().any(|known| known == row) => {}
            Some((_, rows)) => rows.push(row.into()),
            None => self.0.push((note, vec![row.into()])),
        }
    }

    /// What decides a fight's figures besides the enemies' aim.
    pub(crate) fn add_caveats(&mut self, fight: &str, restraint: Restraint, undecided: f64) {
        if undecided > 0.0 {
            self.add(fight, "some fights never end, and those do not count as survived");
        }
        if restraint.mercy.is_some() {
            self.add(fight, "mercy makes many shots miss on purpose");
        }
        if restraint.warning_shots.is_some() {
            self.add(fight, "many shots are warning shots, which miss on purpose");
        }
    }

    pub(crate) fn sentences(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(note, rows)| format!("Note on {}: {note}.", words::list(rows, "and")))
    }

    /// A line for each note.
    pub(crate) fn plain(&self) -> String {
        self.sentences().map(|sentence| words::printable(&sentence) + "\n").collect()
    }
}
