//! An encounter's statistics, for people.

use enfilade_bake::words;
use enfilade_runtime::Tables;
use enfilade_sim::balance::Finding;
use enfilade_sim::{Encounter, EnemyMovement, Misses, Movement, Statistics, TimeToKill};
use enfilade_tools::balance::demand;
use enfilade_tools::figures::{
    Measure, Reading, TICKET, amount, percent, reference_rifle, reported_damage, restraint, short,
    undecided,
};

use super::{enemies, recorded};
use crate::output::findings;
use crate::output::notes::Notes;

const MOST_ENEMIES: usize = 50;
pub(super) const MISSED: &str = "missed on purpose";

/// A label, and its text if there is anything to say.
type Line = (&'static str, Option<String>);

/// What is said of one encounter.
pub(super) struct Page<'a> {
    pub encounter: &'a Encounter,
    pub tables: &'a Tables,
    pub result: &'a Statistics,
    pub found: &'a [Finding],
    pub details: bool,
}

impl Page<'_> {
    pub(super) fn text(&self) -> String {
        let mut text = words::printable(&self.title()) + "\n";
        let width = Measure::PeakDamage.words().len();
        for (label, line) in self.lines() {
            text.extend(
                line.map(|line| format!("  {label:width$}  {}\n", words::printable(&line))),
            );
        }
        let times =
            self.encounter.playtest.as_ref().map(|_| recorded::times(self.result, self.tables));
        let tables = [enemies::table(self)].into_iter().chain(times);
        let mut parts = vec![text];
        parts.extend(tables.map(|table| table.limit(MOST_ENEMIES).plain()));
        parts.push(enemies::idle(self).plain());
        parts.push(self.found.iter().map(|finding| self.test(finding)).collect());
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn title(&self) -> String {
        let Encounter { name, player, difficulty, playtest, .. } = self.encounter;
        let difficulty =
            difficulty.map(|id| format!(", on {}", self.tables.difficulties().name(id)));
        let movement = match player.movement {
            _ if playtest.is_some() => "moves as recorded".into(),
            Movement::Still => "stands still".into(),
            moving => format!("{}s at {} m/s", moving.name(), short(player.speed)),
        };
        let (health, difficulty) = (short(player.health), difficulty.unwrap_or_default());
        format!("{name}: a player with {health} health {movement}{difficulty}")
    }

    fn lines(&self) -> Vec<Line> {
        let Self { encounter, result, details, .. } = *self;
        let playtest = encounter.playtest.as_ref();
        let figure = |measure: Measure, is_shown: bool, rest: String| {
            let text = Reading::of(measure, result).text(details) + &rest;
            (measure.words(), is_shown.then_some(text))
        };
        let of_detail = |text: String| if details { text } else { String::new() };
        let (kill, clear, peak) = (result.time_to_kill, result.time_to_clear, result.peak_damage);
        let peaks = format!("; usually {:.1}, and {:.1} at worst", peak.median, peak.max);
        let open = undecided(result.undecided, result.runs.seconds);
        let mut lines = vec![
            ("recording", playtest.map(|playtest| recorded::scene(playtest, encounter))),
            // Where the player usually lives, the next line says so.
            figure(Measure::TimeToKill, details || kill.median.is_some(), of_detail(tenths(kill))),
            figure(Measure::Survival, true, " of fights".into()),
            ("undecided", open.map(|open| open + ", and do not count as survived")),
            figure(
                Measure::TimeToClear,
                clear.is_some(),
                of_detail(clear.map(tenths).unwrap_or_default()),
            ),
            figure(Measure::DamageTaken, true, format!(" in {:.1} s", result.duration)),
            ("as played", playtest.map(|playtest| reported_damage(playtest, result))),
            figure(Measure::DamagePerSecond, details, String::new()),
            figure(Measure::PeakDamage, true, of_detail(peaks)),
            figure(Measure::HitRate, result.has_aimed_shots(), String::new()),
            (MISSED, restraint(result.restraint)),
        ];
        if details {
            lines.extend(self.rare_lines());
        }
        lines
    }

    fn rare_lines(&self) -> [Line; 5] {
        let Self { encounter, tables, result, .. } = *self;
        let listed = |items: Vec<String>| (!items.is_empty()).then(|| items.join(", "));
        let pools = result.utilisation.iter();
        let pools =
            pools.map(|&(id, part)| format!("{} {}", tables.pools().name(id), percent(part)));
        let sure = result.sure_attacks.iter().map(|&id| tables.attacks().name(id).into());
        let sure = listed(sure.collect());
        let is_made_up = encounter.playtest.is_none();
        [
            ("why shots were missed", misses(result.deliberate_misses)),
            ("tickets in use", listed(pools.collect())),
            (
                "cannot miss",
                sure.map(|sure| sure + ": no blast_radius that the player could outrun"),
            ),
            ("the player", is_made_up.then(|| player(encounter))),
            ("the enemies", is_made_up.then(|| formation(encounter))),
        ]
    }

    fn test(&self, finding: &Finding) -> String {
        let (verdict, figure) =
            (findings::verdict(finding), findings::figure(finding, self.details));
        let open = undecided(finding.undecided, finding.runs.seconds);
        let open = open.map(|open| format!("; {open}")).unwrap_or_default();
        let (demand, count) = (demand(&finding.bound), finding.runs.count);
        format!("  {verdict}: {demand}; got {figure} over {count} fights{open}\n")
    }
}

/// The times within which the quickest tenth of the fights end, and beyond which the slowest do.
fn tenths(times: TimeToKill) -> String {
    let ends = [("quickest", times.p10), ("slowest", times.p90)].into_iter();
    ends.filter_map(|(which, time)| Some(format!("; the {which} tenth {:.1} s", time?))).collect()
}

/// `6.0 as warnings, 8.0 from mercy, in a fight`.
fn misses(misses: Misses) -> Option<String> {
    let reasons = [
        (misses.warning_shots, "as warnings"),
        (misses.mercy, "from mercy"),
        (misses.fallback_fire, "without a ticket"),
    ];
    let reasons = reasons.into_iter().filter(|&(count, _)| count > 0.0);
    let reasons =
        String::from_iter(reasons.map(|(count, why)| format!("{} {why}, ", amount(count))));
    (misses.total() > 0.0).then(|| reasons + "in a fight")
}

fn player(encounter: &Encounter) -> String {
    let player = &encounter.player;
    let parts = [
        Some(body(encounter)),
        player.cover().map(|[open, hidden]| {
            format!("{} s in the open and {} s in cover", short(open), short(hidden))
        }),
        healing(encounter),
        player.shoots().then(|| format!("deals {} a second", short(player.damage_per_second))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}

pub(super) fn body(Encounter { player, .. }: &Encounter) -> String {
    let width = short(2.0 * player.radius);
    match player.upright_height() {
        Some(height) => format!("{} m tall and {width} m wide", short(height)),
        None => format!("a sphere {width} m across"),
    }
}

pub(super) fn healing(Encounter { player, .. }: &Encounter) -> Option<String> {
    let (rate, delay) = (short(player.regen_rate), short(player.regen_delay));
    (player.regen_rate > 0.0).then(|| format!("heals {rate} a second after {delay} s"))
}

fn formation(encounter: &Encounter) -> String {
    let movement = match encounter.enemy_movement {
        EnemyMovement::Follow => "follow the player",
        EnemyMovement::Stand => "stand where they are",
        EnemyMovement::Advised => "move as the director advises",
    };
    let friends = encounter.hold_fire_radius.map(short);
    let friends = friends.map(|radius| format!("; hold fire for a friend within {radius} m"));
    format!("start across {}°; {movement}{}", short(encounter.arc), friends.unwrap_or_default())
}

/// What the figures are taken from, and how to read or get the details.
pub(super) fn method(results: &[Statistics], details: bool) -> String {
    let mut limits = Vec::from_iter(results.iter().map(|result| result.runs.seconds));
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    let count = results.first().map_or(0, |result| result.runs.count as usize);
    let limits = words::list(limits.into_iter().map(short), "or");
    let fights = format!("Over {} of up to {limits} s.", words::count(count, "fight", "fights"));
    if !details {
        return fights + " Add --details for more.\n";
    }
    fights
        + " A time is that of the middle fight, and counts are averages.\n\
           The most damage in one second is passed in 1 fight of 10.\n\
           Shots count each pellet, and those that hit are a share of the aimed ones.\n\
           A likely range holds the true figure 19 times in 20.\n"
}

pub(super) fn footnote(pages: &[Page<'_>], results: &[Statistics], details: bool) -> String {
    let mut notes = Notes::default();
    pages.iter().for_each(|page| enemies::note_aim(page, &mut notes));
    let mut text = notes.plain();
    if results.iter().flat_map(|result| &result.enemies).any(|enemy| enemy.has_reference_rifle) {
        text +=
            &format!("* has no weapon, so it got the reference rifle: {}.\n", reference_rifle());
    }
    if details || pages.iter().any(|page| page.encounter.playtest.is_some()) {
        text += &format!("{TICKET}\n");
    }
    text + &method(results, details)
}
