// @ts-check
// An archetype's shot patterns and charts.

/** @typedef {{hit: (number | null)[], kill: (number | null)[], patterns: [number, number, boolean][][]}} Series */
/** @typedef {{name: string, has_gun: boolean, weapon: string | null, aim_lead: number}} Fighter */
/**
 * Each level holds a still series and a strafing one, and has a fighter: the archetype, or its substitute.
 * @typedef {{name: string, refusal?: string, levels: Series[][], distances: number[], ranges: number[],
 *   runs: number, fighters: Fighter[]}} Archetype
 */

const MOVEMENTS = ["still", "strafing"];

/** @param {number | null} hit */
const percent = (hit) => (hit === null ? "no shots" : `${hit.toFixed(1)}%`);

/** @param {Archetype} archetype @param {Series[]} pair @param {number} range */
function patternFigure(archetype, pair, range) {
  // One scale for every range and difficulty, so that they can be compared by eye.
  const reach = archetype.levels.flat().flatMap((it) => it.patterns.flat())
    .reduce((most, [x, y]) => Math.max(most, Math.abs(x) / 1.5, Math.abs(y)), 0.5) * 1.06;
  const step = archetype.ranges[range];
  const { figure, svg, x, y } = plot(`${["Near", "Middle", "Far"][range]}, ${brief(archetype.distances[step])} m`, 300, 200,
    { label: "across (m)", from: -1.5 * reach, to: 1.5 * reach }, { label: "up (m)", from: -reach, to: reach });
  pair.forEach((it, series) => it.patterns[range].forEach(([across, up, hit]) => mark(svg, series, x(across), y(up), hit, 2)));
  draw(svg, "circle", { class: "outline", style: "fill-opacity:.2;stroke-width:1.5", cx: x(0), cy: y(0), r: x(report.player.radius) - x(0) });
  figure.append(html("p", "", `Hits ${percent(pair[0].hit[step])} still, ${percent(pair[1].hit[step])} strafing`));
  return figure;
}

/** @param {Archetype} archetype @param {Series[]} pair @param {"hit" | "kill"} what */
function curveFigure({ distances }, pair, what) {
  const isHit = what === "hit", { seconds } = report;
  const { figure, svg, x, y } = plot(isHit ? "Hit chance" : "Time to kill", 480, 170,
    { label: "distance (m)", from: 0, to: Math.max(0.1, ...distances) },
    { label: isHit ? "pellets that hit (%)" : "median (s)", from: 0, to: isHit ? 100 : seconds });
  pair.forEach((it, series) => {
    let d = "";
    it[what].forEach((value, step) => {
      if (value === null && isHit) return;
      const px = x(distances[step]), py = y(Math.min(value ?? seconds, isHit ? 100 : seconds));
      if (value !== null) d += `${step > 0 && it[what][step - 1] !== null ? "L" : "M"}${px} ${py}`;
      const reading = isHit ? percent(value) : value === null ? "survives" : `${brief(value)} s`;
      const point = mark(svg, series, px, py, value !== null);
      point.setAttribute("pointer-events", "all");
      draw(point, "title", {}, `${MOVEMENTS[series]}, ${brief(distances[step])} m: ${reading}`);
    });
    draw(svg, "path", { class: `line c${series}${series ? " dashed" : ""}`, d, "pointer-events": "none" });
  });
  if (!isHit && pair.some((it) => it.kill.includes(null))) figure.append(html("p", "", `Hollow marks at the top: the player outlives the ${seconds} s run.`));
  return figure;
}

/** Says so where strafing takes away most of its hits. @param {Archetype} archetype @param {Fighter} fighter @param {Series[]} pair */
function leadNotice({ distances, ranges }, { aim_lead }, [still, strafing]) {
  const step = ranges.find((it) => (strafing.hit[it] ?? Infinity) < (still.hit[it] ?? 0) / 2);
  if (step === undefined || aim_lead >= 1) return [];
  return [html("p", "notice", `At ${brief(distances[step])} m, strafing cuts its hits from ${percent(still.hit[step])} to ${percent(strafing.hit[step])}. ` +
    `With aim_lead at ${aim_lead} it aims behind a moving player, so better accuracy can hit less.`)];
}

/** @param {Archetype} archetype @param {number} level */
function archetypeParts(archetype, level) {
  const pair = archetype.levels[level], fighter = archetype.fighters[level], { name, has_gun, weapon } = fighter;
  const standIn = name === archetype.name ? "" : `On this difficulty, ${name} fights in its place. `;
  const arms = !has_gun ? "No gun: its attacks always land" : weapon === null ? `No weapon, so it was given the reference rifle (${report.reference_rifle})` : `Weapon: ${weapon}`;
  const about = html("p", "", `${standIn}${arms}. Runs for each point: ${archetype.runs}.`);
  const legend = html("div", "legend", html("span", "c0", "● still player"), html("span", "c1", "◆ strafing player"));
  const kill = curveFigure(archetype, pair, "kill");
  if (!has_gun) return [about, legend, kill];
  legend.append("Filled pellets hit and hollow ones miss. The ring is the player.");
  return [about, ...leadNotice(archetype, fighter, pair), legend,
    html("div", "row", ...archetype.ranges.map((_, range) => patternFigure(archetype, pair, range))),
    html("div", "row", curveFigure(archetype, pair, "hit"), kill)];
}
