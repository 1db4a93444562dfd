// @ts-check
// How a life ended. It has only that life's own facts, so nothing that is tuned later can change it.

/** Of the kinds that hurt the player, so many are named. */
const MOST_SOURCES = 4;

/** @param {Frame} frame */
function endingParts({ life: { is_simulated, ending, seconds, last_attacker }, replay: { enemies } }) {
  const after = `after ${tenths(seconds)} s`, who = is_simulated ? "The player" : "You";
  if (ending !== "died") return [`${who} ${ending === "cleared" ? "won" : "was still alive"} ${after}`];
  if (last_attacker === null) return [`${who} died ${after}`];
  const { name } = enemies[last_attacker];
  return [kindMark(kindsOf(enemies).indexOf(name)), `${name} (${last_attacker + 1}) killed ${who.toLowerCase()} ${after}`];
}

/** @param {Frame} frame */
function showSummary(frame) {
  const { life: { damage, pellets, hits, peak_damage }, replay: { enemies } } = frame;
  const dealtBy = (/** @type {string} */ name) => damage.reduce((sum, it, at) => sum + (enemies[at].name === name ? it : 0), 0);
  const sources = kindsOf(enemies).map((name, kind) => ({ name, kind, dealt: dealtBy(name) })).filter((it) => it.dealt > 0).sort((a, b) => b.dealt - a.dealt);
  const named = sources.slice(0, MOST_SOURCES).map(({ name, kind, dealt }) => html("span", "", kindMark(kind), `${name} `, html("b", "", amountWords("damage_taken", dealt))));
  const fact = (/** @type {Figure} */ figure, /** @type {number} */ value) => html("span", "", `${FIGURES[figure].title} `, html("b", "", amountWords(figure, value)));
  part("summary", HTMLElement).hidden = false;
  part("ending", HTMLElement).replaceChildren(...endingParts(frame));
  part("verdict", HTMLElement).replaceChildren(
    html("p", "", fact("damage_taken", damage.reduce((sum, it) => sum + it, 0)), ...named,
      sources.length > MOST_SOURCES ? `and ${sources.length - MOST_SOURCES} more` : ""),
    html("p", "soft", fact("peak_damage", peak_damage), pellets ? fact("hit_rate", hits / pellets) : ""));
}
