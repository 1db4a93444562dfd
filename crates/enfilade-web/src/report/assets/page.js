// @ts-check
// Lays out the page, and keeps it in step with the address.

/** The milliseconds of stillness after which the address takes up the place in view. */
const SCROLL_REST = 150;

const SECTIONS = {
  verdict: "Verdict",
  encounters: "Encounters at a glance",
  roster: "Archetypes at a glance",
  fights: "Each encounter",
  archetypes: "Each archetype",
  method: "How this was measured",
};

function masthead() {
  const { title, inputs, revision } = report.source;
  const files = inputs.length > FEW_NAMES ? [...inputs.slice(0, 3), `${inputs.length - 3} more files`] : inputs;
  const source = html("p", "source", "From ", html("b", "", listWords(files)));
  if (revision) {
    source.append(" at commit ", html("code", "", revision.id), ` of ${revision.date}, “${revision.subject}” `,
      html("span", revision.is_modified ? "badge close" : "badge", revision.is_modified ? "with uncommitted changes" : "no uncommitted changes"));
  } else source.append(", with no git revision");
  return html("header", "masthead", html("h1", "", `Balance report: ${title}`), source);
}

function contents() {
  /** @type {Record<string, Node[][]>} */
  const cards = {
    fights: report.encounters.map(({ name }) => [link(name, { encounter: name }), ...(standingOf(name) === "holds" ? [] : standingBadge(name, ""))]),
    archetypes: report.archetypes.map(({ name }) => [link(name, { archetype: name })]),
  };
  for (const [section, flag] of [["fights", "encounter"], ["archetypes", "archetype"]]) {
    const count = report.left_out.find((it) => it.flag === flag)?.count;
    if (count) cards[section].push([html("small", "", `${count} left out`)]);
  }
  const items = Object.entries(SECTIONS).filter(([section]) => cards[section]?.length !== 0).map(([section, title]) =>
    html("li", "", link(title, { section }), cards[section] ? html("ul", "", ...cards[section].map((it) => html("li", "", ...it))) : ""));
  return Object.assign(html("nav", "", html("ul", "", ...items)), { ariaLabel: "Contents" });
}

/** @param {string} label @param {"difficulty" | "player" | "figure"} name @param {string[][]} options their values and texts */
function picker(label, name, options) {
  const select = Object.assign(html("select", "", ...options.map(([value, text]) => new Option(text, value))), { name, id: name });
  select.onchange = () => {
    const element = elementInView(), top = () => element?.getBoundingClientRect().top ?? 0, before = top();
    rewriteAddress({ [name]: select.value });
    showChoices();
    // The cards above it may have grown or shrunk.
    scrollBy(0, top() - before);
  };
  return html("span", "picker", Object.assign(html("label", "", label), { htmlFor: name }), select);
}

/** @param {keyof SECTIONS} name @param {string} kind @param {Node[]} controls @param {Node[]} parts */
const section = (name, kind, controls, parts) =>
  placed(html("section", kind, html("div", "heading", html("h2", "", SECTIONS[name]), ...controls), ...parts), { section: name });

/** @param {string | null} refusal */
const refusalNotice = (refusal) => html("p", "notice", refusalWords(refusal ?? ""));

const roster = html("div", "");
const archetypeBodies = report.archetypes.map(() => html("div", ""));
let shownChoices = "";

function showChoices() {
  if (shownChoices === addressWith({})) return;
  shownChoices = addressWith({});
  const choices = new URLSearchParams(shownChoices.slice(1));
  document.querySelectorAll("select").forEach((it) => (it.value = choices.get(it.name) ?? ""));
  roster.replaceChildren(rosterTable());
  report.archetypes.forEach(({ name, result, refusal }, at) => {
    const body = archetypeBodies[at], wasOpen = !!body.querySelector("details[open]");
    body.replaceChildren(...(result ? archetypeParts(name, result) : [refusalNotice(refusal)]));
    body.querySelector("details")?.toggleAttribute("open", wasOpen);
  });
  refreshLinks();
  fitPictures();
}

function followAddress() {
  followed = location.hash;
  showChoices();
  markContents();
  const target = addressedElement();
  if (!(target instanceof HTMLElement)) return scrollTo(0, 0);
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

const METHOD = [
  `Each figure is from ${report.runs} simulated fights with seed ${report.seed}, on the game's own runtime, and is what “enfilade sim” gives for the same fight. ` +
    `A fight ends when it is decided, or after ${report.seconds} s if the player does not shoot back. “Usually never” means that it does not happen in most of them.`,
  "Times are medians: half of the fights are quicker. The most damage in one second is passed in 1 fight of 10. Under each “Details”, “likely” is the 95% interval.",
  "A margin is how far a figure is from its limit, as a part of that limit; for survival it is in points of a hundred. Difficulties are in order of the damage measured on them.",
  "The ground is flat and empty, and the player follows a script and does not dodge shots. Use the figures to compare fights, and a playtest to judge them.",
];

const archetypeNotices = () => [...leftOutNotice("archetype"), ...leftOutNotice("difficulty"), ...distanceNotice()];

document.title = `Balance report: ${report.source.title}`;
document.body.append(masthead(), contents(), html("main", "",
  verdictSection(),
  section("encounters", "card", [], report.encounters.length
    ? [...leftOutNotice("encounter"), encounterTable()]
    : [html("p", "about", "There are none. They come from the workbook's Encounters sheet.")]),
  section("roster", "card", [
    picker("Show", "figure", DUEL_FIGURES.map((it) => [it, FIGURES[it].title])),
    picker("Player", "player", MOVEMENTS.map((it) => [it, MOVEMENT_WORDS[it]])),
  ], [
    html("p", "about", "One enemy alone against the player, at each distance. More colour is more danger."), ...archetypeNotices(), roster,
    disclosure("The scene", sceneWords(report.scene, `stands still or strafes at ${plain(report.scene.speed)} m/s`)),
  ]),
  report.encounters.length ? section("fights", "cards", [], [
    html("p", "about", `Each replay is the typical one of the ${report.runs} fights. ${TICKET_WORDS}`), arenaKey(),
    ...report.encounters.map(encounterCard),
  ]) : "",
  section("archetypes", "cards", [picker("Difficulty", "difficulty", report.difficulties.map((it) => [it, it]))], [
    html("p", "about", "Each chart keeps its scale on every difficulty. A hollow mark at the top is a player who usually survives."),
    ...report.archetypes.map(({ name }, at) => placed(html("article", "card archetype", html("h3", "", name), archetypeBodies[at]), { archetype: name })),
  ]),
  section("method", "card", [], METHOD.map((it) => html("p", "about", it)))));

let scrolling = 0;
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(rewriteAddress, SCROLL_REST, {});
});
addEventListener("hashchange", followAddress);
// A link to the present address fires no event of its own.
addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && target.hash === location.hash && followAddress());
addEventListener("resize", fitPictures);
addEventListener("beforeprint", () => document.querySelector(".other-tests")?.setAttribute("open", ""));
matchMedia("print").addEventListener("change", fitPictures);
history.scrollRestoration = "manual";
followAddress();
