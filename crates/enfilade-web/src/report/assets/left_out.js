// @ts-check
// Says what the page does not show, at the place where a reader would look for it.

/** The most names that are listed before a click. */
const FEW_NAMES = 6;

/** @param {string[]} items */
const listWords = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {"archetype" | "difficulty" | "encounter"} flag */
function leftOutNotice(flag) {
  const rows = report.left_out.find((it) => it.flag === flag);
  if (!rows?.count) return [];
  const { count, names, is_chosen } = rows, isFew = count <= FEW_NAMES;
  const what = `${counted(count, flag, flag === "difficulty" ? "difficulties" : undefined)} ${count === 1 ? "is" : "are"} left out`;
  const all = names.join(", ") + (count > names.length ? `, and ${count - names.length} more` : "");
  return [html("div", "notice",
    `${what}${is_chosen ? " by choice" : " to keep the report quick"}${isFew ? `: ${listWords(names)}` : ""}. Choose which to show with `,
    html("code", "", `--${flag} NAME`), flag === "encounter" ? ". The verdict covers them all." : ".",
    isFew ? "" : disclosure("Which ones", all))];
}

function distanceNotice() {
  const { distances_left_out: distances, has_limits } = report;
  const missing = [...distances.map((it) => `${plain(it)} m`), ...(has_limits ? [] : ["the end of each enemy's range"])];
  if (!missing.length) return [];
  return [html("p", "notice", `To keep the report quick, nobody was played at ${listWords(missing)}. To see them, choose fewer rows with `,
    html("code", "", "--archetype"), " or ", html("code", "", "--difficulty"), ".")];
}
