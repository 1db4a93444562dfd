// @ts-check
// A label beside each enemy: its name, what it is doing, and its ticket.

/** In a larger crowd, only those that hold a ticket, are in the player's sights or have killed the player have labels.
 * A holder's is only its name. */
const MOST_LABELS = 16;
/** In pixels. It is the same whatever a label says, so that none moves when its words change. */
const LABEL_SIZE = [120, 44];
/** The sides of an enemy that its label may be on, best first. */
const LABEL_SIDES = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/** The side that each enemy's label was last on. It stays there unless another is clearly freer. @type {number[]} */
const labelSides = [];

/** The area that two boxes of [left, top, width, height] share. @param {number[]} a @param {number[]} b */
const overlap = (a, b) => [0, 1].reduce((area, axis) =>
  area * Math.max(0, Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]) - Math.max(a[axis], b[axis])), 1);

/** @param {Element} svg @param {Camera} camera @param {Instant} instant @param {Frame} frame @param {number | null} killer */
function drawLabels(svg, camera, { player, enemies }, { replay, states, in_sights }, killer) {
  const [width, height] = LABEL_SIZE, gap = camera.enemy_radius + RING_GAP + 9, field = [0, 0, camera.width, camera.height];
  const pixels = enemyPixels(camera, enemies), holders = enemies.filter((it) => it.ticket !== null).length;
  const isLabelled = (/** @type {EnemyNow} */ { ticket }, /** @type {number} */ at) =>
    enemies.length <= MOST_LABELS || at === in_sights || (ticket !== null && holders <= MOST_LABELS);
  const shown = enemies.map((it, at) => ({ ...it, at, pixel: pixels[at] })).filter((it) => it.at === killer || (!it.is_dead && isLabelled(it, it.at)));
  const taken = [pixelOf(camera, player.place), ...shown.map((it) => it.pixel)].map(([x, y], at) => {
    // The player's wounds are drawn round it.
    const reach = at ? gap : 2 * gap;
    return [x - reach, y - reach, 2 * reach, 2 * reach];
  });
  for (const { at, ticket, pixel } of shown) {
    const boxes = LABEL_SIDES.map(([across, down]) =>
      [pixel[0] - width / 2 + across * (gap + width / 2), pixel[1] - height / 2 + down * (gap + height / 2), width, height]);
    const costs = boxes.map((box, side) => taken.reduce((sum, it) => sum + overlap(box, it), 0) +
      10 * (width * height - overlap(box, field)) + 40 * side - (side === labelSides[at] ? 500 : 0));
    const side = (labelSides[at] = costs.indexOf(Math.min(...costs))), [left, top] = boxes[side], [across] = LABEL_SIDES[side];
    taken.push(boxes[side]);

    const { name, tickets } = replay.enemies[at];
    if (at === killer) draw(svg, "circle", { class: "killer", cx: pixel[0], cy: pixel[1], r: gap - 5 });
    const lines = [
      ["name", name.length > 16 ? `${name.slice(0, 7)}…${name.slice(-7)}` : name],
      at === killer ? ["state verdict", "killed the player"] : ["state", holdWords(replay.enemies[at], replay.end) || states[at]],
      [`claim pool${ticket}`, ticket === null ? "" : `${tickets.at(-1)?.pool} ticket`],
    ];
    const isBrief = enemies.length > MOST_LABELS && at !== killer && at !== in_sights;
    (isBrief ? [[], lines[0]] : lines).forEach(([kind, words], line) => words &&
      draw(svg, "text", { class: `${kind} ${["end", "", "start"][across + 1]}`, x: left + (width * (1 - across)) / 2, y: top + 13 + 14.5 * line }, words));
  }
}
