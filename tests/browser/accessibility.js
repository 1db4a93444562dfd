// Checks both pages against axe-core's rules. Run by .ci/browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DUEL } from "./duel.js";
import { assertAccessible, newPage, project } from "./harness.js";
import { playing, visit } from "./playing.js";

test("the report, with everything unfolded", async () => {
  const page = await project(DUEL).open();
  await page.evaluate(() => document.querySelectorAll("details").forEach((it) => (it.open = true)));
  await assertAccessible(page);
});

test("play, with a moved slider, a life's summary and a saved mistake", async (t) => {
  const game = await playing(DUEL, "--encounter", "ambush"), page = await newPage(game.url);
  t.after(game.stop);
  await visit(page, game.url);
  await page.keyboard.press("w");
  await page.getByRole("slider").first().press("ArrowRight");
  await page.getByRole("button", { name: "Save this life" }).waitFor({ timeout: 90_000 });
  await assertAccessible(page);
  game.save("archetypes.csv", DUEL.archetypes.replace("0.33", "lots"));
  await page.getByRole("alert").getByText("lots").first().waitFor();
  await assertAccessible(page);
});

test("a fault is found, though only the dark look has it", async () => {
  const page = await newPage("about:blank");
  await page.setContent("<style>@media (prefers-color-scheme: dark) { p { color: #222; background: #111 } }</style><p>Faint</p>");
  await assert.rejects(assertAccessible(page), ({ actual }) => actual.filter((it) => it.includes("color-contrast")).join().startsWith("dark"));
});
