// @ts-check
// The verdict that opens the page: what is broken, and what is nearest to breaking.

/** How many of the tests that hold are shown before a click. */
const TIGHTEST = 5;
/** The margin at which a bar is full. */
const FULL_MARGIN = 0.5;

const playedEncounters = new Map(report.encounters.map((it) => [it.name, it]));

/**
 * A test's figure. `check` stops after a few fights once it is sure, so the encounter's own figure,
 * from more fights, is the better one wherever it agrees with the judgement.
 * @param {Test} test @returns {Estimate}
 */
function figureOf({ encounter, figure, found, runs, judgement, is_min, value }) {
  const own = playedEncounters.get(encounter)?.result?.figures[figure];
  if (runs >= report.runs || !own || own.value === null) return found;
  return (is_min ? own.value >= value : own.value <= value) === (judgement === "holds") ? own : found;
}

/**
 * How far a figure is inside its bound, or below 0 outside it: in the figure's own unit, and as a part
 * of the bound. Survival is a part already.
 * @param {Test} test
 */
function marginOf(test) {
  const { value, is_min, figure, judgement } = test, found = figureOf(test).value;
  if (found === null) return judgement === "holds" ? { gap: Infinity, part: Infinity } : { gap: -Infinity, part: -Infinity };
  const gap = is_min ? found - value : value - found;
  return { gap, part: figure === "survival" || gap === 0 ? gap : gap / value };
}

/** @param {Test} test */
function marginWords(test) {
  const { gap, part } = marginOf(test), { unit, scale } = FIGURES[test.figure], size = Math.abs(gap) * scale;
  if (!Number.isFinite(gap)) return { holds: "well clear", broken: "far off", close: "not known" }[test.judgement];
  if (size < 1e-5) return "right on the limit";
  const amount = size < 0.05 ? "under 0.1" : unit === " s" ? tenths(size) : plain(Number(tenths(size)));
  const words = `${amount}${unit === "%" ? " points" : unit} ${gap > 0 ? "to spare" : test.is_min ? "short" : "over"}`;
  return unit === "%" || !Number.isFinite(part) ? words : `${words} (${whole(100 * Math.abs(part))}%)`;
}

/** A bar from the limit: to the right for room to spare, to the left for a miss. @param {Test} test */
function marginBar(test) {
  const { part } = marginOf(test), bar = html("i", test.judgement);
  bar.style.width = `${50 * Math.min(1, Math.abs(part) / FULL_MARGIN)}%`;
  bar.style[part < 0 ? "right" : "left"] = "50%";
  return html("span", "margin", bar);
}

/** @type {Bound["judgement"][]} */
const WORST_FIRST = ["broken", "close", "holds"];

/** The broken first, and within each judgement the least margin first. */
const rankedTests = WORST_FIRST.flatMap((judgement) => report.verdict.tests
  .filter((it) => it.judgement === judgement).sort((a, b) => Math.sign(marginOf(a).part - marginOf(b).part) || 0));

/** @param {string} name */
const testsOf = (name) => rankedTests.filter((it) => it.encounter === name);

/** An encounter's name, as a link if it has a card. @param {string} name */
const encounterLink = (name) => (playedEncounters.has(name) ? link(name, { encounter: name }) : html("b", "", name));

/** @param {string | null} note */
const noteParts = (note) => (note ? [html("p", "note", note)] : []);

/** @param {Test[]} tests */
function testTable(tests) {
  const rows = tests.map((test) => html("tr", "",
    rowHeading(encounterLink(test.encounter), ...noteParts(test.note)),
    cell("Test", `${FIGURES[test.figure].title} `, html("b", "", boundWords(test)),
      test.judgement !== "holds" && test.cell ? html("small", "cell", test.cell) : ""),
    cell("Found", html("b", "", figureWords(test.figure, figureOf(test), test.horizon)),
      test.runs > report.runs ? html("small", "cell", `over ${counted(test.runs, "fight")}`) : ""),
    cell("Margin", marginWords(test), marginBar(test)),
    cell("Verdict", badge(test.judgement))));
  return table("tests", ["Encounter and designer's note", "Test", "Found", "Margin", "Verdict"], html("tbody", "", ...rows));
}

/** @param {Problem} problem */
const problemNotice = ({ is_error, message, help, place }) =>
  html("p", is_error ? "notice broken" : "notice", `${message}.`, html("small", "cell", [help && sentence(help.replaceAll("`", "")), place].filter(Boolean).join(" ")));

/** The verdict in a few words, and its colour. */
function headline() {
  const { passes, tests, problems } = report.verdict;
  const [broken, close] = WORST_FIRST.map((judgement) => tests.filter((it) => it.judgement === judgement).length);
  const some = (/** @type {number} */ count) => `${count} of ${counted(tests.length, "test")} ${count === 1 ? "is" : "are"}`;
  if (broken) return { kind: "broken", words: `Not balanced: ${some(broken)} broken${close ? `, and ${close} too close to call` : ""}` };
  if (close) return { kind: "close", words: `Not settled: ${some(close)} too close to call` };
  if (!passes) return { kind: "broken", words: `Not ready: ${counted(problems.filter((it) => it.is_error).length, "problem")} with the tested fights` };
  if (!tests.length) return { kind: "untested", words: "No tests yet" };
  return { kind: "holds", words: `Balanced: ${tests.length === 1 ? "the one test holds" : `all ${counted(tests.length, "test")} hold`}` };
}

function verdictSection() {
  const { passes, tests, problems } = report.verdict, { kind, words } = headline();
  const failing = rankedTests.filter((it) => it.judgement !== "holds"), holding = rankedTests.slice(failing.length);
  const [tightest, others] = [holding.slice(0, TIGHTEST), holding.slice(TIGHTEST)];
  const banner = html("div", `banner ${kind}`, html("h2", "", words), tests.length || problems.length
    ? html("p", "", "A test is a limit that a designer set on an encounter. ", html("code", "", "enfilade check"), passes ? " passes." : " fails.")
    : html("p", "", "To say what balanced means, give a row of the Encounters sheet a limit, such as MinTimeToKill or MaxSurvival."));
  const section = html("section", "card verdict", banner);
  if (failing.length) section.append(html("h3", "", "To fix"), testTable(failing));
  section.append(...problems.map(problemNotice));
  if (tightest.length) section.append(html("h3", "", "Nearest to breaking"), testTable(tightest));
  if (others.length) {
    section.append(disclosure(`${counted(others.length, "more test holds", "more tests hold")}, with more room`, testTable(others)));
    section.lastElementChild?.classList.add("other-tests");
  }
  if (tests.length) {
    const lines = rankedTests.map((it) => html("li", "", `${it.encounter}, ${FIGURES[it.figure].title.toLowerCase()} ${boundWords(it)}: ${findingWords(it)}.`));
    section.append(disclosure("Details", html("p", "", "What the tests found. Each stops as soon as its answer is sure, and “likely” is the 95% interval."), html("ul", "", ...lines)));
  }
  return placed(section, { section: "verdict" });
}
