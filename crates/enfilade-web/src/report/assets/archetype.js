// @ts-check
// An archetype's card: its reach, charts, figures and shot patterns. Each picture has one scale on
// every difficulty, so that they can be compared by eye.

/** @param {Level[]} levels */
const farthest = (levels) => Math.max(0.1, ...levels.flatMap((it) => it.points.map((point) => point.distance)));

/** A bar for the gun and for each attack. @param {Level[]} levels @param {Level} level */
function reachBars(levels, { reaches, weapon }) {
  const most = Math.max(0.1, ...levels.flatMap((it) => it.reaches.map((reach) => reach.to)));
  return html("div", "reaches", ...reaches.flatMap(({ attack, from, to, blast_radius, weapon: second }) => {
    const bar = html("i", attack === null ? "gun" : "");
    Object.assign(bar.style, { marginLeft: `${(100 * from) / most}%`, width: `${(100 * (to - from)) / most}%` });
    const landing = attack === null ? "" : second !== null ? `, fires ${second}` : blast_radius === null ? ", cannot miss" : `, blast of ${plain(blast_radius)} m`;
    return [html("span", "", `${attack ?? weapon ?? "reference rifle"} `, html("small", "", `${plain(from)}–${plain(to)} m${landing}`)), html("div", "", bar)];
  }));
}

/** @param {Level[]} levels @param {Level} level @param {Figure} figure */
function curveChart(levels, { points, reaches, advances }, figure) {
  /** A line must not cross a gap in its range. @param {number} distance */
  const fightsAt = (distance) => advances || reaches.some(({ from, to }) => from <= distance && distance <= to);
  const { title, unit, scale } = FIGURES[figure];
  const highs = levels.flatMap((it) => it.points).flatMap((point) => MOVEMENTS.flatMap((it) => point[it][figure] ?? []));
  const top = 1.05 * Math.max(1, ...highs.map((it) => (it.value ?? report.seconds) * scale));
  return chart(unit ? `${title} (${unit.trim()})` : title, (svg, width) => {
    const { x, y, height } = axes(svg, width, 150, { label: "distance (m)", from: 0, to: farthest(levels) }, { label: "", from: 0, to: top });
    /** @param {number | null} value */
    const up = (value) => y(value === null ? top : value * scale);
    for (const movement of MOVEMENTS) {
      let d = "", previous = NaN;
      for (const point of points) {
        const estimate = point[movement][figure], across = x(point.distance);
        if (estimate) {
          mark(svg, movement, estimate.value === null ? "hollow" : "solid", across, up(estimate.value));
          if (estimate.value !== null) d += `${previous >= 0 && fightsAt((previous + point.distance) / 2) ? "L" : "M"}${across} ${up(estimate.value)}`;
        }
        previous = typeof estimate?.value === "number" ? point.distance : NaN;
      }
      draw(svg, "path", { class: `line ${movement}`, d });
    }
    return height;
  });
}

/** @param {Figures} figures @param {Figure} figure */
function withInterval(figures, figure) {
  const estimate = figures[figure];
  return [...reading(figures, figure), estimate ? html("small", "", intervalWords(figure, estimate, figures.horizon)) : ""];
}

/** @param {Level} level @param {Figure[]} figures */
function pointTable({ points }, figures) {
  const label = (/** @type {Figure} */ figure, /** @type {Movement} */ movement) => `${FIGURES[figure].title}, ${MOVEMENT_WORDS[movement]}`;
  const rows = points.map((point) => html("tr", "", rowHeading(`${plain(point.distance)} m`), ...figures.flatMap((figure) =>
    MOVEMENTS.map((movement) => cell(label(figure, movement), ...withInterval(point[movement], figure))))));
  return table("points", ["Distance", ...figures.flatMap((figure) => MOVEMENTS.map((it) => label(figure, it)))], html("tbody", "", ...rows));
}

/** @param {Level[]} levels @param {Pattern} pattern */
function patternChart(levels, pattern) {
  const { radius } = report.scene, tall = report.scene.height ?? 2 * radius;
  const pellets = levels.flatMap((it) => it.patterns).flatMap((it) => [...it.still, ...it.strafe]);
  // A few wild pellets must not shrink the player to a dot.
  const gaps = pellets.map(([across, up]) => Math.max(Math.abs(across) / 1.4, Math.abs(up))).sort((a, b) => a - b);
  const reach = 1.15 * Math.max(tall / 2, gaps[Math.floor(0.98 * gaps.length)] ?? 0);
  return chart(`Shots from ${plain(pattern.distance)} m`, (svg, width) => {
    const wide = width - MARGINS[0] - MARGINS[1], high = Math.min(210, wide / 1.4), half = (reach * wide) / high;
    const { x, y, height } = axes(svg, width, high, { label: "metres from the centre", from: -half, to: half }, { label: "", from: -reach, to: reach });
    const body = { x: x(-radius), y: y(tall / 2), width: x(radius) - x(-radius), height: y(0) - y(tall), rx: x(radius) - x(0) };
    for (const movement of MOVEMENTS) {
      for (const [across, up, fate] of pattern[movement].filter((it) => Math.abs(it[0]) <= half && Math.abs(it[1]) <= reach)) {
        if (fate === "deliberate") draw(svg, "path", { class: `${movement} deliberate`, d: `M${x(across) - 3} ${y(up) - 3}l6 6m0 -6l-6 6` });
        else mark(svg, movement, fate === "hit" ? "solid" : "hollow", x(across), y(up), 2);
      }
    }
    draw(svg, "rect", { class: "body", ...body });
    return height;
  });
}

/** Says so where strafing takes away most of its hits. @param {Level} level */
function leadNotice({ points, aim_lead }) {
  const point = points.find(({ still, strafe }) => (strafe.hit_rate?.interval[1] ?? Infinity) < (still.hit_rate?.interval[0] ?? 0) / 2);
  if (!point || aim_lead >= 1) return [];
  return [html("p", "hint", `At ${plain(point.distance)} m, strafing takes away over half of its hits. ` +
    `With aim_lead at ${plain(aim_lead)} it aims behind a moving player, so better accuracy can hit less.`)];
}

/** @param {string} name @param {Level[]} levels */
function archetypeParts(name, levels) {
  const level = levels[chosen().level], hasSecondGun = level.reaches.some((it) => it.weapon !== null);
  const figures = DUEL_FIGURES.filter((it) => level.has_gun || hasSecondGun || it !== "hit_rate");
  const about = [
    `Difficulty: ${report.difficulties[chosen().level]}.`,
    level.advances ? "It starts at each distance, and moves into range." : "",
    level.fighter === name ? "" : `On this difficulty, ${level.fighter} fights in its place.`,
    !level.has_gun ? (hasSecondGun ? "" : "No gun.") : level.weapon === null ? `No weapon, so it was given the reference rifle (${report.reference_rifle}).` : "",
  ];
  const legend = html("div", "legend", html("span", "still", "● player standing still"), html("span", "strafe", "◆ player strafing"));
  const patterns = [html("div", "row", ...level.patterns.map((it) => patternChart(levels, it))),
    html("div", "legend", "The outline is the player. Filled shots hit, hollow ones miss, and × missed on purpose.")];
  return [html("p", "about", about.join(" ")), reachBars(levels, level), ...leadNotice(level),
    html("div", "row", ...figures.map((it) => curveChart(levels, level, it))), legend, ...(level.patterns.length ? patterns : []),
    disclosure("Details", pointTable(level, figures))];
}
