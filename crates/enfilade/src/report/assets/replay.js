// @ts-check
// An encounter's ticket timeline and replay.

/**
 * A shot is [time, enemy, x, y, dx, dy, speed or 0 for hitscan, hit]; harm is [time, enemy, damage].
 * @typedef {{name: string, refusal?: string, difficulty: string | null, movement: string, health: number,
 *   has_reference_rifle: boolean, end: number, is_cut: boolean, kill: number | null,
 *   enemies: {name: string, offset: number[]}[], path: number[][], path_rate: number,
 *   tickets: {enemy: number, pool: string, from: number, to: number}[], shots: number[][], harm: number[][]}} Encounter
 */

/** Pools have letters, since enemies have numbers. @param {number} place */
const poolLetter = (place) => String.fromCharCode(65 + (place % 26));

/** @param {Encounter} encounter @param {string[]} pools */
function timeline({ enemies, tickets, harm, end }, pools) {
  const row = enemies.length > 12 ? 15 : 28, height = row * enemies.length;
  const { figure, svg, x, y } = plot("Who holds a ticket", 410, height, { label: "time (s)", from: 0, to: end }, null, 130);
  enemies.forEach(({ name }, at) => {
    const letters = [...name], label = letters.length > 15 ? `${letters.slice(0, 14).join("")}…` : name;
    draw(draw(svg, "text", { class: "end", x: 124, y: y(row * (at + 0.5)) + 4 }, `${label} ${at + 1}`), "title", {}, name);
  });
  for (const { enemy, pool, from, to } of tickets) {
    const place = pools.indexOf(pool), width = Math.max(1, x(to) - x(from)), top = y(row * (enemy + 0.5)) - 6;
    const bar = draw(svg, "rect", { class: `solid c${place % 4}`, x: x(from), y: top, width, height: 12, rx: 2 });
    draw(bar, "title", {}, `${pool}: ${from} to ${to} s`);
    if (pools.length > 1 && width > 7) draw(svg, "text", { style: "fill:var(--card);font-size:10px", x: x(from) + width / 2, y: top + 10 }, poolLetter(place));
  }
  const hurts = harm.filter(([time]) => time <= end).map(([time, enemy]) => `M${x(time)} ${y(row * (enemy + 0.5)) + 6}v4`);
  draw(svg, "path", { class: "line", style: "stroke-width:1", d: hurts.join("") });
  figure.append(html("div", "legend", ...pools.map((pool, at) => html("span", `c${at % 4}`, `■ ${poolLetter(at)}: ${pool} pool`)), "Ticks mark damage dealt."));
  const cursor = draw(svg, "path", { class: "line", d: "" });
  return { figure, show: (/** @type {number} */ time) => cursor.setAttribute("d", `M${x(time)} ${y(0)}v${height}`) };
}

/** @param {Encounter} encounter @param {string[]} pools */
function arena({ enemies, path, path_rate, tickets, shots }, pools) {
  const bounds = [0, 1].map((axis) => {
    const walked = path.map((it) => it[axis]), posts = [0, ...enemies.map((it) => it.offset[axis])];
    return [Math.min(...walked) + Math.min(...posts), Math.max(...walked) + Math.max(...posts)];
  });
  const reach = 0.6 * Math.max(2, (bounds[0][1] - bounds[0][0]) / 1.5, bounds[1][1] - bounds[1][0]);
  const [cx, cy] = bounds.map(([least, most]) => (least + most) / 2);
  const { figure, svg, x, y } = plot("From above", 480, 320,
    { label: "x (m)", from: cx - 1.5 * reach, to: cx + 1.5 * reach }, { label: "y (m)", from: cy - reach, to: cy + reach });
  figure.append(html("p", "", "A filled enemy holds a ticket. Thick tracers hit and thin ones miss."));
  const stage = draw(svg, "g", { class: "stage" });
  /** @param {number} time */
  function show(time) {
    stage.replaceChildren();
    const at = Math.min(Math.floor(time * path_rate), path.length - 2), part = time * path_rate - at;
    const [px, py] = path[at].map((value, axis) => value + part * (path[at + 1][axis] - value));
    for (const [fired, enemy, ox, oy, dx, dy, speed, hit] of shots) {
      if (fired > time) break;
      const distance = Math.hypot(...enemies[enemy].offset), length = hit ? distance : distance * 1.15, age = time - fired;
      // A tracer is the last tenth of a second of flight, so even the fastest shows in a frame.
      const head = speed ? Math.min(length, speed * age) : length, tail = speed ? Math.max(0, speed * (age - 0.1)) : age > 0.1 ? length : 0;
      if (tail >= length) continue;
      draw(stage, "path", { class: hit ? "line c1" : "hollow", d: `M${x(ox + dx * tail)} ${y(oy + dy * tail)}L${x(ox + dx * head)} ${y(oy + dy * head)}` });
    }
    enemies.forEach(({ offset }, enemy) => {
      const ticket = tickets.find((it) => it.enemy === enemy && it.from <= time && time < it.to);
      const ex = x(px + offset[0]), ey = y(py + offset[1]);
      draw(stage, "circle", { class: ticket ? `solid c${pools.indexOf(ticket.pool) % 4}` : "hollow", cx: ex, cy: ey, r: 7 });
      draw(stage, "text", { x: ex, y: ey - 11 }, String(enemy + 1));
    });
    draw(stage, "rect", { class: "solid", x: x(px) - 4, y: y(py) - 4, width: 8, height: 8 });
    draw(stage, "text", { x: x(px), y: y(py) + 18 }, "player");
  }
  return { figure, show };
}

/** @param {Encounter} encounter */
function encounterParts(encounter) {
  const { end, kill, health, harm } = encounter, pools = [...new Set(encounter.tickets.map((it) => it.pool))];
  const views = [arena(encounter, pools), timeline(encounter, pools)];
  const button = html("button", "", "Play"), clock = html("output", "");
  const slider = Object.assign(html("input", ""), { type: "range", min: "0", max: String(end), step: "any", value: "0", ariaLabel: "Time" });
  let frame = 0;
  /** @param {number} time */
  function show(time) {
    const taken = harm.reduce((sum, [when, , damage]) => sum + (when <= time ? damage : 0), 0);
    slider.value = String(time);
    clock.textContent = `${time.toFixed(1)} s, health ${brief(Math.max(0, health - taken))} of ${health}`;
    for (const view of views) view.show(time);
  }
  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    button.textContent = "Play";
  }
  function play() {
    const start = performance.now() - 1000 * (slider.valueAsNumber < end ? slider.valueAsNumber : 0);
    button.textContent = "Pause";
    (function advance() {
      const time = Math.min(end, (performance.now() - start) / 1000);
      show(time);
      if (time < end) frame = requestAnimationFrame(advance);
      else pause();
    })();
  }
  button.onclick = () => (frame ? pause() : play());
  slider.oninput = () => (pause(), show(slider.valueAsNumber));
  show(0);
  const about = [`Difficulty: ${encounter.difficulty ?? "as written"}. Player: ${encounter.movement}.`,
    kill === null ? "He survives this run." : `He dies at ${brief(kill)} s in this run, which plays on.`,
    encounter.is_cut ? `So much happens that all after ${brief(end)} s was left out.` : "",
    encounter.has_reference_rifle ? `Enemies with no weapon were given the reference rifle (${report.reference_rifle}).` : ""];
  return [html("p", "", about.join(" ")), html("div", "row", ...views.map((it) => it.figure)), html("div", "controls", button, slider, clock)];
}
