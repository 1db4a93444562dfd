// @ts-check
// The designer's question: who is making this fight hard, and is it easier than the saved workbook's?

/** @type {Figure[]} */
const PLAYED_FIGURES = ["damage_taken", "survival", "time_to_kill", "time_to_clear", "peak_damage", "hit_rate"];
/** The figures that say whether a fight is easier, the weightiest first, each with the way that is easier. @type {[Figure, number][]} */
const EASE = [["survival", 1], ["time_to_kill", 1], ["damage_taken", -1]];

/** @param {string[]} headings @param {Node[]} rows */
const headedTable = (headings, rows) =>
  html("table", "", html("thead", "", html("tr", "", ...headings.map((it) => html("th", "", it)))), html("tbody", "", ...rows));

/** 1 if a figure has risen by more than chance would move it, -1 if it has fallen, or 0. @param {Figure} figure @param {Outlook} now @param {Outlook} saved */
function shift(figure, now, saved) {
  const [own, before] = [now, saved].map((it) => it.figures[figure]);
  if (!own || !before) return 0;
  // A player who dies takes all the health there is. Only the last hit's excess differs, and that says nothing.
  if (figure === "damage_taken" && [now, saved].every((it) => it.figures.time_to_kill?.value !== null)) return 0;
  const [value, low, high] = [own.value, ...before.interval].map((it) => it ?? Infinity);
  // An interval that ends at 0% or 100% may miss it by a rounding.
  return value > high + 1e-6 ? 1 : value < low - 1e-6 ? -1 : 0;
}

/** Each kind of enemy, with its count, its share of the damage, and what that comes to in a fight. @param {Outlook} outlook */
function sharesOf({ groups, figures }) {
  return kindsOf(groups).map((name, kind) => {
    const own = groups.filter((it) => it.name === name), share = own.reduce((sum, it) => sum + it.share, 0);
    return { name, kind, share, count: own.reduce((sum, it) => sum + it.count, 0), damage: share * (figures.damage_taken?.value ?? 0) };
  });
}

/** The headline. @param {Outlook} now @param {Outlook | null} saved */
function answerWords(now, saved) {
  if (saved) {
    const ease = EASE.map(([figure, way]) => way * shift(figure, now, saved)).find(Boolean);
    return !ease ? "About as hard as saved" : ease > 0 ? "Easier than saved" : "Harder than saved";
  }
  const [worst, next] = sharesOf(now).sort((a, b) => b.share - a.share);
  if (!worst?.damage) return "Nobody hurts the player";
  return `${worst.name} ${next ? "hurts most" : "deals all the damage"}`;
}

/** One figure, over the saved workbook's. @param {Figure} figure @param {Outlook} now @param {Outlook | null} saved */
function tile(figure, now, saved) {
  const words = readingWords(now.figures, figure), arrow = saved ? [" ▼", "", " ▲"][shift(figure, now, saved) + 1] : "";
  return html("div", "tile", html("small", "", FIGURES[figure].title), html("b", /\d/.test(words) ? "" : "wordy", words, html("small", "", arrow)),
    html("small", "", saved ? `saved: ${readingWords(saved.figures, figure)}` : "as saved"));
}

/** @param {Outlook} now @param {Outlook | null} saved */
function tiles(now, saved) {
  // The saved fight chooses, so that a tile does not change its subject under a slider.
  const { time_to_kill, time_to_clear } = (saved ?? now).figures;
  /** @type {Figure[]} */
  const figures = ["damage_taken", "survival", time_to_kill?.value === null && time_to_clear ? "time_to_clear" : "time_to_kill"];
  return figures.map((it) => tile(it, now, saved));
}

/** A bar for each kind, with a tick where the saved workbook has it. @param {Outlook} now @param {Outlook | null} saved */
function sharesTable(now, saved) {
  const shares = sharesOf(now), before = new Map(saved ? sharesOf(saved).map((it) => [it.name, it]) : []);
  const most = Math.max(...[...shares, ...before.values()].map((it) => it.damage)) || 1;
  // In the saved order, so that no row moves while a slider does.
  const rank = (/** @type {typeof shares[0]} */ it) => (before.get(it.name) ?? it).damage;
  const percent = (/** @type {number} */ share) => amountWords("hit_rate", share);
  const rows = shares.sort((a, b) => rank(b) - rank(a)).map(({ name, kind, count, share, damage }) => {
    const was = before.get(name), [bar, tick] = [html("i", "dealt"), html("i", "saved")];
    bar.style.width = `${(100 * damage) / most}%`;
    tick.style.width = `${(100 * (was?.damage ?? 0)) / most}%`;
    const jump = Object.assign(html("button", "jump", kindMark(kind), name, count > 1 ? html("small", "", ` ×${count}`) : ""), { value: name, title: `Show the sliders of ${name}` });
    return html("tr", `kind${kind % KIND_COLOURS}`, Object.assign(html("th", "", jump), { scope: "row" }),
      html("td", "", html("div", "damage-bar", html("span", "track", was ? tick : "", bar), html("span", "", amountWords("damage_taken", damage)))),
      html("td", "", html("b", "", percent(share))), saved ? html("td", "soft", was ? percent(was.share) : "–") : "");
  });
  return headedTable(["Who hurts", "Damage in a fight", "Share", ...(saved ? ["Saved"] : [])], rows);
}

/** A badge for the encounter's tests, and the words of those that do not hold. @param {Bound[]} bounds */
function testParts(bounds) {
  const [broken, close] = ["broken", "close"].map((judgement) => bounds.filter((it) => it.judgement === judgement));
  const tally = broken.length ? badge("broken", `${counted(broken.length, "test")} broken`)
    : close.length ? badge("close", `${close.length} too close to call`) : badge("holds", counted(bounds.length, "test holds", "tests hold"));
  const failing = [...broken, ...close].map((it) =>
    html("span", `bound ${it.judgement}`, `${JUDGEMENTS[it.judgement].mark} ${FIGURES[it.figure].title} ${boundWords(it)} `));
  return { tally: bounds.length ? tally : "", failing };
}

/** The usual figures, and any other that has a test. @param {Outlook} outlook */
const figuresOf = ({ figures, bounds }) => [...new Set([...PLAYED_FIGURES, ...bounds.map((it) => it.figure)])].filter((it) => figures[it]);

/** Every figure with its tests, and what else decides them. @param {Outlook} now @param {Outlook | null} saved */
function allFigures(now, saved) {
  const rows = figuresOf(now).map((figure) => html("tr", "", Object.assign(html("th", "", FIGURES[figure].title), { scope: "row" }),
    html("td", "", ...boundedReading(now, figure)), saved ? html("td", "", readingWords(saved.figures, figure)) : ""));
  const idle = now.groups.filter((it) => it.is_idle);
  return [
    headedTable(["Figure", "Now", ...(saved ? ["Saved"] : [])], rows),
    html("p", "caveats", `${caveatWords(now)} ${idle.length ? `These never attack to any effect: ${squadWords(idle)}.` : ""}`),
  ];
}

/** Gives the function that shows a forecast, or that a new one is on its way. @param {(name: string) => void} showCard */
function figuresPanel(showCard) {
  const [section, answer, tests, failures, tileRow, shares, all, intervals] =
    ["figures", "answer", "tests", "failures", "tiles", "shares", "all-figures", "intervals"].map((id) => part(id, HTMLElement));
  // Where the figures have a column of their own, there is room for all of them.
  if (matchMedia("(min-width: 1700px)").matches) all.closest("details")?.setAttribute("open", "");
  shares.onclick = ({ target }) => {
    const name = target instanceof Element && target.closest("button")?.value;
    if (name) showCard(name);
  };

  /** @param {Forecast | null} forecast */
  return (forecast) => {
    section.ariaBusy = String(!forecast?.is_final);
    if (!forecast) return;
    const { result, refusal, runs, is_saved, is_final } = forecast, saved = is_saved ? null : forecast.saved;
    answer.textContent = answer.title = result ? answerWords(result, saved) : "There are no figures";
    tileRow.replaceChildren(...(result ? tiles(result, saved) : [html("p", "", sentence(refusal ?? "the fight cannot be simulated"))]));
    shares.replaceChildren(result ? sharesTable(result, saved) : "");
    // Until it is final it has no tests, and the old ones stay.
    if (!is_final) return;
    const { tally, failing } = testParts(result?.bounds ?? []);
    tests.replaceChildren(tally);
    failures.replaceChildren(...failing);
    all.replaceChildren(...(result ? allFigures(result, saved) : []));
    // The page's own disclosure takes the contents, and so stays open.
    intervals.replaceChildren(...(result ? figureDetails(result, figuresOf(result), runs).querySelectorAll(":scope > :not(summary)") : []));
  };
}
