// @ts-check
// One slider, with a box to type in and a button that undoes it.

/** Names from a sheet, as they are read and searched. @param {string} name */
const spaced = (name) => name.replaceAll("_", " ");

/** @param {Slider} slider @param {string} id @param {string} owner the row that needs no naming, since its card does that @param {Tune} tune */
function sliderRow({ cell, table, row, field, help, formula, unit }, id, owner, tune) {
  const words = spaced(field), name = `${row} ${words}`;
  const range = Object.assign(html("input", ""), { type: "range", id, ariaLabel: name, ariaDescription: help });
  const typed = Object.assign(html("input", ""), { type: "text", maxLength: 100, ariaLabel: `${name}, typed` });
  const undo = Object.assign(html("button", "", "↺"), { ariaLabel: `Undo ${name}` });
  const source = formula ? "formula" : !table ? "constant" : row === owner ? "" : row;
  const label = Object.assign(html("label", "", words, " ", html("small", "", source)), { htmlFor: id, title: [help, formula].filter(Boolean).join("\n") });
  const element = html("div", "slider", label, range, typed, html("small", "unit", unit), undo);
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
    terms: `${name} ${table === "Weapons" ? "gun weapon" : table}`,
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
