// @ts-check
// Reads one instant out of a replay, for the arena to draw.

/** The seconds for which a tracer and a landed attack stay in view, so that no frame misses them. */
const TRACER_LIFE = 0.12, LANDING_LIFE = 0.35;
/** The seconds for which a lost turn is told. */
const OVERRUN_LIFE = 0.9;

/** @param {Track} track @param {number} time */
function valueAt(track, time) {
  let next = 0;
  for (let end = track.length; next < end; ) {
    const middle = (next + end) >> 1;
    if (track[middle][0] > time) end = middle;
    else next = middle + 1;
  }
  if (next === 0 || next === track.length) return track[Math.max(0, next - 1)][1];
  const [start, from] = track[next - 1], [end, to] = track[next];
  return from + ((to - from) * (time - start)) / (end - start);
}

/** @param {Track[]} tracks @param {number} time */
const placeAt = (tracks, time) => tracks.map((it) => valueAt(it, time));

/** @param {Span} span @param {number} time */
const lasts = ({ from, to }, time) => from <= time && time < (to ?? Infinity);

/** The player's health, which drops at the instant of a hit. @param {Replay} replay @param {number} time */
const healthAt = ({ health }, time) => valueAt(health, time);

/** The metres that a pellet flies until it meets the player's cover, or null. @param {Replay} replay @param {Pellet} pellet @param {number} reach the cover's radius */
function metresToCover({ cover, place }, { time: fired, origin, direction, speed, range, fate }, reach) {
  const arrives = fired + (speed ? range / speed : 0), flat = Math.hypot(direction[0], direction[1]);
  if (fate === "hit" || !flat || !cover.some((it) => lasts(it, arrives))) return null;
  const [x, y] = placeAt(place, arrives).map((it, axis) => it - origin[axis]);
  const ahead = (x * direction[0] + y * direction[1]) / flat, aside = (x * direction[1] - y * direction[0]) / flat;
  return ahead > 0 && Math.abs(aside) < reach ? Math.max(0, ahead - Math.sqrt(reach ** 2 - aside ** 2)) / flat : null;
}

/** @param {Replay} replay @param {Pellet} pellet @param {number} reach @param {number} time @returns {Instant["tracers"]} */
function tracerAt(replay, pellet, reach, time) {
  const { time: fired, origin, direction, speed, range, fate } = pellet, age = time - fired;
  if (age < 0 || age > LANDING_LIFE + (speed ? (1.2 * range + 3) / speed : 0)) return [];
  const stop = metresToCover(replay, pellet, reach), length = stop ?? (fate === "hit" ? range : 1.2 * range + 3);
  const along = (/** @type {number} */ metres) => origin.map((it, axis) => it + direction[axis] * metres);
  const tail = Math.min(length, speed ? Math.max(0, speed * (age - TRACER_LIFE)) : age > TRACER_LIFE ? length : 0);
  const sinceEnd = age - (speed ? length / speed : 0);
  if (stop !== null && sinceEnd >= 0) return sinceEnd < LANDING_LIFE ? [{ tail: along(tail), head: along(stop), fate: "stopped" }] : [];
  return tail < length ? [{ tail: along(tail), head: along(speed ? Math.min(length, speed * age) : length), fate }] : [];
}

/** @param {Replay} replay @param {Enemy} enemy @param {number} time @returns {AttackNow[]} */
function attacksAt(replay, enemy, time) {
  /** @type {(Attack & {origin?: number[]})[]} */
  const all = [...enemy.attacks, ...enemy.grenades];
  return all.flatMap(({ name, from, to, due, point, blast_radius: radius, hurt, origin }) => {
    const lands = to ?? Infinity;
    if (!lasts({ from, to: lands + (hurt === null ? 0 : LANDING_LIFE) }, time)) return [];
    const progress = time < due ? (time - from) / (due - from) : 1, aim = radius === null ? placeAt(replay.place, time) : point;
    return [{ name, from: origin ?? placeAt(enemy.place, time), point: aim, radius, progress, is_thrown: !!origin, hurt: time < lands ? null : hurt }];
  });
}

/** Says so while it holds its fire, and just after that has cost it a turn. @param {Enemy} enemy @param {number} time */
const holdWords = ({ holds, overruns }, time) => (overruns.some((from) => lasts({ from, to: from + OVERRUN_LIFE }, time)) ? "held too long"
  : holds.some((it) => lasts(it, time)) ? "holding fire" : "");

/** @param {Replay} replay @param {{radius: number, health: number}} scene @param {(pool: string) => number} colourOf @param {number} time @returns {Instant} */
function instantOf(replay, scene, colourOf, time) {
  const place = placeAt(replay.place, time);
  return {
    player: { place, radius: scene.radius, health: healthAt(replay, time) / scene.health, in_cover: replay.cover.some((it) => lasts(it, time)) },
    enemies: replay.enemies.map(({ name, spawned, place, health, died, tickets, windups, aim }) => {
      const ticket = tickets.find((it) => lasts(it, time));
      return {
        name,
        place: spawned === null ? [0, 0] : placeAt(place, time),
        has_spawned: spawned !== null && (spawned === 0 || time >= spawned),
        health: health.length ? valueAt(health, time) : null,
        is_dead: time >= (died ?? Infinity),
        ticket: ticket ? colourOf(ticket.pool) : null,
        laser: aim[0].length && windups.some((it) => lasts(it, time)) ? placeAt(aim, time) : null,
      };
    }),
    tracers: replay.pellets.flatMap((it) => tracerAt(replay, it, scene.radius + COVER_DEPTH, time)),
    attacks: replay.enemies.flatMap((it) => attacksAt(replay, it, time)),
  };
}
