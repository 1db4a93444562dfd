// @ts-check
// Figures and scenes in words.

/** A number as it was typed, without the dust of an f32. @param {number} number */
const plain = (number) => String(Number(number.toPrecision(7)));

/** Rounds a tie to even, as `sim` does. Only a quarter is both an exact tie and rounded otherwise here. @param {number} number */
const tenths = (number) => (number % 1 === 0.25 ? number - 0.01 : number).toFixed(1);

/** @type {Record<Figure, {title: string, unit: string, scale: number}>} */
const FIGURES = {
  time_to_kill: { title: "Time to kill", unit: " s", scale: 1 },
  hit_rate: { title: "Hit rate", unit: "%", scale: 100 },
  damage_per_second: { title: "Damage a second", unit: "", scale: 1 },
  damage_taken: { title: "Damage taken", unit: "", scale: 1 },
  survival: { title: "Survival", unit: "%", scale: 100 },
  peak_damage: { title: "Worst second", unit: "", scale: 1 },
  time_to_clear: { title: "Time to clear", unit: " s", scale: 1 },
};
/** @type {Figure[]} */
const DUEL_FIGURES = ["time_to_kill", "hit_rate", "damage_per_second"];
/** @type {Movement[]} */
const MOVEMENTS = ["still", "strafe"];
const MOVEMENT_WORDS = { still: "still", strafe: "strafing" };

/** One of a fight's figures. @param {Figures} figures @param {Figure} figure */
const reading = (figures, figure) => estimateParts(figure, figures[figure], figures.horizon);

/** A figure, and its interval where the runs show one. @param {Figure} figure @param {Estimate | null} estimate @param {number | null} horizon */
function estimateParts(figure, estimate, horizon) {
  if (!estimate) return [html("small", "", figure === "hit_rate" ? "no aimed shots" : "–")];
  const { unit, scale } = FIGURES[figure];
  const [value, low, high] = [estimate.value, ...estimate.interval].map((it) => (it === null ? null : tenths(it * scale)));
  const main = html("b", "", value !== null ? value + unit : horizon === null ? "never" : `over ${horizon} s`);
  if (low === null) return [main];
  return [main, " ", html("small", "", high === null ? `${low} or more` : low === high ? "±0.0" : `${low}–${high}`)];
}

const JUDGEMENTS = { holds: "✓", broken: "✗ must be", close: "? too close to call:" };

/** A figure with its bounds. @param {Outlook} outlook @param {Figure} figure @param {number} usualRuns */
function boundedReading({ figures, bounds, seconds: usualSeconds }, figure, usualRuns) {
  const { unit, scale } = FIGURES[figure], own = bounds.filter((it) => it.figure === figure);
  const lines = own.map(({ judgement, is_min, value }) =>
    html("div", `bound ${judgement}`, `${JUDGEMENTS[judgement]} ${is_min ? "at least" : "at most"} ${plain(value * scale)}${unit}`));
  // Where the usual runs cannot decide a bound, show the ones that did.
  const [low, high] = figures[figure]?.interval ?? [];
  const closer = own.find(({ value, runs, seconds }) => (runs > usualRuns || seconds > usualSeconds) &&
    (low ?? usualSeconds) <= value && value <= (high ?? Infinity));
  if (closer) {
    const { found, runs, seconds, horizon } = closer;
    lines.push(html("div", "closer", `In ${runs} runs of up to ${plain(seconds)} s: `, ...estimateParts(figure, found, horizon)));
  }
  return [...reading(figures, figure), ...lines];
}

/** What else decides the figures, as sentences. @param {Outlook} outlook */
const caveatWords = ({ caveats }) => caveats.map((it) => `${it[0].toUpperCase()}${it.slice(1)}.`).join(" ");

/** @param {Scene} scene */
const movementWords = ({ movement, speed }) => (movement === "still" ? "stands still" : `${movement}s at ${plain(speed)} m/s`);

/** @param {Scene} scene @param {string} moves */
function sceneWords(scene, moves) {
  const heals = scene.regen_rate ? `He heals ${plain(scene.regen_rate)} a second after ${plain(scene.regen_delay)} s unhurt.` : "";
  if (scene.recording !== null) {
    return `Everyone moves, sees, spawns and dies as in ${scene.recording}, so the player does not react to these numbers. He has ${plain(scene.health)} health. ${heals}`.trim();
  }
  const width = plain(2 * scene.radius);
  const body = scene.height === null ? `a sphere ${width} m across` : `${plain(scene.height)} m tall and ${width} m wide`;
  const enemies = { follow: "keep their distance, if they are fast enough", stand: "stay put", advised: "move into range" }[scene.enemy_movement];
  return [
    `The player is ${body}, has ${plain(scene.health)} health, and ${moves}.`,
    scene.reaction_time !== null && scene.movement !== "still" ? `He reacts to a blast after ${plain(scene.reaction_time)} s.` : "",
    heals,
    scene.exposed_time && scene.cover_time ? `He spends about ${plain(scene.exposed_time)} s in the open, then ${plain(scene.cover_time)} s in cover.` : "",
    scene.damage_per_second ? `He deals ${plain(scene.damage_per_second)} damage a second.` : "",
    `Enemies ${enemies}.`,
    scene.hold_fire_radius ? `Each holds its fire while another is within ${plain(scene.hold_fire_radius)} m of its line of fire.` : "",
  ].filter(Boolean).join(" ");
}

/** @param {Group[]} groups */
const squadWords = (groups) => groups.map(({ name, count, distance }) =>
  `${count > 1 ? `${count} × ` : ""}${name} at\u00a0${plain(distance)}\u00a0m`).join(", ");

/** The enemies of a fight. Those of a recording have no one distance, and are counted by kind. @param {Outlook} outlook */
function castWords({ groups, scene }) {
  if (scene.recording === null) return squadWords(groups);
  const count = (/** @type {string} */ name) => groups.filter((it) => it.name === name).length;
  return [...new Set(groups.map((it) => it.name))].map((name) => (count(name) > 1 ? `${count(name)} × ${name}` : name)).join(", ");
}

/** @param {string} refusal */
const refusalWords = (refusal) => `Left out, because ${refusal}.`;
