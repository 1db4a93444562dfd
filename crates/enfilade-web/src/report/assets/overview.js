// @ts-check
// The two tables that open the page.

/** How dangerous a figure is among its kind, from 0 to 1. @param {Figure} figure @param {number | null | undefined} value */
function danger(figure, value) {
  if (!value) return 0;
  if (figure === "hit_rate") return value;
  const lifetime = figure === "time_to_kill" ? value : report.scene.health / value;
  return Math.min(1, Math.max(0, Math.log(report.seconds / lifetime) / Math.log(report.seconds / 2)));
}

/** @param {Level} level @param {number} distance */
function duelCell(level, distance) {
  const { figure, player } = chosen(), label = `${plain(distance)} m`;
  const point = level.points.find((it) => it.distance === distance);
  if (!point) return Object.assign(cell(label, "–"), { className: "none", ariaLabel: "out of range" });
  const element = cell(label, ...reading(point[player], figure));
  element.style.setProperty("--danger", String(danger(figure, point[player][figure]?.value)));
  return element;
}

function archetypeTable() {
  const { distances, difficulties } = report;
  const bodies = report.archetypes.map(({ name, result, refusal }) => {
    const heading = Object.assign(html("th", "name", link(name, { archetype: name })), { scope: "rowgroup", rowSpan: result?.length ?? 1 });
    const note = (/** @type {string} */ text, /** @type {number} */ colSpan) => Object.assign(html("td", "wide", text), { colSpan });
    if (!result) return html("tbody", "", html("tr", "", heading, note(refusalWords(refusal ?? ""), distances.length + 1)));
    return html("tbody", "", ...result.map((level, at) => html("tr", "", ...(at ? [] : [heading]),
      rowHeading(link(difficulties[at], { difficulty: difficulties[at], archetype: name }),
        level.fighter === name ? "" : html("small", "", ` as ${level.fighter}`)),
      ...distances.map((it) => duelCell(level, it)))));
  });
  return table("roster", ["Archetype", "Difficulty", ...distances.map((it) => `${plain(it)} m`)], ...bodies);
}

/** @param {Encounter} encounter @param {Figure} figure */
const encounterCell = (encounter, figure) => Object.assign(cell(FIGURES[figure].title, ...boundedReading(encounter, figure)),
  { className: encounter.figures[figure] ? "" : "none" });

/** The figures that say something of these encounters. @param {Encounter[]} encounters */
function encounterFigures(encounters) {
  /** @type {Figure[]} */
  const figures = ["time_to_kill", "survival", "damage_taken", "peak_damage", "hit_rate", "time_to_clear"];
  return figures.filter((figure) => encounters.some((it) => it.figures[figure]));
}

function encounterTable() {
  const figures = encounterFigures(report.encounters.flatMap((it) => it.result ?? []));
  const rows = report.encounters.map(({ name, result, refusal }) => {
    const heading = rowHeading(link(name, { encounter: name }));
    if (!result) return html("tr", "", heading, Object.assign(html("td", "wide", refusalWords(refusal ?? "")), { colSpan: figures.length || 1 }));
    heading.append(html("small", "", castWords(result) + (result.difficulty ? `, on ${result.difficulty}` : "")));
    if (result.caveats.length) heading.append(html("small", "", caveatWords(result)));
    return html("tr", "", heading, ...figures.map((it) => encounterCell(result, it)));
  });
  return table("encounters", ["Encounter", ...figures.map((it) => FIGURES[it].title)], html("tbody", "", ...rows));
}

/** How the bounds stand, in a sentence. */
function boundsWords() {
  const bounds = report.encounters.flatMap((it) => it.result?.bounds ?? []);
  const count = (/** @type {string} */ judgement) => bounds.filter((it) => it.judgement === judgement).length;
  if (!bounds.length) return "None of them has a bound.";
  return `Bounds that hold: ${count("holds")} of ${bounds.length}.` +
    (count("broken") ? ` Broken: ${count("broken")}.` : "") + (count("close") ? ` Too close to call: ${count("close")}.` : "");
}
