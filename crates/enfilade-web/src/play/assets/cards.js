// @ts-check
// A card of sliders for each kind of enemy, each pool and the difficulty, and the search through them.

/** @param {Card} card @param {number} at its position, which for an enemy is its kind @param {Setup} setup @param {Tune} tune */
function sliderCard({ subject, name, main, rest }, at, { sliders, cards }, tune) {
  const rowOf = (/** @type {number} */ own) => ({ own, ...sliderRow(sliders[own], `slider-${at}-${own}`, name.split("+")[0], tune) });
  const [unfolded, folded] = [main, rest].map((it) => it.map(rowOf)), rows = [...unfolded, ...folded];
  const title = { enemy: name, pool: `Turns to attack: ${name}`, difficulty: `Difficulty: ${name}` }[subject];
  const fold = disclosure("", ...folded.map((it) => it.element)), summary = fold.children[0];
  const heading = Object.assign(html("h3", "", subject === "enemy" ? kindMark(at) : "", title), { tabIndex: -1 });
  const note = html("p", "soft", at === cards.findIndex((it) => it.subject === "pool") ? TICKET_WORDS : "");
  const element = html("div", `card sliders ${subject === "enemy" ? `kind${at % KIND_COLOURS}` : ""}`, heading, note, ...unfolded.map((it) => it.element), fold);
  /** Whether the fold was open before a search opened it. @type {boolean | null} */
  let wasOpen = null;
  return {
    element,
    heading,
    enemy: subject === "enemy" ? name : null,
    /** @param {Slider[]} now */
    show(now) {
      for (const { own, show } of rows) show(now[own]);
      const changed = rest.filter((own) => now[own].is_set).length;
      summary.textContent = `${rest.length} more${changed ? `, ${changed} changed` : ""}`;
    },
    /** Leaves the sliders that have all these words, in their own names or in the card's. @param {string[]} words */
    filter(words) {
      for (const row of rows) row.element.hidden = !words.every((it) => spaced(`${title} ${row.terms}`).toLowerCase().includes(it));
      element.hidden = rows.every((it) => it.element.hidden);
      element.classList.toggle("searched", words.length > 0);
      fold.hidden = folded.every((it) => it.element.hidden);
      [fold.open, wasOpen] = words.length ? [true, wasOpen ?? fold.open] : [wasOpen ?? fold.open, null];
    },
  };
}

/** The cards are rebuilt only when their cells are others, so focus and a drag survive an answer. @param {HTMLInputElement} search @param {Tune} tune */
function cardList(search, tune) {
  /** @type {ReturnType<typeof sliderCard>[]} */
  let cards = [];
  let shape = "";
  function filter() {
    const words = spaced(search.value).toLowerCase().split(/[\s.]+/).filter(Boolean);
    for (const card of cards) card.filter(words);
    tell(part("unfound", HTMLElement), cards.every((it) => it.element.hidden) ? "No slider of this fight has all those words." : null);
  }
  search.oninput = filter;

  return {
    /** @param {Setup} setup */
    show(setup) {
      const next = JSON.stringify([setup.cards, setup.sliders.map(({ cell, unit, help, formula }) => [cell, unit, help, formula])]);
      if (next !== shape) {
        [shape, cards] = [next, setup.cards.map((it, at) => sliderCard(it, at, setup, tune))];
        part("sliders", HTMLElement).replaceChildren(...cards.map((it) => it.element));
        const example = setup.cards.filter((it) => it.subject === "enemy" && it.main.length).at(-1);
        search.placeholder = `Find a slider${example ? `, such as “${example.name} ${spaced(setup.sliders[example.main[0]].field)}”` : ""}`;
        filter();
      }
      for (const card of cards) card.show(setup.sliders);
    },
    /** Brings an enemy's card into view. @param {string} name */
    reveal(name) {
      search.value = "";
      filter();
      const card = cards.find((it) => it.enemy === name);
      card?.element.scrollIntoView({ block: "start" });
      card?.heading.focus({ preventScroll: true });
    },
  };
}
