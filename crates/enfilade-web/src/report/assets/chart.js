// @ts-check
// Axes, marks and tables.

/** @typedef {{label: string, from: number, to: number}} Axis */

/** The pixels to the left and the right of a plot. */
const MARGINS = [44, 12];

/** Round values along an axis. @param {Axis} axis @param {number} most */
function ticks({ from, to }, most) {
  const rough = (to - from) / Math.max(2, most), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((it) => it * power >= rough) ?? 10), first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, at) => (first + at) * step);
}

/** Draws a grid with labels, and gives its scales. @param {Element} svg @param {number} width @param {number} tall @param {Axis} across @param {Axis} up */
function axes(svg, width, tall, across, up) {
  const left = MARGINS[0], wide = width - left - MARGINS[1], top = 10, bottom = top + tall;
  /** @param {number} value */
  const x = (value) => left + (wide * (value - across.from)) / (across.to - across.from);
  /** @param {number} value */
  const y = (value) => bottom - (tall * (value - up.from)) / (up.to - up.from);
  /** @param {number} tick */
  const label = (tick) => (tick >= 1e4 ? tick.toLocaleString("en", { notation: "compact" }) : plain(tick));
  for (const tick of ticks(across, wide / 40)) {
    draw(svg, "path", { class: "grid", d: `M${x(tick)} ${top}V${bottom}` });
    draw(svg, "text", { x: x(tick), y: bottom + 16 }, label(tick));
  }
  for (const tick of ticks(up, tall / 22)) {
    draw(svg, "path", { class: "grid", d: `M${left} ${y(tick)}h${wide}` });
    draw(svg, "text", { class: "end", x: left - 6, y: y(tick) + 4 }, label(tick));
  }
  draw(svg, "text", { x: left + wide / 2, y: bottom + 32 }, across.label);
  return { x, y, height: bottom + 38 };
}

/** A circle for a still player, and a diamond for a strafing one. @param {Element} svg @param {Movement} movement @param {string} kind @param {number} x @param {number} y */
function mark(svg, movement, kind, x, y, r = 3.5) {
  const s = r * 1.25, look = { class: `${movement} ${kind}` };
  if (movement === "still") return draw(svg, "circle", { ...look, cx: x, cy: y, r });
  return draw(svg, "path", { ...look, d: `M${x - s} ${y}l${s} ${-s}l${s} ${s}l${-s} ${s}z` });
}

/** @param {string} caption @param {(svg: Element, width: number) => number} paint */
const chart = (caption, paint) => html("figure", "", html("figcaption", "", caption), picture(caption, paint));

/** On a narrow screen the columns have no headings, and each cell shows its label. @param {string} label @param {(Node | string)[]} content */
function cell(label, ...content) {
  const element = html("td", "", ...content);
  element.dataset.label = label;
  return element;
}

/** @param {(Node | string)[]} content */
const rowHeading = (...content) => Object.assign(html("th", "", ...content), { scope: "row" });

/** @param {string} kind @param {string[]} headings @param {Node[]} bodies */
const table = (kind, headings, ...bodies) => html("table", kind,
  html("thead", "", html("tr", "", ...headings.map((it) => Object.assign(html("th", "", it), { scope: "col" })))), ...bodies);
