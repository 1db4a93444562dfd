// @ts-check
// The table that compares the archetypes, each alone against the player.

/** How dangerous a figure is among its kind, from 0 to 1. @param {Figure} figure @param {number | null | undefined} value */
function danger(figure, value) {
  if (!value) return 0;
  if (figure === "hit_rate") return value;
  const lifetime = figure === "time_to_kill" ? value : report.scene.health / value;
  return Math.min(1, Math.max(0, Math.log(report.seconds / lifetime) / Math.log(report.seconds / 2)));
}

/** The chosen figure of one duel, tinted by its danger. @param {Point} point */
function duelCell(point) {
  const { figure, player } = chosen(), estimate = point[player][figure];
  const element = cell(`${plain(point.distance)} m`, html(typeof estimate?.value === "number" ? "b" : "small", "", readingWords(point[player], figure)));
  element.style.setProperty("--danger", String(danger(figure, estimate?.value)));
  return element;
}

/** @param {number} colSpan @param {string} words */
const wideCell = (colSpan, words) => Object.assign(html("td", "wide", html("small", "", words)), { colSpan });

/** A cell for each distance. Those that are out of range share one. @param {Level} level */
function duelCells({ points, reaches }) {
  const { distances } = report, shown = distances.map((distance) => points.find((it) => it.distance === distance));
  if (!shown.some(Boolean)) {
    // It fights only between the table's distances, so it is shown at one of its own.
    const own = points.at(-1), colSpan = distances.length || 1;
    if (!own || !reaches.length) return [wideCell(colSpan, "It has no gun and no attack.")];
    const element = Object.assign(duelCell(own), { colSpan, className: "wide" });
    element.append(html("small", "", ` at ${plain(own.distance)} m. It is out of range at the table's distances.`));
    return [element];
  }
  /** @type {HTMLTableCellElement[]} */
  const cells = [];
  shown.forEach((point, at) => {
    if (point) cells.push(duelCell(point));
    else if (at && !shown[at - 1]) cells[cells.length - 1].colSpan += 1;
    else cells.push(html("td", "none", html("small", "", "out of range")));
  });
  return cells;
}

function rosterTable() {
  const { distances, difficulties } = report;
  const bodies = report.archetypes.map(({ name, result, refusal }) => {
    const heading = Object.assign(html("th", "name", link(name, { archetype: name })), { scope: "rowgroup", rowSpan: result?.length ?? 1 });
    if (!result) return html("tbody", "", html("tr", "", heading, wideCell(1 + (distances.length || 1), refusalWords(refusal ?? ""))));
    if (report.scene.enemy_movement !== "advised" && result.some((it) => it.advances)) heading.append(html("small", "", "runs in from each distance"));
    return html("tbody", "", ...result.map((level, at) => html("tr", "", ...(at ? [] : [heading]),
      rowHeading(link(difficulties[at], { difficulty: difficulties[at], archetype: name }),
        level.fighter === name ? "" : html("small", "", ` as ${level.fighter}`)),
      ...duelCells(level))));
  });
  const columns = distances.length ? distances.map((it) => `${plain(it)} m`) : ["At its own range"];
  return table("roster", ["Archetype", "Difficulty", ...columns], ...bodies);
}
