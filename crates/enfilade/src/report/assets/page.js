// @ts-check
// Lays out the page.

/** @param {string} kind @param {{name: string, refusal?: string}} row @param {number} at @param {() => Node[]} parts */
function card(kind, { name, refusal }, at, parts) {
  const body = refusal ? [html("p", "notice", `Left out, because ${refusal}.`)] : parts();
  return Object.assign(html("section", kind, html("h3", "", name), ...body), { id: `${kind}-${at}` });
}

/** @param {string} kind @param {{name: string}[]} rows */
const links = (kind, rows) => html("nav", "", ...rows.map((it, at) => Object.assign(html("a", "", it.name), { href: `#${kind}-${at}` })));

const picker = html("select", "", ...report.difficulties.map((it) => html("option", "", it)));
picker.selectedIndex = Math.max(0, report.difficulties.findIndex((it) => it.toLowerCase() === "normal"));
const charts = html("div", "");
const showCharts = () => charts.replaceChildren(...report.archetypes.map((it, at) =>
  card("archetype", it, at, () => archetypeParts(it, picker.selectedIndex))));
picker.onchange = showCharts;
showCharts();

document.title = `${report.title}: Enfilade report`;
document.body.append(
  html("header", "", html("h1", "", document.title), html("label", "", "Archetypes on difficulty ", picker)),
  ...report.left_out.filter((it) => it.count).map(({ what, shown, count, names }) => html("details", "notice",
    html("summary", "", `Showing ${shown} ${what}; ${count} left out`),
    names.join(", ") + (count > names.length ? `, and ${count - names.length} more` : ""))),
  html("h2", "", "Archetypes"), links("archetype", report.archetypes), charts,
  html("h2", "", "Encounters"),
  report.encounters.length ? links("encounter", report.encounters) : html("p", "", "There are no encounters to replay. They come from a sheet's Encounters table."),
  ...report.encounters.map((it, at) => card("encounter", it, at, () => encounterParts(it))),
  html("h2", "", "Method"),
  html("p", "", `Every fight was played on the game's own runtime, with seed 1. For the charts, one enemy faces the player for ${report.seconds} s at each of eight distances. ` +
    `The player is a sphere of radius ${report.player.radius} m with ${report.player.health} health; he strafes at ${report.player.speed} m/s and turns every 2 s, at 60 frames a second. ` +
    "With few runs the curves are rough: enfilade sim gives closer figures. A pattern shows where the first pellets of one run passed him. " +
    "A replay is the start of one run, on the encounter's own difficulty. Where there are too many archetypes, those that encounters use come first."));
