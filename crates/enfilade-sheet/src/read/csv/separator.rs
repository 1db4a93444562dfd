//! What parts a file's cells, going by where each candidate stands and never by what cells say.
//!
//! A list or a decimal comma can be as regular as the separator, but it starts under the header.
//! So of the candidates that run through the table, the one that starts highest wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::quotes::quoted_length;
use crate::read::Refusal;

const CANDIDATES: [u8; 4] = *b",;\t|";

/// How much of a file is looked at.
const MOST_LINES: usize = 1000;
const MOST_BYTES: usize = 1 << 20;

/// Excel's own first line, `sep=;`, which it does not count as a row, and the text after it.
pub(super) fn declared(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    match first.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, padding @ ..]
            if separator.is_ascii() && padding.iter().all(|byte| byte == separator) =>
        {
            Some((*separator, rest))
        }
        _ => None,
    }
}

pub(super) fn of_structure(text: &str, extension: &str) -> Result<u8, Refusal> {
    let is_tsv = extension.eq_ignore_ascii_case("tsv");
    let expected = if is_tsv { b'\t' } else { b',' };
    let all_lines = count_by_line(&text.as_bytes()[..text.len().min(MOST_BYTES)]);
    let lines = Vec::from_iter(all_lines.iter().filter(|counts| **counts != NONE));
    let mut candidates =
        Vec::from_iter((0..CANDIDATES.len()).map(|index| Candidate::new(index, &lines)));
    candidates.retain(|candidate| candidate.lines() > 0);
    let Some(busiest) = candidates.iter().max_by_key(|candidate| candidate.weight()) else {
        return Ok(expected);
    };

    let has_tabs = candidates.iter().any(|candidate| candidate.separator == b'\t');
    let is_occasional = 2 * busiest.lines() < all_lines.len() && busiest.usual() < 3;
    let is_one_column = all_lines[0] == NONE && (is_tsv || is_occasional);
    if is_tsv && has_tabs || is_one_column {
        return Ok(expected);
    }

    let mut best = Vec::from_iter(candidates.iter().filter(|other| other.runs_beside(busiest)));
    let best_rank = best.iter().map(|candidate| candidate.rank()).max();
    best.retain(|candidate| Some(candidate.rank()) == best_rank);
    if best.len() > 1 && extension.eq_ignore_ascii_case("csv") {
        best.retain(|candidate| candidate.separator != b'|');
    }
    match best[..] {
        [one, other, ..] => Err(Refusal::unreadable(
            format!("could be separated by {} or by {}", one.name(), other.name()),
            "add a first line that says which, such as sep=; or sep=, (for tabs, name the file .tsv)",
        )),
        _ => Ok(best.first().map_or(expected, |only| only.separator)),
    }
}

/// How often a candidate is in a line.
#[derive(Clone, Copy, PartialEq)]
struct Count {
    all: usize,
    /// At least once no space follows it, as one would in a sentence.
    is_tight: bool,
}

type Counts = [Count; CANDIDATES.len()];
const NONE: Counts = [Count { all: 0, is_tight: false }; CANDIDATES.len()];

/// How often each candidate is in each line that is not blank, outside quotes and brackets.
fn count_by_line(text: &[u8]) -> Vec<Counts> {
    let (mut lines, mut at) = (Vec::new(), 0);
    while at < text.len() && lines.len() < MOST_LINES {
        let (start, mut counts, mut starts_a_cell) = (at, NONE, true);
        // The counts before a bracket opened, to go back to if it closes.
        let mut before_bracket = None;
        while let Some(&byte) = text.get(at).filter(|&&byte| byte != b'\n') {
            let quoted = starts_a_cell.then(|| quoted_length(&text[at..], &CANDIDATES)).flatten();
            let candidate = CANDIDATES.iter().position(|&candidate| candidate == byte);
            match (byte, candidate) {
                (_, Some(index)) => {
                    counts[index].all += 1;
                    counts[index].is_tight |= text.get(at + 1) != Some(&b' ');
                }
                (b'(', _) => before_bracket = Some(counts),
                (b')', _) => counts = before_bracket.take().unwrap_or(counts),
                _ => {}
            }
            starts_a_cell = candidate.is_some() || starts_a_cell && byte == b' ';
            at += quoted.unwrap_or(1);
        }
        lines.extend((at > start).then_some(counts));
        at += 1;
    }
    lines
}

struct Candidate {
    separator: u8,
    /// How often it is in each line that has any candidate.
    counts: Vec<usize>,
}

impl Candidate {
    /// Unless nearly every line has a space after it, a line that always has one is a sentence.
    fn new(index: usize, lines: &[&Counts]) -> Self {
        let own = || lines.iter().map(|counts| counts[index]);
        let tight = own().filter(|count| count.is_tight).count();
        let is_spaced = 5 * tight < own().filter(|count| count.all > 0).count();
        let counts = own().map(|count| if count.is_tight || is_spaced { count.all } else { 0 });
        Self { separator: CANDIDATES[index], counts: counts.collect() }
    }

    fn lines(&self) -> usize {
        self.counts.iter().filter(|&&count| count > 0).count()
    }

    /// How many cells it would stack on other cells, which the commas of a title do not; and then
    /// how many it would make at all.
    fn weight(&self) -> (usize, usize) {
        let stacked = self.counts.windows(2).map(|pair| pair[0].min(pair[1]));
        (stacked.sum(), self.counts.iter().sum())
    }

    /// Whether it is in at least half the lines that the other is in.
    fn runs_beside(&self, other: &Self) -> bool {
        let pairs = self.counts.iter().zip(&other.counts);
        2 * pairs.filter(|&(&own, &others)| own > 0 && others > 0).count() >= other.lines()
    }

    /// Its most frequent count in a line.
    fn usual(&self) -> usize {
        let mut lines_with = BTreeMap::<usize, usize>::new();
        for &count in self.counts.iter().filter(|&&count| count > 0) {
            *lines_with.entry(count).or_default() += 1;
        }
        let usual = lines_with.into_iter().max_by_key(|&(count, lines)| (lines, Reverse(count)));
        usual.map_or(0, |(count, _)| count)
    }

    /// Better for a higher header, which is a line of full width with a row under it; and then for
    /// more lines of one width.
    fn rank(&self) -> (Reverse<usize>, usize) {
        let usual = self.usual();
        let regular = self.counts.iter().filter(|&&count| count == usual).count();
        // Lines that are typed may stop short, and one of a regular file may be too long by a slip.
        let widest = self.counts.iter().copied().max().unwrap_or(0);
        let full = if 4 * regular >= 3 * self.lines() { usual } else { widest };
        let header = self.counts.windows(2).position(|pair| pair[0] >= full && pair[1] > 0);
        (Reverse(header.unwrap_or(usize::MAX)), regular)
    }

    fn name(&self) -> &'static str {
        match self.separator {
            b',' => "commas",
            b';' => "semicolons",
            b'\t' => "tabs",
            _ => "bars",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::of_structure;

    #[test]
    fn lists_decimals_and_titles_do_not_pass_for_separators() {
        for (text, extension, separator) in [
            ("N;A\na;0,33\nb;0,5", "csv", b';'),
            ("N;A\na;0,33", "csv", b';'),
            ("N;A;B", "csv", b';'),
            ("One, two\nthree, four\nN;A\na;0,3\n# five, six\nb;0,5\nseven, eight", "csv", b';'),
            ("N;Far, at most;B\na;0,5;0,3\nb;0,5;1", "csv", b';'),
            ("One, two\nA;9,8\nB;1,5\nC;2", "csv", b';'),
            ("One, two\nA;x, y;z\nB;x, y;x, y, z\nC;x, y;y, z", "csv", b';'),
            ("N,A,B\na,x|y,1\nb,x|y,0,5\nc,x|y,1", "csv", b','),
            ("N;At (x,y,z)\na;1,2,3\nb;4,5,6", "csv", b';'),
            ("\"N,n\";\"A,a\"\n\"a,b\";\"c,\nd\"", "csv", b';'),
            ("Enemies, pass 4, draft\n\nN\tA\na\t1", "txt", b'\t'),
            ("N\tA\na\tx,y,z\nb\tx,y,z", "txt", b'\t'),
            ("N\tA,B\na\tx,y\nb\tx,y", "tsv", b'\t'),
            ("N,A\na;b,1\nc,2", "csv", b','),
            ("N,A,B,C\na,x|y\nb,x|y,1\nc,x|y,1,2", "txt", b','),
            ("N,A|B\na,x|y", "csv", b','),
            ("N, A\na, x;y;z\nb, x;y;z", "csv", b','),
            ("N,A\na,1", "tsv", b','),
            ("N\nx,y\nx,z", "tsv", b'\t'),
            ("N\na\nb;c\nd", "csv", b','),
        ] {
            assert_eq!(of_structure(text, extension).unwrap(), separator, "{text}");
        }
    }

    #[test]
    fn two_that_fit_equally_are_refused() {
        let refusal = of_structure("N;A,B\na;1,2\nb;3,4", "csv").unwrap_err();
        assert_eq!(refusal.reason, "could be separated by commas or by semicolons");
    }
}
