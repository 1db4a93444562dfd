// @ts-check
// What the reader has chosen, and where the reader is. Both live in the address, so that a shared link,
// a reload and Back all keep them.

/**
 * @typedef {{section?: string, archetype?: string, encounter?: string}} Place
 * @typedef {Place & {difficulty?: string, player?: string, figure?: string}} Choices
 */

function chosen() {
  const address = new URLSearchParams(location.hash.slice(1)), { difficulties } = report;
  const levels = [difficulties.indexOf(address.get("difficulty") ?? ""), difficulties.findIndex((it) => it.toLowerCase() === "normal")];
  return {
    level: levels.find((it) => it >= 0) ?? (difficulties.length - 1) >> 1,
    player: MOVEMENTS.find((it) => it === address.get("player")) ?? MOVEMENTS[0],
    figure: DUEL_FIGURES.find((it) => it === address.get("figure")) ?? DUEL_FIGURES[0],
  };
}

/** The present choices with these changed, and no place unless they name one. @param {Choices} changes */
function addressWith(changes) {
  const { level, player, figure } = chosen();
  return `#${new URLSearchParams({ difficulty: report.difficulties[level], player, figure, ...changes })}`;
}

/** @type {WeakMap<Element, Choices>} */
const linkChanges = new WeakMap();

/** @param {string} text @param {Choices} changes */
function link(text, changes) {
  const anchor = Object.assign(html("a", "", text), { href: addressWith(changes) });
  linkChanges.set(anchor, changes);
  return anchor;
}

/** Makes every link carry the present choices. */
function refreshLinks() {
  for (const anchor of document.querySelectorAll("a")) anchor.href = addressWith(linkChanges.get(anchor) ?? {});
}

/** @type {Map<Element, Place>} */
const places = new Map();

/** Makes an element one that the address can name. @param {HTMLElement} element @param {Place} place */
function placed(element, place) {
  places.set(element, place);
  element.classList.add("place");
  return Object.assign(element, { tabIndex: -1 });
}

/** @param {Place | undefined} place */
function isAddressed(place) {
  const address = new URLSearchParams(location.hash.slice(1));
  return !!place && Object.entries(place).every(([kind, name]) => address.get(kind) === name);
}

const addressedElement = () => [...places.keys()].find((it) => isAddressed(places.get(it)));

/** The place being read: the addressed one while it starts on the screen, or else the one across the screen's upper third. */
function elementInView() {
  const addressed = addressedElement(), top = (/** @type {Element} */ it) => it.getBoundingClientRect().top;
  if (addressed && top(addressed) >= 0 && top(addressed) < 0.8 * innerHeight) return addressed;
  if (scrollY === 0) return undefined;
  return [...document.querySelectorAll(".place")].filter((it) => top(it) < innerHeight / 3).pop();
}

/** The address that the page has gone to. It lags for a moment after a click on a link. */
let followed = "";

/** Writes these choices and the place in view into the address, with no new step for Back. @param {Choices} changes */
function rewriteAddress(changes) {
  if (followed !== location.hash) return;
  const element = elementInView(), address = addressWith({ ...changes, ...(element && places.get(element)) });
  if (address !== location.hash) history.replaceState(null, "", address);
  followed = location.hash;
  markContents();
}

function markContents() {
  for (const anchor of document.querySelectorAll("nav a")) {
    if (isAddressed(linkChanges.get(anchor))) anchor.setAttribute("aria-current", "location");
    else anchor.removeAttribute("aria-current");
  }
}
