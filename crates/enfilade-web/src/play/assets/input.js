// @ts-check
// The keys and the mouse. Keys that move the player go by their places, so any layout has them under one hand.

/** @type {Record<string, number[]>} */
const WALK_KEYS = {
  KeyW: [0, 1], KeyA: [-1, 0], KeyS: [0, -1], KeyD: [1, 0],
  ArrowUp: [0, 1], ArrowLeft: [-1, 0], ArrowDown: [0, -1], ArrowRight: [1, 0],
};
const DUCK_KEY = "Space", FIRE_KEY = "KeyF", MOUSE_BUTTON = "Mouse";

/** Whether the focused control needs this key for itself. @param {KeyboardEvent} event */
function isForThePanel({ target, code }) {
  if (!(target instanceof Element) || !target.closest("button, input, select, summary, [tabindex]:not(#field)")) return false;
  return !code.startsWith("Key") || target.matches("select, input:not([type=range])");
}

/**
 * Follows the keys and the mouse over the field. `act` is called when one of the player's is pressed.
 * @param {HTMLElement} field @param {() => void} act @param {Partial<Record<string, () => void>>} shortcuts
 */
function watchInput(field, act, shortcuts) {
  /** Tapped keys count for one step too, however soon they were let go. @type {Set<string>[]} */
  const [held, tapped] = [new Set(), new Set()];
  /** @type {number[] | null} */
  let pointer = null;
  /** @param {string} code */
  const press = (code) => (held.add(code), tapped.add(code), act());

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") return field.focus();
    if (event.ctrlKey || event.metaKey || event.altKey || isForThePanel(event)) return;
    const isPlayers = event.code in WALK_KEYS || event.code === DUCK_KEY || event.code === FIRE_KEY;
    const shortcut = shortcuts[event.key.toLowerCase()] ?? shortcuts[event.code.replace("Key", "").toLowerCase()];
    if (isPlayers || shortcut) event.preventDefault();
    if (event.repeat) return;
    if (isPlayers) {
      // Or Space would next press the button that has the focus.
      field.focus({ preventScroll: true });
      press(event.code);
    } else shortcut?.();
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  // A key that is let go in another window is never heard of.
  addEventListener("blur", () => held.clear());
  /** @param {PointerEvent} event */
  function point({ clientX, clientY }) {
    const { left, top } = field.getBoundingClientRect();
    pointer = [clientX - left, clientY - top];
  }
  field.onpointermove = point;
  field.onpointerleave = () => held.has(MOUSE_BUTTON) || (pointer = null);
  field.onpointerdown = (event) => {
    // The browser would not move the focus: what was clicked is redrawn before it can.
    field.focus({ preventScroll: true });
    if (event.button !== 0) return;
    point(event);
    field.setPointerCapture(event.pointerId);
    press(MOUSE_BUTTON);
  };
  field.onpointerup = field.onpointercancel = () => held.delete(MOUSE_BUTTON);

  /** What the player does in the next step. @param {number[]} pixel where the player is drawn */
  return (pixel) => {
    const down = new Set([...held, ...tapped]), ways = [...down].map((code) => WALK_KEYS[code] ?? [0, 0]);
    tapped.clear();
    return {
      walk: [0, 1].map((axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0))),
      aim: pointer && [pointer[0] - pixel[0], pixel[1] - pointer[1]],
      ducks: down.has(DUCK_KEY),
      fires: down.has(FIRE_KEY) || down.has(MOUSE_BUTTON),
    };
  };
}
