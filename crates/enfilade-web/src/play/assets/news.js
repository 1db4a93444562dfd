// @ts-check
// What a save brought: its mistakes, what `check` says of it, and the sliders that gave way. The
// messages go under the fight, never over it.

/** A fill of one column can make thousands of problems. The others wait behind a button. */
const FIRST_PROBLEMS = 50;

/** @param {{code: string}} problem */
const isBrokenTest = ({ code }) => code === "balance";

/** @param {Problem} problem */
const problemItem = ({ code, place, message, help }) => html("li", "",
  html("div", "", isBrokenTest({ code }) ? badge("broken", "broken test") : "", " ", html("b", "", place ?? "")),
  html("div", "", message),
  html("div", "soft", ...(help ?? "").split("`").map((it, at) => (at % 2 ? html("code", "", it) : it))));

/** @param {Problem[]} problems */
function problemList(problems) {
  const list = html("ul", "", ...problems.slice(0, FIRST_PROBLEMS).map(problemItem)), rest = problems.slice(FIRST_PROBLEMS);
  const more = html("li", "", html("button", "", `Show the other ${rest.length}`));
  more.onclick = () => {
    more.remove();
    for (const problem of rest) list.append(problemItem(problem));
  };
  if (rest.length) list.append(more);
  return list;
}

/** "1 broken test and 2 warnings". @param {Problem[]} problems */
function tallyWords(problems) {
  const broken = problems.filter(isBrokenTest).length, warnings = problems.length - broken;
  return [broken && counted(broken, "broken test"), warnings && counted(warnings, "warning")].filter(Boolean).join(" and ");
}

/** A message that is redrawn only when it has changed, so that it keeps its scroll and is spoken once. @param {string} id @param {string} role @param {() => void} close */
function messageBox(id, role, close) {
  const element = Object.assign(html("div", ""), { id, role, hidden: true });
  let shown = "";
  part("news", HTMLElement).append(element);
  return {
    element,
    /** @param {string} tone @param {string} title @param {Problem[] | string[]} items @param {() => HTMLElement} list */
    show(tone, title, items, list) {
      const next = JSON.stringify([title, items]);
      if (next === shown) return;
      const dismiss = Object.assign(html("button", "", "Dismiss"), { onclick: () => (part("field", HTMLElement).focus(), close()) });
      [shown, element.className, element.hidden] = [next, `notice ${tone}`, !items.length];
      element.replaceChildren(html("header", "", html("h2", "", title), dismiss), Object.assign(list(), { tabIndex: 0 }));
    },
  };
}

/** @param {Tune} tune */
function newsBoard(tune) {
  const ofSave = messageBox("problems", "alert", () => (ofSave.element.hidden = true));
  const ofSliders = messageBox("notices", "status", () => tune("dismiss"));
  /** @type {{setup: Setup | null, checked: Checked | null}} */
  const now = { setup: null, checked: null };
  let status = "";

  /** The workbook's state stays in the top bar, where it brings back a message that was dismissed. @param {Bound["judgement"] | null} judgement @param {string} words */
  function showStatus(judgement, words) {
    if (words === status) return;
    const hasMessage = judgement === "broken" || judgement === "close", mark = judgement ? badge(judgement, words) : html("span", "badge", words);
    const button = Object.assign(html("button", "jump", mark), { onclick: () => (ofSave.element.hidden = !ofSave.element.hidden) });
    status = words;
    part("workbook", HTMLElement).replaceChildren(hasMessage ? button : mark);
  }

  function show() {
    if (!now.setup) return;
    const { mistakes, notices, saves } = now.setup, checked = now.checked?.saves === saves ? now.checked : null;
    const found = [...(checked?.problems ?? [])].sort((a, b) => Number(isBrokenTest(b)) - Number(isBrokenTest(a)));
    ofSliders.show("", "Your sliders", notices, () => html("ul", "", ...notices.map((it) => html("li", "", it))));
    if (mistakes.length) {
      const count = counted(mistakes.length, "mistake");
      ofSave.show("broken", `That save has ${count}. The fight keeps the last good numbers.`, mistakes, () => problemList(mistakes));
      return showStatus("broken", `Last save not used: ${count}`);
    }
    const isBroken = found.some(isBrokenTest);
    ofSave.show(isBroken ? "broken" : "", `The save is in the fight, but it has ${tallyWords(found)}.`, found, () => problemList(found));
    if (!saves) showStatus(null, "Each save of the workbook changes the fight");
    else if (!checked?.is_done) showStatus(null, "Saved. Playing every test…");
    else if (found.length) showStatus(isBroken ? "broken" : "close", `Saved, with ${tallyWords(found)}`);
    else showStatus("holds", "Saved. No warnings, and no test is broken");
  }

  return {
    showSetup: (/** @type {Setup} */ setup) => ((now.setup = setup), show()),
    showChecked: (/** @type {Checked | null} */ checked) => ((now.checked = checked), show()),
  };
}
