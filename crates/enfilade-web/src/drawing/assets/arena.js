// @ts-check
// Draws one instant of a fight from above. It needs only elements.js and arena.css, and knows
// nothing of the page or of time. Places are [x, y] in metres.

/**
 * Enemies of one name are of one kind. Health is a part of the full health, and null for an enemy who
 * cannot be hurt. A ticket is the number of its pool's colour, and a laser is the place that it points at.
 * @typedef {{name: string, place: number[], health: number | null, has_spawned: boolean, is_dead: boolean, ticket: number | null, laser: number[] | null}} EnemyNow
 *
 * An attack has a progress from 0 to 1 through its windup, and then `hurt` says how it landed. With
 * no radius it is a blow. One that is thrown is a grenade, and its progress is through its fuse.
 * @typedef {{name: string, from: number[], point: number[], radius: number | null, progress: number, is_thrown: boolean,
 *   hurt: boolean | null}} AttackNow
 *
 * @typedef {{player: {place: number[], radius: number, health: number, in_cover: boolean}, enemies: EnemyNow[],
 *   tracers: {tail: number[], head: number[], fate: "hit" | "miss" | "deliberate" | "stopped"}[], attacks: AttackNow[]}} Instant
 *
 * The size and an enemy's radius are in pixels, the centre is a place, and the scale is in pixels a
 * metre. With a focus, that is the scale at the focus, and the ground shrinks away from it.
 * @typedef {{width: number, height: number, centre: number[], scale: number, enemy_radius: number, focus?: number[]}} Camera
 */

/** The metres from a focus within which the ground is nearly true. */
const FOCAL_DEPTH = 8;
/** The metres from the player's body to the far side of the cover that is drawn round it. */
const COVER_DEPTH = 0.3;

/** The shapes of the kinds of enemy: their corners, the degrees to the first, and a size at which all look as large. */
const KIND_SHAPES = [[24, 0, 1], [4, 45, 1.27], [3, 90, 1.42], [4, 90, 1.33], [6, 0, 1.12], [3, 270, 1.42]];
/** arena.css has so many. It shares no factor with the number of shapes, so 42 kinds all differ. */
const KIND_COLOURS = 7;
/** The pixels from an enemy's radius to the ring that shows its ticket. */
const RING_GAP = 7;
/** In a larger crowd only the holders of tickets show their numbers, which would hide the shapes. */
const MOST_NUMBERED = 16;

/** The names of the kinds, whose positions decide their colours and shapes. @param {{name: string}[]} enemies */
const kindsOf = (enemies) => [...new Set(enemies.map((it) => it.name))];

/** The pixel at a bearing and a distance from another. @param {number[]} pixel @param {number} bearing @param {number} pixels */
const beside = ([x, y], bearing, pixels) => [x + pixels * Math.cos(bearing), y - pixels * Math.sin(bearing)];

/** @param {Element} svg @param {string} role its classes @param {number} kind @param {number[]} pixel @param {number} radius */
function drawKind(svg, role, kind, pixel, radius) {
  const [corners, first, size] = KIND_SHAPES[kind % KIND_SHAPES.length];
  const points = Array.from({ length: corners }, (_, at) => beside(pixel, (first / 180 + (2 * at) / corners) * Math.PI, size * radius));
  draw(svg, "path", { class: `${role} kind${kind % KIND_COLOURS}`, d: `M${points.map((it) => it.map((part) => part.toFixed(1))).join("L")}Z` });
}

/** A kind's mark, to stand before its name in a text. @param {number} kind */
function kindMark(kind) {
  const mark = html("span", "kind-mark");
  drawKind(draw(mark, "svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }), "kind", kind, [10, 10], 6.5);
  return mark;
}

/** A camera that has all these places in view. @param {number[][]} places @param {number} width @returns {Camera} */
function cameraOver(places, width) {
  const margin = 34, ends = [0, 1].map((axis) => places.reduce(
    ([least, most], it) => [Math.min(least, it[axis]), Math.max(most, it[axis])], [Infinity, -Infinity]));
  const [across, up] = ends.map(([least, most]) => Math.max(4, most - least));
  const height = Math.round(Math.min(420, width, Math.max(240, (width * up) / across)));
  const scale = Math.min((width - 2 * margin) / across, (height - 2 * margin) / up);
  return { width, height, scale, enemy_radius: 9, centre: ends.map(([least, most]) => (least + most) / 2) };
}

/** An offset from a focus, as it is drawn: 3 m stays 2.9, 80 m becomes 24, and bearings stay true. @param {number[]} offset */
function shrunk([x, y]) {
  const depths = Math.hypot(x, y) / FOCAL_DEPTH, factor = depths ? Math.asinh(depths) / depths : 1;
  return [x * factor, y * factor];
}

/** @param {Camera} camera @param {number[]} place */
function pixelOf({ width, height, centre, scale, focus }, place) {
  const [x, y] = focus ? shrunk([place[0] - focus[0], place[1] - focus[1]]).map((it, axis) => it + focus[axis]) : place;
  return [width / 2 + (x - centre[0]) * scale, height / 2 - (y - centre[1]) * scale];
}

/** The path through so many steps of a curve on the ground. @param {Camera} camera @param {number} steps @param {(part: number) => number[]} place */
const pathOf = (camera, steps, place) =>
  `M${Array.from({ length: steps + 1 }, (_, at) => pixelOf(camera, place(at / steps)).map((it) => it.toFixed(1))).join("L")}`;

/** @param {Camera} camera @param {number[]} from @param {number[]} to */
const linePath = (camera, from, to) => pathOf(camera, camera.focus ? 16 : 1, (part) => from.map((it, axis) => it + (to[axis] - it) * part));

/** @param {Camera} camera @param {number[]} centre @param {number} metres */
const ringPath = (camera, [x, y], metres) =>
  `${pathOf(camera, 48, (part) => [x + metres * Math.cos(2 * Math.PI * part), y + metres * Math.sin(2 * Math.PI * part)])}Z`;

/** A grid of round metres, and what a square of it measures. @param {Element} svg @param {Camera} camera */
function drawGround(svg, camera) {
  const { width, height, scale } = camera, [x, y] = pixelOf(camera, [0, 0]);
  const metres = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((it) => it * scale >= 36) ?? 5000, step = metres * scale;
  let d = "";
  for (let at = x % step; at < width; at += step) d += `M${at} 0v${height}`;
  for (let at = y % step; at < height; at += step) d += `M0 ${at}h${width}`;
  draw(svg, "path", { class: "ground", d });
  draw(svg, "text", { class: "start", x: 8, y: height - 8 }, `${metres} m squares`);
}

/**
 * Where each enemy is drawn. Ticket holders are drawn over the others, and one that would lie under
 * another holder steps aside, to the nearest free pixel of a spiral.
 * @param {Camera} camera @param {EnemyNow[]} enemies
 */
function enemyPixels(camera, enemies) {
  const room = 2 * camera.enemy_radius + RING_GAP;
  /** @type {number[][]} */
  const taken = [];
  const isTaken = (/** @type {number[]} */ [x, y]) => taken.some((it) => (it[0] - x) ** 2 + (it[1] - y) ** 2 < room ** 2);
  return enemies.map(({ place, ticket, is_dead }) => {
    const own = pixelOf(camera, place);
    if (ticket === null || is_dead) return own;
    let pixel = own;
    for (let step = 1; isTaken(pixel); step++) pixel = beside(own, 2.4 * step, 0.4 * room * Math.sqrt(step));
    taken.push(pixel);
    return pixel;
  });
}

/** Draws over the ground that is in `svg`. @param {Element} svg @param {Camera} camera @param {Instant} instant */
function drawFight(svg, camera, { player, enemies, tracers, attacks }, playerName = "player") {
  const { enemy_radius } = camera;
  /** @param {string} kind @param {number[]} from @param {number[]} to */
  const line = (kind, from, to) => draw(svg, "path", { class: kind, d: linePath(camera, from, to) });
  /** @param {string} kind @param {number[]} pixel @param {number} r */
  const circle = (kind, [cx, cy], r) => draw(svg, "circle", { class: kind, cx, cy, r });
  /** @param {number[]} pixel @param {number} r */
  const cross = ([x, y], r) => draw(svg, "path", { class: "dead", d: `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}` });
  /** @param {number[]} pixel @param {number} above @param {number} part */
  function healthBar([x, y], above, part) {
    draw(svg, "rect", { class: "bar", x: x - 12, y: y - above - 8, width: 24, height: 4 });
    draw(svg, "rect", { class: "bar left", x: x - 12, y: y - above - 8, width: 24 * part, height: 4 });
  }

  for (const { from, point, radius, progress, is_thrown, hurt } of attacks) {
    const stage = hurt === null ? "" : hurt ? "hurt" : "dodged";
    if (!is_thrown) line(`reach ${stage}`, from, point);
    if (radius === null) continue;
    draw(svg, "path", { class: `blast ${stage}`, d: ringPath(camera, point, radius) });
    draw(svg, "path", { class: `fuse ${stage}`, d: ringPath(camera, point, radius * progress) });
  }
  for (const { place, laser } of enemies) if (laser) line("laser", place, laser);
  for (const { tail, head, fate } of tracers) line(`tracer ${fate}`, tail, head);

  // The dead are lowest, and the holders of tickets highest.
  const kinds = kindsOf(enemies), pixels = enemyPixels(camera, enemies);
  const layer = (/** @type {number} */ at) => (enemies[at].is_dead ? 0 : enemies[at].ticket === null ? 1 : 2);
  for (const at of [...enemies.keys()].filter((at) => enemies[at].has_spawned).sort((a, b) => layer(a) - layer(b))) {
    const { name, place, health, is_dead, ticket } = enemies[at], pixel = pixels[at], kind = kinds.indexOf(name);
    if (is_dead) {
      cross(pixel, 6);
      continue;
    }
    if (ticket !== null) {
      draw(svg, "path", { class: "leader", d: `M${pixelOf(camera, place)}L${pixel}` });
      circle(`holder pool${ticket}`, pixel, enemy_radius + RING_GAP);
    }
    drawKind(svg, "enemy kind", kind, pixel, enemy_radius);
    if (ticket !== null || enemies.length <= MOST_NUMBERED) draw(svg, "text", { class: `number kind${kind % KIND_COLOURS}`, x: pixel[0], y: pixel[1] + 4 }, String(at + 1));
    if (health !== null && health < 1) healthBar(pixel, enemy_radius + RING_GAP, health);
  }
  for (const { name, from, is_thrown } of attacks) {
    if (is_thrown) continue;
    // It runs towards the middle, and so stays in view.
    const [x, y] = pixelOf(camera, from), isLeft = x < camera.width / 2;
    draw(svg, "text", { class: isLeft ? "start" : "end", x: x + (isLeft ? -enemy_radius : enemy_radius), y: y + enemy_radius + 14 }, name);
  }

  // To scale, unless the player would be too small to see.
  const [x, y] = pixelOf(camera, player.place), r = Math.max(4, player.radius * camera.scale);
  const wall = r + Math.max(5, COVER_DEPTH * camera.scale);
  if (player.in_cover) circle("cover", [x, y], wall);
  for (const { head, fate } of tracers) if (fate === "stopped") drawSpark(svg, pixelOf(camera, head));
  if (player.health > 0) circle("player", [x, y], r);
  else cross([x, y], r + 2);
  healthBar([x, y], wall, player.health);
  draw(svg, "text", { x, y: y + wall + 14 }, player.health <= 0 ? "dead" : player.in_cover ? "in cover" : playerName);

  // Over the player, since that is where it comes down. It flies for the first half of its fuse.
  for (const { from, point, progress, is_thrown, hurt } of attacks) {
    if (!is_thrown || hurt !== null) continue;
    circle("grenade", pixelOf(camera, from.map((it, axis) => it + (point[axis] - it) * Math.min(1, 2 * progress))), 4);
  }
}

/** Where cover has stopped a shot. @param {Element} svg @param {number[]} pixel */
function drawSpark(svg, pixel) {
  const points = Array.from({ length: 12 }, (_, at) => beside(pixel, (at * Math.PI) / 6, at % 2 ? 3 : 8));
  draw(svg, "path", { class: "spark", d: `M${points.join("L")}Z` });
}

/** What the arena's marks mean. */
function arenaKey() {
  const line = (/** @type {string} */ kind) => (/** @type {Element} */ svg) => draw(svg, "path", { class: kind, d: "M2 8h20" });
  const ring = (/** @type {string} */ kind) => (/** @type {Element} */ svg) => draw(svg, "circle", { class: kind, cx: 14, cy: 8, r: 6 });
  /** @type {[string, (svg: Element) => void][]} */
  const marks = [
    ["hit", line("tracer hit")], ["miss", line("tracer miss")], ["missed on purpose", line("tracer deliberate")],
    ["stopped by cover", (svg) => drawSpark(svg, [14, 8])], ["about to fire", line("laser")], ["blast", ring("blast")],
    ["grenade", ring("grenade")], ["has a ticket: its turn to attack", ring("holder pool0")],
  ];
  return html("div", "legend", ...marks.map(([label, paint]) => {
    const item = html("span", "");
    paint(draw(item, "svg", { class: "arena key", width: 24, height: 16, "aria-hidden": "true" }));
    item.append(label);
    return item;
  }));
}
