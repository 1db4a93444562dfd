// @ts-check
// Elements and axes. Strings become text nodes, never markup.

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {string} kind @param {(Node | string)[]} children */
function html(tag, kind, ...children) {
  const element = document.createElement(tag);
  if (kind) element.className = kind;
  element.append(...children);
  return element;
}

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text) element.textContent = text;
  return parent.appendChild(element);
}

/** @param {number} number */
const brief = (number) => String(Number(number.toPrecision(3)));

/** @typedef {{label: string, from: number, to: number}} Axis */

/** Round values along an axis. @param {Axis} axis */
function ticks({ from, to }) {
  const rough = (to - from) / 7, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((it) => it * power >= rough) ?? 10);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, at) => (first + at) * step);
}

/**
 * A figure with labelled axes. `up` is null where the caller labels rows itself.
 * @param {string} caption @param {number} width @param {number} height @param {Axis} across @param {Axis | null} up
 */
function plot(caption, width, height, across, up, left = 52) {
  const figure = html("figure", "", html("figcaption", "", caption)), top = 12, bottom = top + height;
  const svg = draw(figure, "svg", { viewBox: `0 0 ${left + width + 16} ${bottom + 42}`, role: "img", "aria-label": caption });
  /** @param {number} value */
  const x = (value) => left + (width * (value - across.from)) / (across.to - across.from);
  /** @param {number} value */
  const y = (value) => (up ? bottom - (height * (value - up.from)) / (up.to - up.from) : top + value);
  for (const tick of ticks(across)) {
    draw(svg, "path", { class: "grid", d: `M${x(tick)} ${top}V${bottom}` });
    draw(svg, "text", { x: x(tick), y: bottom + 16 }, brief(tick));
  }
  draw(svg, "text", { x: left + width / 2, y: bottom + 34 }, across.label);
  if (up) {
    for (const tick of ticks(up)) {
      draw(svg, "path", { class: "grid", d: `M${left} ${y(tick)}h${width}` });
      draw(svg, "text", { class: "end", x: left - 6, y: y(tick) + 4 }, brief(tick));
    }
    draw(svg, "text", { transform: `translate(13 ${top + height / 2}) rotate(-90)` }, up.label);
  }
  return { figure, svg, x, y };
}

/** A circle for series 0, a diamond for series 1. @param {Element} svg @param {number} series @param {number} x @param {number} y @param {boolean} isSolid */
function mark(svg, series, x, y, isSolid, r = 3.5) {
  const kind = `c${series} ${isSolid ? "solid" : "hollow"}`, s = r * 1.25;
  if (series === 0) return draw(svg, "circle", { class: kind, cx: x, cy: y, r });
  return draw(svg, "path", { class: kind, d: `M${x - s} ${y}l${s} ${-s}l${s} ${s}l${-s} ${s}z` });
}
