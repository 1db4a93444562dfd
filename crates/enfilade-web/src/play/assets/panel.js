// @ts-check
// The controls round the fight: what is played, its figures and sliders, and the cells that have been changed.

/** @param {HTMLSelectElement} select @param {string[][]} options each a value and its words @param {string} value */
function fill(select, options, value) {
  // Replacing them would close a list that is open.
  if (JSON.stringify(options) !== JSON.stringify([...select.options].map((it) => [it.value, it.textContent]))) {
    select.replaceChildren(...options.map(([value, words]) => Object.assign(html("option", "", words), { value })));
  }
  select.value = value;
}

/** @param {Setup} setup */
function gunWords({ scene, gun, why_no_gun }) {
  if (gun === null) return ` You cannot shoot, because ${why_no_gun}.`;
  return scene.damage_per_second ? "" : ` The simulated player does not shoot, but you do, for ${plain(gun)} damage a second.`;
}

/** @param {Tune} tune */
function tuningPanel(tune) {
  const [encounter, difficulty, movement] = ["encounter", "difficulty", "movement"].map((id) => part(id, HTMLSelectElement));
  const [changes, copy, refusal] = ["changes", "copy", "refusal"].map((id) => part(id, HTMLElement)), search = part("search", HTMLInputElement);
  const cards = cardList(search, tune);
  let lines = "";

  /** The button is about to go, and would take the focus with it. @param {Parameters<Tune>[0]} tweak */
  function tuneAndLeave(tweak) {
    part("field", HTMLElement).focus({ preventScroll: true });
    tune(tweak);
  }
  /** A change has its own button, since its slider may be in another encounter. @param {Setup["changes"][0]} change */
  const changeItem = ({ cell, words }) => html("li", "", html("span", "", words),
    Object.assign(html("button", "", "↺"), { ariaLabel: `Undo: ${words}`, onclick: () => tuneAndLeave({ undo: cell }) }));

  encounter.onchange = () => tune({ encounter: encounter.value });
  difficulty.onchange = () => tune({ difficulty: difficulty.value || null });
  movement.onchange = () => tune({ enemy_movement: movement.value });
  part("undo", HTMLElement).onclick = () => tuneAndLeave({ undo: null });
  part("save", HTMLElement).onclick = () => tuneAndLeave("save");
  copy.onclick = () => navigator.clipboard.writeText(lines).then(() => (copy.textContent = "Copied"), () => {
    changes.closest("details")?.setAttribute("open", "");
    getSelection()?.selectAllChildren(changes);
  });

  return {
    /** @param {Setup} setup @param {boolean} isCurrent whether it answers all that was asked */
    showSetup(setup, isCurrent) {
      const { scene } = setup;
      if (!isCurrent) return;
      fill(encounter, setup.encounters.map((it) => [it, it]), setup.encounter);
      fill(difficulty, [["", "as written"], ...setup.difficulties.map((it) => [it, it])], setup.difficulty ?? "");
      movement.value = scene.enemy_movement;
      part("scene", HTMLElement).textContent = sceneWords(scene, movementWords(scene)) + gunWords(setup);
      Object.assign(part("shoot", HTMLElement), { className: setup.gun === null ? "off" : "", title: setup.why_no_gun ?? "" });
      tell(refusal, setup.refusal ?? setup.warnings.map((it) => `Warning: ${it}.`).join(" "));
      refusal.classList.toggle("broken", setup.refusal !== null);
      tell(part("written", HTMLElement), setup.written);
      cards.show(setup);
      [lines, copy.textContent] = [setup.changes.map((it) => it.words).join("\n"), "Copy"];
      changes.replaceChildren(...setup.changes.map(changeItem));
      part("changed-title", HTMLElement).textContent = `${counted(setup.changes.length, "change")} not saved`;
      part("changed", HTMLElement).hidden = !lines;
    },
    showForecast: figuresPanel(cards.reveal),
  };
}
