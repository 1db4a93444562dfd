// @ts-check
// What `play` draws under and over the arena's fight: ranges, and the player's aim and wounds.

/** @typedef {{time: number, enemy: number, damage: number}} Wound */

const RANGES = [5, 10, 20, 40, 80, 160];
/** The seconds for which a wound points at its source. */
const WOUND_LIFE = 0.9;

/** Rings of distance, and dots that stay on the ground to show that the player moves. @param {Element} svg @param {Camera} camera @param {number[]} place */
function drawRanges(svg, camera, place) {
  const [cx, cy] = pixelOf(camera, place), gap = 2, reach = 18, [left, bottom] = place.map((it) => Math.ceil((it - reach) / gap) * gap);
  for (const metres of RANGES) {
    // Its label goes along the bottom, clear of the enemies in front.
    const r = shrunk([metres, 0])[0] * camera.scale, turn = Math.asin(Math.min(1, Math.max(0, camera.height - 10 - cy) / r));
    draw(svg, "circle", { class: "ground", cx, cy, r });
    const x = cx + r * Math.cos(turn);
    if (x < camera.width - 24) draw(svg, "text", { x, y: cy + r * Math.sin(turn) }, `${metres} m`);
  }
  let d = "";
  for (let x = left; x < place[0] + reach; x += gap) {
    for (let y = bottom; y < place[1] + reach; y += gap) {
      if (Math.hypot(x - place[0], y - place[1]) < reach) d += `M${pixelOf(camera, [x, y]).map((it) => it.toFixed(1))}h0`;
    }
  }
  draw(svg, "path", { class: "dots", d });
}

/** @param {number[]} from @param {number[]} to */
const bearingOf = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** An arrowhead towards each enemy that has just hurt the player, and what they dealt together. @param {Element} svg @param {Camera} camera @param {Instant} instant @param {Wound[]} wounds @param {number} time */
function drawWounds(svg, camera, { player, enemies }, wounds, time) {
  const centre = pixelOf(camera, player.place), r = player.radius * camera.scale + 26;
  const fresh = wounds.filter((it) => it.time <= time && time - it.time <= WOUND_LIFE);
  const opacityOf = (/** @type {Wound} */ wound) => Math.min(1, 2.5 * (1 - (time - wound.time) / WOUND_LIFE));
  for (const wound of new Map(fresh.map((it) => [it.enemy, it])).values()) {
    const bearing = bearingOf(player.place, enemies[wound.enemy].place);
    const corners = [[-0.4, r], [0, r + 4], [0.4, r], [0, r + 22]].map(([turn, pixels]) => beside(centre, bearing + turn, pixels));
    draw(svg, "path", { class: "wound", opacity: opacityOf(wound), d: `M${corners.join("L")}Z` });
  }
  const last = fresh.at(-1), total = fresh.reduce((sum, it) => sum + it.damage, 0);
  if (last) draw(svg, "text", { class: "damage", opacity: opacityOf(last), x: centre[0], y: centre[1] - r - 4 }, `−${amountWords("damage_taken", total)}`);
}

/** Replaces all that is in `svg`. @param {Element} svg @param {Camera} camera @param {Instant} instant @param {Frame} frame @param {Wound[]} wounds @param {number} time */
function drawView(svg, camera, instant, frame, wounds, time) {
  const { player, enemies } = instant, centre = pixelOf(camera, player.place), bearing = bearingOf([0, 0], frame.facing);
  const far = camera.width + camera.height, r = Math.max(4, player.radius * camera.scale);
  const target = frame.in_sights === null ? null : enemyPixels(camera, enemies)[frame.in_sights];
  svg.replaceChildren();
  drawRanges(svg, camera, player.place);
  if (player.health > 0) {
    // Those inside it are on the player's screen, as the director is told.
    const edges = [-1, 0, 1].map((side) => beside(centre, bearing + (side * Math.PI) / 4, 2 * far));
    draw(svg, "path", { class: "cone", d: `M${centre}L${edges.join("L")}Z` });
    if (frame.fires) draw(svg, "path", { class: "own-fire", "stroke-dashoffset": (-700 * time) % 42, d: `M${centre}L${target ?? beside(centre, bearing, far)}` });
    if (target) draw(svg, "circle", { class: "sights", cx: target[0], cy: target[1], r: camera.enemy_radius + RING_GAP + 5 });
    if (!player.in_cover) draw(svg, "path", { class: "barrel", d: `M${centre}L${beside(centre, bearing, r + 9)}` });
  }
  drawFight(svg, camera, instant, frame.life.is_simulated ? "player" : "you");
  drawLabels(svg, camera, instant, frame, player.health > 0 ? null : frame.life.last_attacker);
  drawWounds(svg, camera, instant, wounds, time);
}
