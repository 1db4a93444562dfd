// @ts-check
// Lays out the page, and keeps it in step with the address.

/** @template T @param {string} kind @param {Row<T>} row @param {(result: T) => Node[]} parts */
function card(kind, { name, result, refusal }, parts) {
  const body = result ? parts(result) : [html("p", "notice", refusalWords(refusal ?? ""))];
  return Object.assign(html("section", kind, html("h3", "", name), ...body), { tabIndex: -1 });
}

/** @param {string} label @param {"difficulty" | "player" | "figure"} name @param {string[][]} options their values and texts */
function picker(label, name, options) {
  const select = Object.assign(html("select", "", ...options.map(([value, text]) => new Option(text, value))), { name });
  select.onchange = () => {
    history.replaceState(null, "", addressWith({ [name]: select.value }));
    showChoices();
  };
  return html("label", "", label, select);
}

const overviews = { archetypes: html("div", ""), encounters: html("div", "") };
const archetypeCards = html("div", "");
const encounterCards = html("div", "", ...report.encounters.map((it) => card("encounter", it, encounterParts)));
let shownChoices = "";

function showChoices() {
  if (shownChoices === addressWith({})) return;
  shownChoices = addressWith({});
  const choices = new URLSearchParams(shownChoices.slice(1)), scrolled = scrollY;
  document.querySelectorAll("select").forEach((it) => (it.value = choices.get(it.name) ?? ""));
  overviews.archetypes.replaceChildren(archetypeTable());
  overviews.encounters.replaceChildren(encounterTable());
  archetypeCards.replaceChildren(...report.archetypes.map((row) => card("archetype", row, (it) => archetypeParts(row.name, it))));
  fitPictures();
  scrollTo(0, scrolled);
}

function followAddress() {
  showChoices();
  const { archetype, encounter } = chosen();
  const target = archetypeCards.children[report.archetypes.findIndex((it) => it.name === archetype)] ??
    encounterCards.children[report.encounters.findIndex((it) => it.name === encounter)];
  if (!(target instanceof HTMLElement)) return;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

const METHOD = [
  `Every figure is from ${report.runs} runs with seed ${report.seed}, on the game's own runtime, and is what enfilade sim gives ` +
    "for the same fight. The small numbers are its 95% interval: more runs would very likely put it between them. Bounds are judged as enfilade check judges them.",
  "Time to kill and time to clear are medians. Survival is the part of the runs that he outlives. The worst second is the most damage in any one " +
    "second of a run, and one run in ten is worse. The hit rate counts pellets, deliberate misses too. Difficulties are in order of the damage measured on them.",
  "A pattern shows where the first pellets passed him, but for the wildest few. A replay is the middle one of 15 runs, by how long he lives. " +
    "The ground is flat and empty, and he follows a script: he does not dodge what he sees coming.",
];

document.title = `${report.title}: Enfilade report`;
document.body.append(
  html("h1", "", document.title),
  html("p", "", `Each figure is from ${report.runs} simulated fights. A fight ends when it is decided, or after ${report.seconds} s if the player does not shoot. The small numbers are its 95% interval.`),
  ...report.left_out.filter((it) => it.count).map(({ what, shown, count, names }) => html("details", "notice",
    html("summary", "", `Showing ${shown} ${what}; ${count} left out`),
    names.join(", ") + (count > names.length ? `, and ${count - names.length} more` : ""))),
  html("section", "",
    html("header", "", html("h2", "", "One enemy against the player"),
      picker("Show", "figure", DUEL_FIGURES.map((it) => [it, FIGURES[it].title])),
      picker("Player", "player", MOVEMENTS.map((it) => [it, MOVEMENT_WORDS[it]]))),
    html("p", "", `${sceneWords(report.scene, `stands still or strafes at ${plain(report.scene.speed)} m/s`)} More colour is more danger, and a dash is out of range.`),
    overviews.archetypes),
  html("section", "", html("h2", "", "Encounters against their bounds"), ...(report.encounters.length
    ? [html("p", "", boundsWords()), overviews.encounters]
    : [html("p", "", "There are none. They come from a sheet's Encounters table.")])),
  html("div", "", html("header", "sticky", html("h2", "", "Archetypes"),
    picker("Difficulty", "difficulty", report.difficulties.map((it) => [it, it]))), archetypeCards),
  report.encounters.length ? html("div", "", html("header", "", html("h2", "", "Encounters")), encounterCards) : "",
  html("h2", "", "Method"), ...METHOD.map((it) => html("p", "", it)));

addEventListener("hashchange", followAddress);
addEventListener("resize", fitPictures);
// A link to the present address fires no event of its own.
addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && target.hash === location.hash && followAddress());
followAddress();
