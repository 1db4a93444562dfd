// @ts-check
// Makes elements. Strings become text nodes, never markup.

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {string} kind @param {(Node | string)[]} children */
function html(tag, kind, ...children) {
  const element = document.createElement(tag);
  if (kind) element.className = kind;
  element.append(...children);
  return element;
}

/** What is one click away. @param {string} summary @param {(Node | string)[]} children */
const disclosure = (summary, ...children) => html("details", "disclosure", html("summary", "", summary), ...children);

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text) element.textContent = text;
  return parent.appendChild(element);
}

/**
 * An SVG whose units are pixels, so that its text keeps its size on any screen. It is painted when
 * its width changes, and `paint` gives its height.
 * @param {string} label @param {(svg: Element, width: number) => number} paint
 */
function picture(label, paint) {
  const frame = html("div", "picture"), svg = draw(frame, "svg", { role: "img", "aria-label": label });
  let painted = 0;
  function fit() {
    const width = Math.floor(parseFloat(getComputedStyle(frame).width));
    if (!width || width === painted) return;
    painted = width;
    svg.replaceChildren();
    const height = Math.ceil(paint(svg, painted));
    svg.setAttribute("height", String(height));
    // Where it cannot be painted again, as on paper, it shrinks and is not cropped.
    svg.setAttribute("viewBox", `0 0 ${painted} ${height}`);
  }
  frame.addEventListener("fit", fit);
  return frame;
}

/** To be called once pictures are in the page, and when it is resized. */
const fitPictures = () => document.querySelectorAll(".picture").forEach((it) => it.dispatchEvent(new Event("fit")));
