// @ts-check
// A replay over time: the player's health, and a lane for each enemy.

/** @param {Replay} replay */
const poolsOf = (replay) => [...new Set(replay.enemies.flatMap((enemy) => enemy.tickets.map((it) => it.pool)))];

/** Of the whole page, so that a pool has one colour in every encounter. The most used come first. */
const POOLS = (() => {
  const uses = report.encounters.flatMap((it) => (it.result ? poolsOf(it.result.replay) : []));
  const count = (/** @type {string} */ pool) => uses.filter((it) => it === pool).length;
  return [...new Set(uses)].sort((a, b) => count(b) - count(a));
})();

/** Pools past the fourth share a grey. A lane names the pool too. @param {string} pool */
const poolColour = (pool) => Math.min(4, POOLS.indexOf(pool));

/** @param {Replay} replay @param {Scene} scene */
function healthChart({ end, health, cover }, scene) {
  return chart("The player's health", (svg, width) => {
    const { x, y, height } = axes(svg, width, 90, { label: "time (s)", from: 0, to: end }, { label: "", from: 0, to: scene.health });
    for (const { from, to } of cover) {
      draw(svg, "rect", { class: "covered", x: x(from), y: y(scene.health), width: Math.max(0, x(to ?? end) - x(from)), height: y(0) - y(scene.health) });
    }
    const d = `M${health.map(([time, left]) => `${x(time)} ${y(left)}`).join("L")}`;
    draw(svg, "path", { class: "health area", d: `${d}V${y(0)}H${x(0)}` });
    draw(svg, "path", { class: "health line", d });
    return height;
  });
}

/** @param {Enemy} enemy @param {number} at @param {number} kind @param {number} end */
function lane(enemy, at, kind, end) {
  const { name, spawned, tickets, windups, attacks, grenades, wounds, died } = enemy;
  const state = html("small", ""), element = html("div", "lane", html("div", "", kindMark(kind), html("span", "", `${at + 1} ${name} `), state));
  const svg = draw(element, "svg", { height: 18, "aria-hidden": "true" }), part = (/** @type {number} */ time) => `${(100 * time) / end}%`;
  /** @param {string} kind @param {Span} span @param {number} y @param {number} height */
  const bar = (kind, { from, to }, y, height) => draw(svg, "rect", { class: kind, x: part(from), width: part(Math.max(end / 400, (to ?? end) - from)), y, height });
  if (spawned !== null) bar("rail", { from: spawned, to: died }, 0, 11);
  for (const it of tickets) bar(`solid pool${poolColour(it.pool)}`, it, 0, 11);
  for (const it of [...windups, ...attacks]) bar("windup", it, 3, 5);
  for (const time of wounds) bar("wound", { from: time, to: time }, 12, 6);
  if (died !== null) draw(svg, "text", { class: "start", x: part(died), y: 10 }, "✕");
  /** @param {number} time */
  function show(time) {
    const ticket = tickets.find((it) => lasts(it, time)), isWindingUp = [...windups, ...attacks].some((it) => lasts(it, time));
    const doing = time < (spawned ?? Infinity) ? ["yet to come"] : time >= (died ?? Infinity) ? ["dead"] : [ticket && `${ticket.pool} ticket`, holdWords(enemy, time) || (isWindingUp && "about to attack")];
    state.textContent = [...doing, grenades.some((it) => lasts(it, time)) && "fuse burning"].filter(Boolean).join(", ");
  }
  return { element, show };
}

/** @param {Replay} replay @param {Scene} scene */
function timeline(replay, scene) {
  const kinds = kindsOf(replay.enemies);
  const lanes = replay.enemies.map((it, at) => lane(it, at, kinds.indexOf(it.name), replay.end)), cursor = html("div", "cursor");
  const key = (/** @type {string} */ kind, /** @type {string} */ text) => html("span", "", html("i", `swatch ${kind}`), text);
  const legend = html("div", "legend", ...poolsOf(replay).map((it) => key(`pool${poolColour(it)}`, `${it} ticket`)),
    key("windup pool0", "about to attack"), key("wound", "hurts the player"), ...(replay.cover.length ? [key("covered", "in cover")] : []));
  const plots = html("div", "plots", healthChart(replay, scene), ...lanes.map((it) => it.element), cursor);
  plots.style.cssText = `--left:${MARGINS[0]}px;--right:${MARGINS[1]}px`;
  /** @param {number} time */
  function show(time) {
    cursor.style.setProperty("--part", String(time / replay.end));
    for (const it of lanes) it.show(time);
  }
  return { element: html("div", "timeline", plots, legend), show };
}
