// @ts-check
// What the reader has chosen. It lives in the address, so that a link, a reload and Back all keep it.

/** @typedef {{difficulty?: string, player?: string, figure?: string, archetype?: string, encounter?: string}} Choices */

function chosen() {
  const address = new URLSearchParams(location.hash.slice(1)), { difficulties } = report;
  const levels = [difficulties.indexOf(address.get("difficulty") ?? ""), difficulties.findIndex((it) => it.toLowerCase() === "normal")];
  return {
    level: levels.find((it) => it >= 0) ?? (difficulties.length - 1) >> 1,
    player: MOVEMENTS.find((it) => it === address.get("player")) ?? MOVEMENTS[0],
    figure: DUEL_FIGURES.find((it) => it === address.get("figure")) ?? DUEL_FIGURES[0],
    archetype: address.get("archetype"),
    encounter: address.get("encounter"),
  };
}

/** The present choices, with these changed. @param {Choices} changes */
function addressWith(changes) {
  const { level, player, figure } = chosen();
  return `#${new URLSearchParams({ difficulty: report.difficulties[level], player, figure, ...changes })}`;
}

/** @param {string} text @param {Choices} changes */
const link = (text, changes) => Object.assign(html("a", "", text), { href: addressWith(changes) });
