// @ts-check
// The panel beside the fight: what is played, its figures, and the cells that have been changed.

/** @param {HTMLSelectElement} select @param {string[][]} options each a value and its words @param {string} value */
function fill(select, options, value) {
  // Replacing them would close a list that is open.
  if (JSON.stringify(options) !== JSON.stringify([...select.options].map((it) => [it.value, it.textContent]))) {
    select.replaceChildren(...options.map(([value, words]) => Object.assign(html("option", "", words), { value })));
  }
  select.value = value;
}

/** Shows a text in an element, and hides `frame` while there is none. @param {HTMLElement} element @param {string | null} text */
function tell(element, text, frame = element) {
  if (element.textContent !== (text ?? "")) element.textContent = text;
  frame.hidden = !text;
}

/** @param {Setup} setup */
function gunWords({ scene, gun, why_no_gun }) {
  if (gun === null) return ` You cannot shoot, because ${why_no_gun}.`;
  return scene.damage_per_second ? "" : ` He does not shoot, but you do, for ${plain(gun)} damage a second.`;
}

/** @param {Tune} tune */
function tuningPanel(tune) {
  const [encounter, difficulty, movement] = ["encounter", "difficulty", "movement"].map((id) => part(id, HTMLSelectElement));
  const [figures, changes, copy] = ["figures", "changes", "copy"].map((id) => part(id, HTMLElement));
  const showSliders = sliderList(part("sliders", HTMLElement), part("search", HTMLInputElement), tune);
  /** The figures of the workbook as it is saved, and what they are of. @type {Forecast | null} */
  let saved = null, subject = "", lines = "";

  encounter.onchange = () => tune({ encounter: encounter.value });
  difficulty.onchange = () => tune({ difficulty: difficulty.value || null });
  movement.onchange = () => tune({ enemy_movement: movement.value });
  part("undo", HTMLElement).onclick = () => (part("search", HTMLElement).focus(), tune({ undo: null }));
  part("save", HTMLElement).onclick = () => (part("search", HTMLElement).focus(), tune("save"));
  copy.onclick = () => navigator.clipboard.writeText(lines).then(() => (copy.textContent = "Copied"), () => getSelection()?.selectAllChildren(changes));

  return {
    /** @param {Setup} setup @param {boolean} isCurrent whether it answers all that was asked */
    showSetup(setup, isCurrent) {
      const { scene } = setup, next = JSON.stringify([setup.encounter, setup.difficulty, scene.enemy_movement, setup.saves]);
      if (next !== subject) [subject, saved, figures.style.minHeight] = [next, null, ""];
      tell(part("diagnostic", HTMLElement), setup.problem?.trimEnd() ?? null, part("problem", HTMLElement));
      if (!isCurrent) return;
      fill(encounter, setup.encounters.map((it) => [it, it]), setup.encounter);
      fill(difficulty, [["", "as written"], ...setup.difficulties.map((it) => [it, it])], setup.difficulty ?? "");
      movement.value = scene.enemy_movement;
      part("scene", HTMLElement).textContent = sceneWords(scene, movementWords(scene)) + gunWords(setup);
      Object.assign(part("shoot", HTMLElement), { className: setup.gun === null ? "off" : "", title: setup.why_no_gun ?? "" });
      tell(part("refusal", HTMLElement), setup.refusal ?? setup.warnings.map((it) => `Warning: ${it}.`).join(" "));
      tell(part("written", HTMLElement), setup.written);
      showSliders(setup.sliders);
      [lines, copy.textContent] = [setup.changes.join("\n"), "Copy"];
      changes.replaceChildren(...setup.changes.map((it) => html("li", "", it)));
      part("changed", HTMLElement).hidden = !lines;
    },
    /** The old figures stay, dimmed, until the new ones have their bounds. @param {Forecast | null} forecast */
    showForecast(forecast) {
      const wasFinal = figures.ariaBusy === "false";
      figures.ariaBusy = String(!forecast?.is_final);
      if (forecast?.is_saved) saved = forecast;
      // The table keeps its height meanwhile, or the slider would jump from under the pointer.
      if (wasFinal) figures.style.minHeight = `${figures.offsetHeight}px`;
      if (forecast) figures.replaceChildren(...forecastParts(forecast, saved));
    },
  };
}
