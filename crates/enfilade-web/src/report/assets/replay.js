// @ts-check
// A replay of one fight, with its controls.

/** @param {Replay} replay @param {Encounter} encounter */
function endingWords({ died, cleared, is_cut, end }, { seconds, scene }) {
  const ending = died !== null ? `the player dies after ${tenths(died)} s` : cleared !== null ? `the player wins after ${tenths(cleared)} s`
    : `the player is still alive when ${scene.recording === null ? "it is stopped" : "the recording ends"} at ${seconds} s`;
  return `In this fight, ${ending}.${is_cut ? ` So much happens that the replay is cut at ${tenths(end)} s.` : ""}`;
}

/** Every place that anyone stands in, and the edges of the blasts. @param {Replay} replay */
function placesOf({ place, enemies }) {
  const stood = [place, ...enemies.map((it) => it.place)].flatMap((tracks) => tracks.flat().map(([time]) => placeAt(tracks, time)));
  const blasts = enemies.flatMap((it) => [...it.attacks, ...it.grenades]).flatMap(({ point, blast_radius }) =>
    [-1, 1].map((side) => point.map((it) => it + side * (blast_radius ?? 0))));
  return [...stood, ...blasts];
}

/** A button and a slider. Until either is used, `poster` is the time shown. @param {number} end @param {number} poster @param {(time: number) => void} show */
function playControls(end, poster, show) {
  const button = html("button", "primary", "Play");
  const slider = Object.assign(html("input", ""), { type: "range", min: "0", max: String(end), step: "any", ariaLabel: "Time" });
  let frame = 0, isUntouched = true;
  /** @param {number} time */
  function seek(time) {
    slider.value = String(time);
    slider.ariaValueText = `${tenths(time)} s`;
    show(time);
  }
  function pause() {
    cancelAnimationFrame(frame);
    [frame, isUntouched, button.textContent] = [0, false, "Play"];
  }
  function play() {
    const start = performance.now() - 1000 * (isUntouched || slider.valueAsNumber > end - 0.01 ? 0 : slider.valueAsNumber);
    button.textContent = "Pause";
    (function advance() {
      const time = Math.min(end, (performance.now() - start) / 1000);
      seek(time);
      if (time < end) frame = requestAnimationFrame(advance);
      else pause();
    })();
  }
  button.onclick = () => (frame ? pause() : play());
  slider.oninput = () => (pause(), seek(slider.valueAsNumber));
  seek(poster);
  return [button, slider];
}

/** @param {Replay} replay @param {Scene} scene */
function replayParts(replay, scene) {
  const lanes = timeline(replay, scene), clock = html("output", "");
  let now = 0, redraw = () => {};
  const arena = chart("Replay, from above", (svg, width) => {
    const camera = cameraOver(placesOf(replay), width);
    svg.classList.add("arena");
    (redraw = () => {
      svg.replaceChildren();
      drawGround(svg, camera);
      drawFight(svg, camera, instantOf(replay, scene, poolColour, now));
    })();
    return camera.height;
  });
  // Spoken sixty times a second, it would drown all else.
  clock.ariaLive = "off";
  const firstWound = Math.min(...replay.enemies.map((it) => it.wounds[0] ?? Infinity));
  const controls = playControls(replay.end, firstWound < replay.end ? firstWound : 0, (time) => {
    const health = Math.min(scene.health, Math.ceil(healthAt(replay, time) - 0.005));
    clock.textContent = `${tenths(time)} s, health ${plain(time ? health : scene.health)} of ${plain(scene.health)}`;
    now = time;
    redraw();
    lanes.show(time);
  });
  arena.append(html("div", "controls", ...controls, clock));
  return html("div", "row", arena, lanes.element);
}
