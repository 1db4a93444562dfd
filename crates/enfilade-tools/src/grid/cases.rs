//! Every fight that a request comes to.

use enfilade_bake::Baked;
use enfilade_runtime::Tables;
use enfilade_sim::Encounter;

use super::combination::Combination;
use super::request::{Request, encounters, variants};

/// A grid of more is more likely an accident than a wish.
const MOST_CASES: usize = 10_000;

/// One encounter as it is to be played, and the tables that it is played on.
pub struct Case<'a> {
    pub combination: &'a Combination,
    pub encounter: Encounter,
}

impl Case<'_> {
    pub fn tables(&self) -> &Tables {
        &self.combination.baked.tables
    }
}

/// All that is to be played.
pub struct Grid<'a> {
    /// Each encounter's cases are together.
    pub cases: Vec<Case<'a>>,
    /// Whether any encounter has several.
    pub has_variants: bool,
}

impl<'a> Grid<'a> {
    pub fn new(request: &Request<'_>, combinations: &'a [Combination]) -> Result<Self, String> {
        let (mut cases, mut has_variants) = (Vec::new(), combinations.len() > 1);
        for combination in combinations {
            for (at, encounter) in encounters(request, &combination.baked)?.iter().enumerate() {
                let variants = variants(request, encounter, &combination.baked.tables)?;
                has_variants |= variants.len() > 1;
                cases.extend(
                    variants.into_iter().map(|encounter| (at, Case { combination, encounter })),
                );
                require_short(cases.len(), has_variants)?;
            }
        }
        cases.sort_by_key(|&(at, _)| at);
        Ok(Self { cases: cases.into_iter().map(|(_, case)| case).collect(), has_variants })
    }
}

/// Goes by the saved project. Whatever else is wrong with the request, a value that is set may mend.
pub(super) fn refuse_a_long_grid(
    request: &Request<'_>,
    saved: &Baked,
    combinations: usize,
) -> Result<(), String> {
    let encounters = encounters(request, saved).unwrap_or_default();
    let lines =
        encounters.iter().map(|it| variants(request, it, &saved.tables).map_or(0, |all| all.len()));
    require_short(lines.sum::<usize>() * combinations, combinations > 1)
}

fn require_short(lines: usize, has_variants: bool) -> Result<(), String> {
    if has_variants && lines > MOST_CASES {
        return Err(format!(
            "that grid has over {MOST_CASES} lines: pick an --encounter, or fewer values"
        ));
    }
    Ok(())
}
