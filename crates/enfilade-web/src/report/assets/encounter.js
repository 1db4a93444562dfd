// @ts-check
// The encounters: a table of them all, and a card for each.

/** @type {Figure[]} */
const ENCOUNTER_FIGURES = ["time_to_kill", "survival", "time_to_clear", "damage_taken", "peak_damage", "hit_rate"];

/** The figures that say something of these encounters. @param {Encounter[]} encounters */
const encounterFigures = (encounters) => ENCOUNTER_FIGURES.filter((figure) => encounters.some((it) => it.figures[figure]));

/** @param {string} name */
const problemsOf = (name) => report.verdict.problems.filter((it) => it.row === name);

/** The worst judgement of an encounter, if it is tested. @param {string} name @returns {Bound["judgement"] | undefined} */
const standingOf = (name) => (problemsOf(name).some((it) => it.is_error) ? "broken" : testsOf(name)[0]?.judgement);

/** @param {string} name @param {string} [words] in place of the judgement's own */
function standingBadge(name, words) {
  const standing = standingOf(name), isOfTest = standing === testsOf(name)[0]?.judgement;
  return standing ? [badge(standing, words ?? (isOfTest ? undefined : "fails"))] : [];
}

function encounterTable() {
  const figures = encounterFigures(report.encounters.flatMap((it) => it.result ?? []));
  const rows = report.encounters.map(({ name, result, refusal }) => {
    const heading = rowHeading(link(name, { encounter: name })), standing = standingBadge(name);
    if (result) heading.append(html("small", "", castWords(result) + (result.difficulty ? `, on ${result.difficulty}` : "")));
    const cells = result
      ? figures.map((it) => Object.assign(cell(FIGURES[it].title, readingWords(result.figures, it)), { className: result.figures[it] ? "" : "none" }))
      : [wideCell(figures.length || 1, refusalWords(refusal ?? ""))];
    return html("tr", "", heading, ...cells, cell("Tests", ...(standing.length ? standing : [html("small", "", "none")])));
  });
  const columns = figures.length ? figures.map((it) => FIGURES[it].title) : ["Figures"];
  return table("encounters", ["Encounter", ...columns, "Tests"], html("tbody", "", ...rows));
}

/** Who deals the damage, where there are several kinds. @param {Encounter} encounter */
function shareParts({ groups, replay }) {
  const shares = kindsOf(replay.enemies).map((name, kind) =>
    ({ name, kind, share: groups.reduce((sum, it) => sum + (it.name === name ? it.share : 0), 0) }));
  if (shares.length < 2 || !shares.some((it) => it.share)) return [];
  shares.sort((a, b) => b.share - a.share);
  return [html("p", "shares", html("span", "about", "Share of the damage:"),
    ...shares.map(({ name, kind, share }) => html("span", "", kindMark(kind), `${name} `, html("b", "", `${whole(100 * share)}%`))))];
}

/** @param {string} name @param {Encounter} encounter */
function encounterParts(name, encounter) {
  const { difficulty, scene, groups, replay, caveats } = encounter, figures = encounterFigures([encounter]);
  const tested = { ...encounter, bounds: report.verdict.tests.filter((it) => it.encounter === name) };
  const rifle = groups.some((it) => it.has_reference_rifle) ? ` Enemies with no weapon were given the reference rifle (${report.reference_rifle}).` : "";
  const idle = groups.filter((it) => it.is_idle);
  const tiles = figures.map((it) => html("div", "", html("dt", "", FIGURES[it].title), html("dd", "", ...boundedReading(tested, it))));
  return [
    html("p", "about", html("b", "", castWords(encounter) + (difficulty ? `, on ${difficulty}` : "")), `. ${sceneWords(scene, movementWords(scene))}${rifle}`),
    ...(idle.length ? [html("p", "notice", `Idle, with no attack and no shot that can hurt: ${squadWords(idle)}.`)] : []),
    html("dl", "tiles", ...tiles),
    ...shareParts(encounter),
    ...(caveats.length ? [html("p", "hint", caveatWords(encounter))] : []),
    figureDetails(tested, figures, report.runs),
    replayParts(replay, scene),
    html("p", "ending", endingWords(replay, encounter)),
  ];
}

/** One that is too large to draw still has its tests. @param {Row<Encounter>} row */
function encounterCard({ name, note, result, refusal }) {
  const tests = testsOf(name);
  const parts = result ? encounterParts(name, result) : [refusalNotice(refusal), ...(tests.length ? [testTable(tests)] : [])];
  return placed(html("article", "card encounter", html("div", "heading", html("h3", "", name), ...standingBadge(name)),
    ...noteParts(result || !tests.length ? note : null), ...problemsOf(name).map(problemNotice), ...parts), { encounter: name });
}
