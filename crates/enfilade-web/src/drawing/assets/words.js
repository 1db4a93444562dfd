// @ts-check
// Figures and scenes in words.

/** A number as it was typed, without the dust of an f32. @param {number} number */
const plain = (number) => String(Number(number.toPrecision(7)));

/** Rounds a tie to even, as `sim` does. Only a quarter is both an exact tie and rounded otherwise here. @param {number} number */
const tenths = (number) => (number % 1 === 0.25 ? number - 0.01 : number).toFixed(1);

/** Rounds a tie to even too. @param {number} number */
const whole = (number) => (number % 2 === 0.5 ? number - 0.5 : number).toFixed(0);

/** So many of a thing: "1 test", "2 tests". @param {number} count @param {string} one */
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** Words with a capital and a full stop. @param {string} words */
const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

/**
 * `method` says how the figure is taken from many fights.
 * @type {Record<Figure, {title: string, unit: string, scale: number, method: string}>}
 */
const FIGURES = {
  time_to_kill: { title: "Player dies after", unit: " s", scale: 1, method: "half of the fights are quicker" },
  survival: { title: "Player survives", unit: "%", scale: 100, method: "the share of the fights" },
  time_to_clear: { title: "Player wins after", unit: " s", scale: 1, method: "half of the wins are quicker" },
  damage_taken: { title: "Damage taken", unit: "", scale: 1, method: "the average fight" },
  damage_per_second: { title: "Damage a second", unit: "", scale: 1, method: "the average over the fights" },
  peak_damage: { title: "Most damage in one second", unit: "", scale: 1, method: "passed in 1 fight of 10" },
  hit_rate: { title: "Enemy shots that hit", unit: "%", scale: 100, method: "of all pellets, with those missed on purpose" },
};
/** @type {Figure[]} */
const DUEL_FIGURES = ["time_to_kill", "hit_rate", "damage_per_second"];
/** @type {Movement[]} */
const MOVEMENTS = ["still", "strafe"];
const MOVEMENT_WORDS = { still: "standing still", strafe: "strafing" };

const TICKET_WORDS = "Only a few enemies may attack at once. One that has its turn holds a ticket.";

/** A value with its unit: "8.1 s", "76%", "98". @param {Figure} figure @param {number} value */
function amountWords(figure, value) {
  const { unit, scale } = FIGURES[figure], number = value * scale;
  // 99.6% must not read as always, nor 0.4 as nothing.
  const isNearAnEnd = (number > 0 && number < 1) || (unit === "%" && number > 99 && number < 100);
  return (unit === " s" || figure === "damage_per_second" || isNearAnEnd ? tenths(number) : whole(number)) + unit;
}

/** A figure as it is read: its amount, or why it has none. @param {Figure} figure @param {Estimate | null} estimate @param {number | null} horizon */
function figureWords(figure, estimate, horizon) {
  if (!estimate) return figure === "hit_rate" ? "no aimed shots" : "–";
  if (estimate.value !== null) return amountWords(figure, estimate.value);
  // Only a time can lack an amount, and it is read after its label: "Player dies after".
  return figure === "time_to_kill" && horizon !== null ? `over ${plain(horizon)} s` : "usually never";
}

/** The same for one of a fight's figures. @param {Figures} figures @param {Figure} figure */
const readingWords = (figures, figure) => figureWords(figure, figures[figure], figures.horizon);

/** One of a fight's figures, with no interval. @param {Figures} figures @param {Figure} figure */
const reading = (figures, figure) => [html(figures[figure] ? "b" : "small", "", readingWords(figures, figure))];

/** A figure's 95% interval: "likely between 7.0 and 7.4 s". @param {Figure} figure @param {Estimate} estimate @param {number | null} horizon */
function intervalWords(figure, { interval }, horizon) {
  const { unit, scale } = FIGURES[figure], [low, high] = interval.map((it) => (it === null ? null : tenths(it * scale)));
  if (low === null) return horizon === null ? "likely never" : `likely over ${plain(horizon)} s`;
  if (high === null) return `likely ${low}${unit} or more`;
  return low === high ? `likely ${low}${unit}` : `likely between ${low} and ${high}${unit}`;
}

const JUDGEMENTS = {
  holds: { mark: "✓", words: "holds" },
  broken: { mark: "✗", words: "broken" },
  close: { mark: "?", words: "too close to call" },
};

/** @param {Bound["judgement"]} judgement */
const badge = (judgement, words = JUDGEMENTS[judgement].words) => html("span", `badge ${judgement}`, `${JUDGEMENTS[judgement].mark} ${words}`);

/** What a test asks for: "at least 8 s". @param {Bound} bound */
const boundWords = ({ figure, is_min, value }) => `${is_min ? "at least" : "at most"} ${plain(value * FIGURES[figure].scale)}${FIGURES[figure].unit}`;

/** A figure, and a line for each of its tests. @param {Outlook} outlook @param {Figure} figure */
function boundedReading({ figures, bounds }, figure) {
  const lines = bounds.filter((it) => it.figure === figure).map((bound) => {
    const { mark, words } = JUDGEMENTS[bound.judgement];
    return html("div", `bound ${bound.judgement}`, `${mark} ${bound.judgement === "holds" ? "" : `${words}: `}${boundWords(bound)}`);
  });
  return [...reading(figures, figure), ...lines];
}

/** A test's own figure. `check` plays as few fights as will tell, or as many. @param {Bound} bound */
const findingWords = ({ figure, found, horizon, runs, seconds }) =>
  `${figureWords(figure, found, horizon)}, ${intervalWords(figure, found, horizon)}, over ${counted(runs, "fight")} of up to ${plain(seconds)} s`;

/** The intervals of these figures and of the tests, one click away. @param {Outlook} outlook @param {Figure[]} shown @param {number} runs */
function figureDetails({ figures, bounds }, shown, runs) {
  const ofFigures = shown.flatMap((figure) => {
    const estimate = figures[figure], { title, method } = FIGURES[figure];
    return estimate ? `${title}: ${intervalWords(figure, estimate, figures.horizon)} (${method}).` : [];
  });
  const ofTests = bounds.map((it) => `The test “${FIGURES[it.figure].title.toLowerCase()} ${boundWords(it)}” found ${findingWords(it)}.`);
  return disclosure("Details", html("p", "", `Over ${counted(runs, "fight")}. “Likely” is the 95% interval.`),
    html("ul", "", ...[...ofFigures, ...ofTests].map((it) => html("li", "", it))));
}

/** What else decides the figures, as sentences. @param {Outlook} outlook */
const caveatWords = ({ caveats }) => caveats.map(sentence).join(" ");

/** @param {Scene} scene */
const movementWords = ({ movement, speed }) => (movement === "still" ? "stands still" : `${movement}s at ${plain(speed)} m/s`);

/** @param {Scene} scene @param {string} moves */
function sceneWords(scene, moves) {
  const heals = scene.regen_rate ? `Health comes back at ${plain(scene.regen_rate)} a second after ${plain(scene.regen_delay)} s unhurt.` : "";
  if (scene.recording !== null) {
    return `Everyone moves, sees, spawns and dies as in ${scene.recording}, so the player does not react to these numbers. The player has ${plain(scene.health)} health. ${heals}`.trim();
  }
  const width = plain(2 * scene.radius);
  const body = scene.height === null ? `a sphere ${width} m across` : `${plain(scene.height)} m tall and ${width} m wide`;
  const enemies = { follow: "keep their distance, if they are fast enough", stand: "stay put", advised: "move into range" }[scene.enemy_movement];
  return [
    `The player is ${body}, has ${plain(scene.health)} health, and ${moves}.`,
    scene.reaction_time !== null && scene.movement !== "still" ? `A blast is noticed after ${plain(scene.reaction_time)} s.` : "",
    heals,
    scene.exposed_time && scene.cover_time ? `The player spends about ${plain(scene.exposed_time)} s in the open, then ${plain(scene.cover_time)} s in cover.` : "",
    scene.damage_per_second ? `The player deals ${plain(scene.damage_per_second)} damage a second.` : "",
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
