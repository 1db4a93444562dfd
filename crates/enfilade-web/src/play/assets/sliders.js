// @ts-check
// The sliders, grouped by row. They are rebuilt only when the cells are others, so focus and a drag survive an answer.

/** @typedef {(tweak: Record<string, unknown> | "save") => void} Tune */

/** @param {Slider} slider @param {number} at @param {Tune} tune */
function sliderRow({ cell, row, field, help, formula, unit }, at, tune) {
  const words = field.replaceAll("_", " "), name = `${row} ${words}`, id = `slider-${at}`;
  const range = Object.assign(html("input", ""), { type: "range", id, ariaLabel: name, ariaDescription: help });
  const typed = Object.assign(html("input", ""), { type: "text", maxLength: 100, ariaLabel: `${name}, typed` });
  const undo = Object.assign(html("button", "", "↺"), { ariaLabel: `Undo ${name}` });
  const element = html("div", "slider", Object.assign(html("label", "", formula ? `${words} ƒ` : words), { htmlFor: id, title: [help, formula].filter(Boolean).join("\n") }), range, typed, html("small", "", unit), undo);
  let isTyping = false;
  range.oninput = () => ((typed.value = range.value), tune({ slide: { cell, value: range.valueAsNumber } }));
  typed.oninput = () => (isTyping = true);
  typed.onblur = () => (isTyping = false);
  typed.onchange = () => {
    // A plain number is in the unit beside the box. Anything else is read as its cell would read it.
    const text = typed.value.trim();
    isTyping = false;
    tune(/^-?\d*\.?\d{1,15}$/.test(text) ? { slide: { cell, value: Number(text) } } : { type: { cell, text } });
  };
  undo.onclick = () => (range.focus(), tune({ undo: cell }));
  return {
    element,
    name: name.toLowerCase().replaceAll("_", " "),
    /** @param {Slider} now */
    show({ range: [least, most], step, value, saved, text, is_set }) {
      Object.assign(range, { min: plain(least), max: plain(Math.max(most, value ?? most)), step: plain(step) });
      range.value = String(value ?? least);
      range.ariaValueText = value === null ? text : `${plain(value)} ${unit}`;
      if (!isTyping) typed.value = value === null ? text ?? "" : plain(value);
      element.classList.toggle("set", is_set);
      element.classList.toggle("moved", value !== saved);
      undo.title = `Back to ${saved === null ? "what is saved" : plain(saved)}`;
    },
  };
}

/** Gives the function that shows a setup's sliders. @param {HTMLElement} list @param {HTMLInputElement} search @param {Tune} tune */
function sliderList(list, search, tune) {
  /** @type {ReturnType<typeof sliderRow>[]} */
  let rows = [];
  let shape = "";
  function filter() {
    const words = search.value.toLowerCase().replaceAll("_", " ").split(" ").filter(Boolean);
    for (const { element, name } of rows) element.hidden = !words.every((it) => name.includes(it));
    list.querySelectorAll("details").forEach((group) => Object.assign(group, { hidden: !group.querySelector(".slider:not([hidden])"), open: true }));
  }
  search.oninput = filter;

  /** @param {Slider[]} sliders */
  return (sliders) => {
    const next = JSON.stringify(sliders.map(({ cell, unit, help, formula }) => [cell, unit, help, formula]));
    if (next !== shape) {
      [shape, rows] = [next, sliders.map((it, at) => sliderRow(it, at, tune))];
      list.replaceChildren();
      sliders.forEach(({ table, row }, at) => {
        if (sliders[at - 1]?.row !== row || sliders[at - 1].table !== table) list.append(html("details", "", html("summary", "", row, " ", html("small", "", table))));
        list.lastElementChild?.append(rows[at].element);
      });
      filter();
    }
    sliders.forEach((it, at) => rows[at].show(it));
  };
}
