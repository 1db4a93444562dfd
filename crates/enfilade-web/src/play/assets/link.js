// @ts-check
// The socket to the command, and the messages that cross it.

/**
 * @typedef {{cell: string, table: string, row: string, field: string, help: string, formula: string | null, unit: string, saved: number | null,
 *   value: number | null, text: string | null, is_set: boolean, range: number[], step: number}} Slider
 *
 * A card's sliders are positions in the setup's.
 * @typedef {{subject: "enemy" | "pool" | "difficulty", name: string, main: number[], rest: number[]}} Card
 * @typedef {{encounters: string[], encounter: string, difficulties: string[], difficulty: string | null, pools: string[],
 *   scene: Scene, gun: number | null, why_no_gun: string | null, sliders: Slider[], cards: Card[],
 *   changes: {cell: string, words: string}[], warnings: string[], mistakes: Problem[], notices: string[],
 *   refusal: string | null, written: string | null, saves: number, answered: number}} Setup
 * @typedef {{result: Outlook | null, saved: Outlook | null, refusal: string | null, runs: number, is_saved: boolean, is_final: boolean}} Forecast
 * @typedef {{saves: number, problems: Problem[], is_done: boolean}} Checked
 * @typedef {{number: number, is_simulated: boolean, ending: "died" | "cleared" | "outlived" | null, seconds: number,
 *   pellets: number, hits: number, peak_damage: number, damage: number[], last_attacker: number | null}} Life
 * @typedef {(tweak: Record<string, unknown> | "save" | "dismiss") => void} Tune
 *
 * An event is a line of `sim --trace`.
 * @typedef {{t: number, event: string, enemy: number | null, damage?: number, hit?: boolean}} FightEvent
 * @typedef {{life: Life, replay: Replay, player: {radius: number, health: number}, facing: number[], in_sights: number | null,
 *   fires: boolean, states: (string | null)[], events: FightEvent[]}} Frame
 *
 * @typedef {{type: "setup", body: Setup} | {type: "outlook", body: Forecast | null} | {type: "frame", body: Frame}
 *   | {type: "checked", body: Checked | null} | {type: "refused", body: string} | {type: "unseated" | "lost"}} Message
 */

/** The element of an id in page.html. @template {Element} T @param {string} id @param {new () => T} kind */
function part(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`page.html has no ${id}`);
}

/** Shows a text in an element, and hides `frame` while there is none. @param {HTMLElement} element @param {string | null} text */
function tell(element, text, frame = element) {
  if (element.textContent !== (text ?? "")) element.textContent = text;
  frame.hidden = !text;
}

/**
 * Joins the fight, and again whenever the socket is lost, unless another tab has it by then.
 * @param {(message: Message) => void} receive
 */
function connect(receive) {
  /** @type {WebSocket} */
  let socket;
  // It starts anywhere, so that no answer to another tab is taken for one to this.
  let wantsSeat = true, asked = 0, number = Math.floor(Math.random() * 2 ** 30);
  /** @param {unknown} order */
  const send = (order) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(order));
  function open() {
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => (wantsSeat ? send("join") : receive({ type: "unseated" }));
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "unseated") wantsSeat = false;
      if (message.type === "setup" ? message.body.answered === asked : ["refused", "unseated"].includes(message.type)) asked = 0;
      receive(message);
    };
    socket.onclose = () => {
      asked = 0;
      receive({ type: "lost" });
      setTimeout(open, 1000);
    };
  }
  open();
  return {
    send,
    join: () => ((wantsSeat = true), send("join")),
    /** @type {Tune} */
    tune: (tweak) => void send({ tune: { number: (asked = ++number), tweak } }),
    /** Until it is, a setup is older than the controls on the page. */
    isAnswered: () => asked === 0,
  };
}
