// @ts-check
// A camera that follows the player. Its focus shrinks far ground, so a sniper is in view while a near miss still shows.

/** The metres that are always in view round the player, and the most pixels that one of them takes. */
const ELBOW_ROOM = 4.5, CLOSEST = 64;
/** The pixels that are kept for labels to either side, above and below. */
const LABEL_ROOM = [150, 76];
/** The seconds in which it closes most of the way to a new framing. Aiming needs it calm. */
const EASING = 0.7;

/**
 * @param {Instant} instant @param {number} width @param {number} height
 * @param {Camera | null} last the one before, unless this is a new life @param {number} seconds since then
 * @returns {Camera}
 */
function cameraOn({ player, enemies }, width, height, last, seconds) {
  const focus = player.place, living = enemies.filter((it) => !it.is_dead);
  const offsets = living.map(({ place }) => shrunk([place[0] - focus[0], place[1] - focus[1]]));
  const ends = [0, 1].map((axis) => [Math.min(-ELBOW_ROOM, ...offsets.map((it) => it[axis])), Math.max(ELBOW_ROOM, ...offsets.map((it) => it[axis]))]);
  const fits = [width, height].map((size, axis) => Math.max(size / 2, size - 2 * LABEL_ROOM[axis]) / (ends[axis][1] - ends[axis][0]));
  let scale = Math.min(CLOSEST, ...fits), lead = ends.map(([least, most]) => (least + most) / 2);
  if (last?.focus && last.width === width && last.height === height) {
    const kept = Math.exp(-seconds / EASING), { centre, focus: before } = last;
    scale += (last.scale - scale) * kept;
    lead = lead.map((it, axis) => it + (centre[axis] - before[axis] - it) * kept);
  }
  return { width, height, scale, focus, enemy_radius: enemies.length > MOST_LABELS ? 10 : 13, centre: focus.map((it, axis) => it + lead[axis]) };
}
