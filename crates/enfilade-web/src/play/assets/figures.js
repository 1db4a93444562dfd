// @ts-check
// What the simulator expects: in the panel, and beside a life that has ended.

/** @type {Figure[]} */
const PLAYED_FIGURES = ["time_to_kill", "survival", "time_to_clear", "damage_taken", "peak_damage", "hit_rate"];

/** @param {string[]} headings @param {(Node | string)[][][]} rows each a heading, and then its cells */
const figureTable = (headings, rows) => html("table", "",
  html("thead", "", html("tr", "", ...headings.map((it) => html("th", "", it)))),
  html("tbody", "", ...rows.map(([heading, ...cells]) =>
    html("tr", "", Object.assign(html("th", "", ...heading), { scope: "row" }), ...cells.map((it) => html("td", "", ...it))))));

/** The figures with their bounds and, once a slider has moved, those of the workbook too. @param {Forecast} now @param {Forecast | null} saved */
function forecastParts(now, saved) {
  const { result, refusal, runs } = now, before = now.is_saved ? null : saved?.result;
  if (!result) return [html("p", "", `There are no figures, because ${refusal}.`)];
  const rows = PLAYED_FIGURES.filter((it) => result.figures[it] || before?.figures[it]).map((figure) => {
    const parts = boundedReading(result, figure), bounds = parts.filter((it) => it instanceof HTMLDivElement);
    const own = [...parts.filter((it) => !(it instanceof HTMLDivElement)), html("div", "", ...bounds)];
    return [[FIGURES[figure].title], own, ...(before ? [reading(before.figures, figure).slice(0, 1)] : [])];
  });
  const idle = result.groups.filter((it) => it.is_idle);
  const notes = `${caveatWords(result)} ${idle.length ? `Idle: ${squadWords(idle)}.` : ""}`.trim();
  return [figureTable([`In ${runs} runs`, "with 95% intervals", ...(before ? ["as saved"] : [])], rows),
    ...(notes ? [html("p", "caveats", html("small", "", notes))] : [])];
}

/** @param {Life} life */
function endingTitle({ is_simulated, ending, seconds }) {
  const deed = ending === "died" ? "died" : ending === "cleared" ? "cleared the fight" : "was still alive";
  return `${is_simulated ? "The simulated player" : "You"} ${deed} after ${tenths(seconds)} s`;
}

/** @param {Frame} frame @param {Forecast | null} forecast */
function verdictParts({ life, replay }, forecast) {
  const { ending, seconds, pellets, hits, peak_damage, damage } = life, time = `${tenths(seconds)} s`;
  /** @type {Partial<Record<Figure, string>>} */
  const own = {
    time_to_kill: ending === "died" ? time : "–",
    survival: ending === "died" ? "no" : ending === "outlived" && forecast?.result?.scene.damage_per_second ? "undecided" : "yes",
    time_to_clear: ending === "cleared" ? time : "–",
    damage_taken: tenths(damage.reduce((sum, it) => sum + it, 0)),
    peak_damage: tenths(peak_damage),
    hit_rate: pellets ? `${tenths((100 * hits) / pellets)}% of ${pellets}` : "no aimed shots",
  };
  const rows = PLAYED_FIGURES.map((figure) => [[FIGURES[figure].title], [html("b", "", own[figure] ?? "")],
    forecast?.result ? reading(forecast.result.figures, figure) : ["…"]]);
  const sources = damage.map((amount, at) => ({ amount, name: `${replay.enemies[at].name} (${at + 1})` }))
    .filter((it) => it.amount > 0).sort((a, b) => b.amount - a.amount).slice(0, 5);
  const scene = forecast?.result?.scene, undone = [scene?.damage_per_second === 0 && "shoots", scene?.cover_time === null && "ducks"].filter(Boolean);
  return [
    figureTable(["", "This life", "The simulator expects"], rows),
    html("p", "", sources.length ? `Damage: ${sources.map((it) => `${Math.round(it.amount)} from ${it.name}`).join(", ")}.` : "Never hurt."),
    html("p", "", html("small", "", "The simulator gives its median times, its mean damage, and the p90 of its worst seconds.",
      undone.length ? ` Its player never ${undone.join(" or ")} here.` : "")),
  ];
}
