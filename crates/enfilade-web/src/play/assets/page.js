// @ts-check
// The loop: it keeps the clock, asks the command for the frames that are due, and draws them.

const FPS = 60, SLOW_MOTION = 0.25;
/** The seconds of the fight that follow its end, and the real ones before the simulated player starts again. */
const AFTERMATH = 0.7, INTERMISSION = 5;

/** What this tab remembers across a reload. A browser may forbid that. @param {(storage: Storage) => unknown} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

(function play() {
  const [field, summary, away, banner] = ["field", "summary", "away", "banner"].map((id) => part(id, HTMLElement));
  const [pause, slow, watch] = ["pause", "slow", "watch"].map((id) => part(id, HTMLButtonElement));
  const svg = part("arena", SVGSVGElement), link = connect(receive), panel = tuningPanel(link.tune), news = newsBoard(link.tune);
  /** @type {{setup: Setup | null, frame: Frame | null, camera: Camera | null, wounds: Wound[]}} */
  const now = { setup: null, frame: null, camera: null, wounds: [] };
  /** `clock` is the fight's time on screen, and the other times are the page's. `unanswered` counts frames. */
  let clock = 0, unanswered = 0, isSeated = false, lastTick = 0, rested = 0, width = 0, height = 0;

  const isOn = (/** @type {HTMLElement} */ button) => button.ariaPressed === "true";
  /** @param {HTMLElement} button @param {boolean} isPressed */
  function set(button, isPressed) {
    button.ariaPressed = String(isPressed);
    withStorage((it) => it.setItem(button.id, String(isPressed)));
  }
  const toggle = (/** @type {HTMLElement} */ button) => set(button, !isOn(button));
  for (const button of [pause, slow]) set(button, withStorage((it) => it.getItem(button.id)) === "true");
  /** @param {boolean} is_simulated */
  function restart(is_simulated) {
    if (!isSeated) return;
    [watch.ariaPressed, rested] = [String(is_simulated), 0];
    set(pause, false);
    unanswered += 1;
    link.send({ restart: { is_simulated } });
    if (!is_simulated) field.focus({ preventScroll: true });
  }
  const again = () => restart(isOn(watch) && summary.hidden);
  const shortcuts = { p: () => toggle(pause), t: () => toggle(slow), r: again, g: () => restart(!isOn(watch)) };
  [pause.onclick, slow.onclick, watch.onclick] = [shortcuts.p, shortcuts.t, shortcuts.g];
  part("restart", HTMLElement).onclick = part("again", HTMLElement).onclick = again;
  part("keep", HTMLElement).onclick = () => Object.assign(html("a", ""), { href: "life.enr", download: "" }).click();
  part("return", HTMLElement).onclick = () => (link.join(), field.focus());
  const readInput = watchInput(field, () => isOn(watch) && restart(false), shortcuts);
  new ResizeObserver(() => ([width, height] = [field.clientWidth, field.clientHeight])).observe(field);
  part("help", HTMLElement).append(arenaKey());
  field.focus();

  /** @param {number} frames */
  function step(frames) {
    const { camera } = now;
    unanswered += 1;
    link.send({ step: { frames, hands: readInput(camera?.focus ? pixelOf(camera, camera.focus) : [0, 0]) } });
  }

  /** @param {Message} message */
  function receive(message) {
    switch (message.type) {
      case "frame":
        return takeFrame(message.body);
      case "setup":
        [now.setup, isSeated, away.hidden] = [message.body, true, true];
        panel.showSetup(message.body, link.isAnswered());
        news.showSetup(message.body);
        // A fight that stands still must show another encounter too.
        return step(0);
      case "outlook":
        return panel.showForecast(message.body);
      case "checked":
        return news.showChecked(message.body);
      case "refused":
        return tell(part("refusal", HTMLElement), `Not done: ${message.body}.`);
      case "unseated":
      case "lost":
        [isSeated, unanswered, summary.hidden] = [false, 0, true];
        part("return", HTMLElement).hidden = message.type === "lost";
        return tell(part("why-away", HTMLElement), message.type === "lost" ? "enfilade play has stopped. Start it again: your sliders are kept." : "The fight has moved to another tab.", away);
    }
  }

  /** @param {Frame} frame */
  function takeFrame(frame) {
    unanswered = Math.max(0, unanswered - 1);
    if (frame.life.number !== now.frame?.life.number || frame.replay.end < now.frame.replay.end) {
      [clock, rested, now.camera, now.wounds, summary.hidden] = [frame.replay.end, 0, null, [], true];
    }
    if (!unanswered) watch.ariaPressed = String(frame.life.is_simulated);
    const hurts = frame.events.filter((it) => it.event === "hit" || it.hit);
    now.wounds = [...now.wounds.filter((it) => it.time > clock - WOUND_LIFE), ...hurts.map((it) => ({ time: it.t, enemy: it.enemy ?? 0, damage: it.damage ?? 0 }))];
    // Another tab may have played on.
    [now.frame, clock] = [frame, Math.max(clock, frame.replay.end - 0.25)];
  }

  /** @param {Frame} frame @param {number} seconds */
  function advance({ life, replay }, seconds) {
    if (life.ending && clock >= life.seconds + AFTERMATH) {
      if (life.is_simulated && !unanswered && (rested += seconds) > INTERMISSION) restart(true);
      return;
    }
    // It asks one tick ahead, so that the answer is here before it is drawn. A short delay is made up, and a long one is not.
    const tick = seconds * (isOn(slow) ? SLOW_MOTION : 1);
    clock = Math.min(clock + tick, replay.end + 0.1);
    const due = Math.ceil((clock + tick - replay.end) * FPS + 0.25);
    if (due > 0 && !unanswered) step(due);
  }

  /** @param {Frame} frame @param {Setup} setup @param {number} seconds */
  function show(frame, { pools }, seconds) {
    const time = Math.min(clock, frame.replay.end);
    const instant = instantOf(frame.replay, frame.player, (pool) => Math.min(4, Math.max(0, pools.indexOf(pool))), time);
    const { health } = instant.player;
    now.camera = cameraOn(instant, width, height, now.camera, seconds);
    drawView(svg, now.camera, instant, frame, now.wounds, time);
    part("health-left", HTMLElement).style.transform = `scaleX(${health})`;
    tell(part("health", HTMLElement), String(Math.max(0, Math.ceil(health * frame.player.health - 0.005))));
    tell(part("clock", HTMLElement), `${tenths(Math.min(time, frame.life.seconds))} s`);
    tell(banner, isOn(pause) ? "Paused" : frame.life.is_simulated ? "Watching the simulated player. Move or click to take over." : isOn(slow) ? "Slow motion" : "");
    if (isSeated && summary.hidden && frame.life.ending && clock >= frame.life.seconds) showSummary(frame);
  }

  requestAnimationFrame(function tick(milliseconds) {
    requestAnimationFrame(tick);
    // A hidden tab gets no ticks, and makes up for none of them.
    const seconds = Math.min(0.1, milliseconds / 1000 - lastTick), { frame, setup } = now;
    lastTick = milliseconds / 1000;
    if (!frame || !setup || !width || document.hidden) return;
    if (isSeated && !isOn(pause)) advance(frame, seconds);
    show(frame, setup, seconds);
  });
})();
