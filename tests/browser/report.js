// Uses reports as a reader does. Run by .ci/browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertLegible, card, project } from "./harness.js";
import { SQUAD } from "./squad.js";

const LONG = ["north", "south"].map((it) => `heavy_armoured_assault_trooper_of_the_${it}`);
const MARKUP = "</script><!--<img src=x>";
const DOGS = {
  archetypes: "Name,MaxBulletsPerFireTask,EnemyRecognitionTime,Attacks\ndog,0,0.5,bite",
  attacks: "Name,MaxDistance,Windup,Duration,Cooldown,Damage,TicketPool\nbite,1,0.3,0.6,1,20,fire",
};
const starter = project();
const odd = project({
  archetypes: `Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Attacks,BurstWindup,WarningShots,Health
    _gun,,9,2,2,0.75,0.33,0.5,0.075,,,,
    bomber,_gun,,,,,,,,bomb,0.5,2,
    dog,,0,,,0.5,,,,bite,,,
    constructor,_gun,,,,,,,,,,,
    ${[MARKUP, ...LONG].map((it) => `${it},_gun,,,,,,,,,,,`).join("\n")}`,
  fields: "Name,Type,Default\nhealth,number,100",
  attacks: `Name,MinDistance,MaxDistance,Windup,Duration,Cooldown,Damage,TicketPool,BlastRadius
    bite,0,2,0.3,0.6,1,30,melee,
    bomb,10,35,2,2.2,3,40,fire,4`,
  tickets: "Name,Tickets\nfire,2\nmelee,1",
  difficulties: "Name,DamageScale\nbrutal,2\nstory,0.5\nnormal,1",
  encounters: `Name,Enemies,PlayerHealth,PlayerHeight,PlayerSpeed,PlayerExposedTime,PlayerCoverTime,PlayerDamagePerSecond,MinTimeToKill,MaxTimeToKill
    _default,,,1.8,0,,,,,
    pack,dog:3,1234,,,,,,,
    mixed,"constructor, dog",,,,,,,1,1.1
    duel,"bomber@2m, bomber@20m",1000,,,4,1,20,,
    stalemate,dog@10m,,,,,,,,
    twins,"${LONG.join(", ")}",,,,,,,,
    horde,dog:500,,,,,,,,`,
});

/** Whether a mark is drawn at any time of a replay. @param {import("playwright-core").Locator} encounter @param {string} mark */
const everDraws = (encounter, mark) => encounter.evaluate((element, mark) => {
  const slider = element.querySelector("input");
  for (let time = 0; time <= Number(slider.max); time += 0.05) {
    slider.value = String(time);
    slider.dispatchEvent(new Event("input"));
    if (element.querySelector(`.picture .arena ${mark}`)) return true;
  }
  return false;
}, mark);

/** Scrolling and the address have both come to rest. @param {import("playwright-core").Page} page */
const settled = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 2 * SCROLL_REST))));

test("it opens with the verdict: broken tests, then the tightest, with margins and notes", async () => {
  const page = await project({
    ...DOGS,
    encounters: `Name,Enemies,MinTimeToKill,MaxTimeToKill,Notes
      roomy,dog@1m,1,,Plenty of time.
      tight,dog@1m,,7.5,<b>Only just.</b>
      quick,dog@1m,9,,Time to turn round.`,
  }).open(), verdict = page.locator("main > section").first();
  assert.equal(await verdict.locator("h2").innerText(), "Not balanced: 1 of 3 tests is broken");
  // The fifth bite lands at 7.2 s.
  assert.deepEqual((await verdict.locator("tbody tr").allInnerTexts()).map((it) => it.replace(/\s+/g, " ")), [
    "quick Time to turn round. Player dies after at least 9 s encounters.csv › encounters!C4 7.2 s 1.8 s short (20%) ✗ broken",
    "tight <b>Only just.</b> Player dies after at most 7.5 s 7.2 s 0.3 s to spare (4%) ✓ holds",
    "roomy Plenty of time. Player dies after at least 1 s 7.2 s 6.2 s to spare (620%) ✓ holds",
  ]);
  assert.match(await page.locator("header").innerText(), /From archetypes\.csv, attacks\.csv and encounters\.csv, with no git revision/);
});

test("what `check` only warns of fails no encounter", async () => {
  const page = await project({ ...DOGS, encounters: "Name,Enemies,MinTimeToKill\nfar,dog@50m,1" }).open();
  assert.match(await page.locator(".verdict").innerText(), /passes.*never attacks/s);
  assert.equal(await page.locator(".broken").count(), 0);
});

test("a player who only outlasts the fight's minute is not said never to die", async () => {
  const page = await project({ ...DOGS, encounters: "Name,Enemies,PlayerHealth\ntough,dog@1m,1000" }).open();
  assert.match(await card(page, "encounter", "tough").innerText(), /Player dies after\s+over 60 s/);
});

test("it names the commit, and says when the sheets have changed since", async () => {
  const { cwd, enfilade, open } = project(DOGS);
  const git = (...words) => execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.invalid", ...words], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  const source = async () => (enfilade("report", ".", "-o", "page.html"), (await open()).locator("header").innerText());
  for (const words of [["init"], ["add", "."], ["commit", "-m", "Add dogs"]]) git(...words);
  assert.match(await source(), new RegExp(`commit ${git("rev-parse", "--short", "HEAD")} .*“Add dogs” no uncommitted changes`));
  writeFileSync(join(cwd, "attacks.csv"), DOGS.attacks.replace(",20,", ",25,"));
  assert.match(await source(), /with uncommitted changes/);
});

test("the verdict covers the 25th encounter, and one of 50 enemies", async () => {
  const sound = Array.from({ length: 24 }, (_, at) => `e${at},dog@1m,10`).join("\n");
  const page = await project({ ...DOGS, encounters: `Name,Enemies,MaxTimeToKill\n${sound}\nlate,dog@1m,1\nhorde,dog:50@1m,0.1` }).open();
  assert.equal(await page.locator(".verdict h2").innerText(), "Not balanced: 2 of 26 tests are broken");
  assert.deepEqual(await page.locator(".verdict tbody").first().locator("th").allInnerTexts(), ["horde", "late"]);
  assert.match(await card(page, "encounter", "horde").innerText(), /it has 50 enemies.*at most 0\.1 s/s);
  assert.match(await page.locator("section", { has: page.locator("table.encounters") }).innerText(), /2 encounters are left out.*e22 and e23.*--encounter/);
});

test("with 12 archetypes it says which distances are left out, and a melee enemy has a figure", async () => {
  const gunners = Array.from({ length: 11 }, (_, at) => `gunner${at},1,20,1,0.1,1,1,0,`).join("\n");
  const { enfilade, open } = project({
    archetypes: `Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Attacks
      dog,0,,,0.5,,,,bite\n${gunners}`,
    attacks: DOGS.attacks,
    difficulties: "Name,DamageScale\neasy,0.5\nnormal,1\nhard,2",
    encounters: "Name,Enemies,PlayerSpeed,PlayerHealth\n_default,,0,1",
  });
  const roster = async () => { const page = await open(); return page.locator("section", { has: page.locator(".roster") }).innerText(); };
  assert.match(await roster(), /nobody was played at 2 m, 10 m and .*--archetype.*dog.*normal\s+0\.8 s at 0\.5 m/s);
  enfilade("report", ".", "-o", "page.html", "--archetype", "gunner3,dog");
  assert.match(await roster(), /10 archetypes are left out by choice(?!.*nobody was played).*2 m\s+5 m\s+10 m\s+20 m/s);
});

test("a melee enemy that can move has a figure at every distance", async () => {
  const page = await starter.open(), charger = page.locator(".roster tbody", { hasText: "charger" });
  assert.match(await charger.innerText(), /runs in from each distance\s+easy(\s+\d+\.\d s){6}/);
});

test("figures are those of sim, and their intervals are one click away", async () => {
  const page = await starter.open(PHONE), sniper = card(page, "archetype", "sniper");
  await page.getByLabel("Player", { exact: true }).selectOption("strafing");
  const flags = "--enemy sniper@40m --difficulty normal --player-movement strafe --format json".split(" ");
  const [{ time_to_kill, intervals }] = JSON.parse(starter.enfilade("sim", ...flags)).encounters;
  const row = page.locator(".roster tbody", { has: page.getByRole("link", { name: "sniper", exact: true }) }).locator("tr", { hasText: "normal" });
  assert.doesNotMatch(await page.locator("main").innerText(), /likely between|time to kill|worst second|\.\d{4}/i);
  await sniper.getByText("Details").click();
  const cells = [row.locator("[data-label='40 m']"), sniper.locator("tr", { hasText: "40 m" }).locator("td").nth(1)];
  const shown = (await Promise.all(cells.map((it) => it.innerText()))).join(" ").match(/[\d.]+/g).map(Number);
  [time_to_kill.median, time_to_kill.median, ...intervals.time_to_kill].forEach((it, at) => assert.ok(Math.abs(shown[at] - it) < 0.0501, `${shown} ${it}`));
  assert.equal(await page.locator("body title, [title]").count(), 0, "nothing is only in a tooltip");
});

test("an encounter of several kinds shows each one's share of the damage, as sim gives it", async () => {
  const [{ enemies }] = JSON.parse(starter.enfilade("sim", "--encounter", "patrol_hard", "--format", "json")).encounters;
  const shares = await card(await starter.open(), "encounter", "patrol_hard").locator(".shares").innerText();
  assert.ok(Math.abs(Number(shares.match(/rifleman (\d+)%/)[1]) - 100 * (enemies[0].share + enemies[1].share)) <= 0.5, shares);
});

test("the contents lead to every section and card", async () => {
  const page = await odd.open(), links = await page.getByRole("navigation").getByRole("link").all();
  assert.equal(links.length, 6 + 6 + 6);
  for (const link of links) {
    const name = await link.innerText();
    await link.click();
    await link.and(page.locator("[aria-current]")).waitFor();
    assert.match(await page.locator(":focus :is(h2, h3)").first().innerText(), name === "Verdict" ? /^Not balanced/ : new RegExp(`^${name}$`));
  }
});

test("a card stays still as the difficulty changes, and a shared address reopens it", async () => {
  for (const screen of [{}, PHONE]) {
    const page = await starter.open(screen), sniper = (it) => card(it, "archetype", "sniper"), top = async (it) => (await sniper(it).boundingBox()).y;
    await page.locator(".roster").getByRole("link", { name: "sniper", exact: true }).click();
    await sniper(page).and(page.locator(":focus")).waitFor();
    await page.evaluate(() => scrollBy(0, 150));
    const before = await top(page);
    await page.getByLabel("Difficulty").selectOption("hard");
    await settled(page);
    assert.ok(Math.abs((await top(page)) - before) < 2, "it has not moved");

    const tab = await starter.open(screen, new URL(page.url()).hash);
    assert.equal(await tab.getByLabel("Difficulty").inputValue(), "hard");
    assert.match(await sniper(tab).innerText(), /elite_sniper fights in its place/);
    assert.ok(Math.abs((await top(tab)) - 60) < 2, "it is scrolled to");
  }
});

test("a scroll that comes to rest just after a click does not undo it", async () => {
  const page = await odd.open();
  await page.evaluate(() => { location.hash = addressWith({ archetype: "bomber" }); rewriteAddress({}); });
  await card(page, "archetype", "bomber").and(page.locator(":focus")).waitFor();
});

test("the address follows the reader, and Back keeps its difficulty", async () => {
  const page = await odd.open({}, "#difficulty=brutal&archetype=bomber"), bomber = card(page, "archetype", "bomber");
  await card(page, "encounter", "duel").evaluate((it) => it.scrollIntoView());
  await page.waitForURL(/difficulty=brutal.*&encounter=duel$/);
  await page.getByRole("link", { name: "story" }).first().click();
  await bomber.getByText("Difficulty: story").waitFor();
  await page.goBack();
  await bomber.getByText("Difficulty: brutal").waitFor();
});

test("the keyboard alone changes the figure, follows a link, and plays a replay", async () => {
  const page = await odd.open({}, "#section=roster"), press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  await press("Tab", "ArrowDown");
  assert.match(await page.locator(".roster td").first().innerText(), /%/);
  await page.getByRole("navigation").getByRole("link", { name: "pack" }).press("Enter");
  const pack = card(page, "encounter", "pack");
  await pack.and(page.locator(":focus")).waitFor();
  await press("Tab", "Tab", "Enter");
  await page.waitForFunction(() => { const time = document.querySelector(":focus + input").valueAsNumber; return time > 0.1; });
  assert.equal(await pack.locator("button").innerText(), "Pause");
  await press("Tab", "End");
  assert.equal(await pack.locator("button").innerText(), "Play");
  assert.match(await pack.locator("output").innerText(), /^42\.3 s, health 0 of/);
});

test("one shot of 45 leaves 55 health, and each replay ends at its median", async () => {
  const page = await starter.open();
  assert.match(await card(page, "encounter", "sniper_far").locator("output").innerText(), /health 55 of 100/);
  for (const encounter of await page.locator(".encounter").all()) {
    const [, ending, seconds] = (await encounter.locator(".ending").innerText()).match(/player (dies|wins) after ([\d.]+) s/) ?? [];
    if (!ending) continue;
    const median = await encounter.locator(".tiles > div", { hasText: `Player ${ending} after` }).locator("b").innerText();
    assert.ok(Math.abs(parseFloat(median) - Number(seconds)) < 0.11, `${median} and ${seconds}`);
  }
});

test("a ticket's holder is never under another enemy, and the page says what a ticket is", async () => {
  const page = await project({ ...DOGS, encounters: "Name,Enemies,Arc\nheap,dog:4@1m,0" }).open(), heap = card(page, "encounter", "heap");
  assert.match(await page.locator("main").innerText(), /One that has its turn holds a ticket/);
  for (const time of ["0.6", "1.2", "1.8"]) {
    await heap.locator("input").fill(time);
    await heap.locator(".arena").scrollIntoViewIfNeeded();
    const covers = await heap.locator(".holder").evaluateAll((holders) => holders.map((holder) => {
      const { x, y, width, height } = holder.getBoundingClientRect();
      return document.elementsFromPoint(x + width / 2, y + height / 2).find((it) => it.matches(".enemy")) === holder.nextElementSibling;
    }));
    assert.ok(covers.length && covers.every(Boolean), `at ${time} s`);
  }
});

test("on paper, every chart is whole", async () => {
  const page = await odd.open();
  // The page is not told of the paper's width, as in a browser that prints what it has.
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.evaluate(() => (document.body.style.width = "680px"));
  const cropped = await page.locator(".picture svg:not(.arena)").evaluateAll((charts) => charts.filter((chart) => {
    const frame = chart.getBoundingClientRect();
    return frame.right > document.body.getBoundingClientRect().right ||
      [...chart.children].some((it) => it.getBoundingClientRect().right > frame.right + 1);
  }).map((it) => it.ariaLabel));
  assert.deepEqual(cropped, []);
});

test("at 390 px and 1280 px nothing scrolls sideways, is cut off, or is under 12 px", async () => {
  for (const page of [await starter.open(), await odd.open()]) {
    await assertLegible(page);
    await page.setViewportSize(PHONE.viewport);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await assertLegible(page);
  }
});

test("health is shown whole, and falls over time", async () => {
  const pack = card(await odd.open(PHONE), "encounter", "pack");
  await pack.locator("input").fill("0");
  assert.equal(await pack.locator("output").innerText(), "0.0 s, health 1234 of 1234");
  await pack.locator("input").fill("1");
  assert.equal(await pack.locator("output").innerText(), "1.0 s, health 1204 of 1234");
  assert.ok((await pack.locator(".health.line").boundingBox()).height > 50);
});

test("a run's ending is told truly", async () => {
  const page = await odd.open(), ending = (name) => card(page, "encounter", name).locator(".ending").innerText();
  assert.match(await ending("pack"), /the player dies after 41\.8 s/, "the 42nd bite, at one a second");
  assert.match(await ending("duel"), /the player wins after 1\d\.\d s/);
  assert.match(await ending("stalemate"), /still alive when it is stopped at 60 s/);
  assert.match(await card(page, "encounter", "stalemate").innerText(), /Idle, .*: dog/);
});

test("a replay shows hits, misses, windups, blasts, cover and deaths, only where there are any", async () => {
  const page = await odd.open();
  for (const mark of [".tracer.hit", ".tracer.deliberate", ".laser", ".blast", ".cover", ".dead", ".holder"]) {
    assert.ok(await everDraws(card(page, "encounter", "duel"), mark), mark);
    assert.ok(!(await everDraws(card(page, "encounter", "stalemate"), mark)), mark);
  }
});

test("modifiers are named, a grenade outlasts its thrower, and held fire and a second gun are told", async () => {
  const page = await project(SQUAD).open(), [thrown, blocked] = ["last_throw", "blocked"].map((it) => card(page, "encounter", it));
  const lane = async (encounter, time) => (await encounter.locator("input").fill(String(time)), encounter.locator(".lane div").last().innerText());
  const marks = (kind) => thrown.locator(`.picture .arena ${kind}`).count();
  assert.deepEqual([await lane(thrown, 0.5), await marks(".blast")], ["1 bomber+elite fire ticket, about to attack", 0]);
  assert.equal(await lane(thrown, 2), "1 bomber+elite dead, fuse burning");
  assert.deepEqual([await marks(".grenade"), await marks(".blast")], [1, 1]);
  await thrown.screenshot({ path: "screenshots/grenade.png" });
  assert.deepEqual([await lane(thrown, 4.8), await marks(".grenade"), await marks(".fuse.hurt")], ["1 bomber+elite dead", 0, 1]);

  assert.equal(await lane(blocked, 2), "2 gunner fire ticket, holding fire");
  assert.equal(await lane(blocked, 5), "2 gunner held too long");
  const officer = card(page, "archetype", "officer");
  assert.match(await officer.innerText(), /draw 0–10 m, fires gun.*Enemy shots that hit/s);
  await officer.screenshot({ path: "screenshots/second-gun.png" });
});

test("an archetype shows the player's body, and attacks beyond its gun's range", async () => {
  const bomber = card(await odd.open(), "archetype", "bomber");
  assert.match(await bomber.locator(".reaches").innerText(), /rifle 0–2 m\s+bomb 10–35 m, blast of 4 m/);
  await bomber.getByText("Details").click();
  assert.match(await bomber.locator(".points tr").last().innerText(), /^35 m\s+\d+\.\d s/);
  const { width, height } = await bomber.locator(".body").evaluate((it) => ({ width: it.getBBox().width, height: it.getBBox().height }));
  assert.ok(Math.abs(height / width - 1.8 / 0.6) < 0.01);
});

test("a pool keeps its colour between encounters", async () => {
  const page = await odd.open();
  const colour = (name, pool) => card(page, "encounter", name).locator(".timeline .legend span", { hasText: pool })
    .locator("i").evaluate((it) => getComputedStyle(it).color);
  assert.equal(await colour("pack", "melee"), await colour("mixed", "melee"));
  assert.equal(await colour("duel", "fire"), await colour("mixed", "fire"));
  assert.notEqual(await colour("mixed", "fire"), await colour("mixed", "melee"));
});

test("names are whole, and stay text", async () => {
  const page = await odd.open(PHONE, `#${new URLSearchParams({ archetype: MARKUP, difficulty: "gone" })}`);
  const lanes = await card(page, "encounter", "twins").locator(".lane span:not(.kind-mark)").allInnerTexts();
  assert.deepEqual(lanes.map((it) => it.trim()), LONG.map((it, at) => `${at + 1} ${it}`));
  assert.equal(await page.locator(":focus h3").innerText(), MARKUP);
  assert.equal(await page.locator("img").count(), 0);
});

test("difficulties run from easiest to hardest", async () => {
  const options = async (of) => (await of.open()).getByLabel("Difficulty").locator("option").allTextContents();
  assert.deepEqual(await options(odd), ["story", "normal", "brutal"]);
  assert.deepEqual(await options(starter), ["easy", "normal", "hard"]);
});

test("it says what it assumed and what it left out", async () => {
  assert.match(await (await odd.open()).locator("body").innerText(), /Left out, because it has 500 enemies.*reference rifle \(1°, 300 m\/s.*No gun/s);
});

test("a recording is replayed, and says what the game reported", async () => {
  const { cwd, enfilade, open } = project(SQUAD);
  enfilade("sim", ".", "--encounter", "blocked", "--runs", "1", "--seconds", "10", "--record", "bridge.enr");
  writeFileSync(join(cwd, "encounters.csv"), "Name,Recording\nbridge,bridge.enr");
  enfilade("report", ".", "-o", "page.html");
  const page = await open(), bridge = card(page, "encounter", "bridge");
  assert.match(await bridge.innerText(), /as in bridge\.enr, so the player does not react.*The game reported \d/s);
  await bridge.screenshot({ path: "screenshots/recording.png" });
  assert.ok(await everDraws(bridge, ".tracer"));
  await assertLegible(page);
});

test("it has a light look and a dark one", async () => {
  const backgrounds = [];
  for (const colorScheme of ["light", "dark"]) {
    const page = await starter.open({ colorScheme });
    backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    await page.screenshot({ path: `screenshots/${colorScheme}.png` });
    await page.locator(".encounter").last().screenshot({ path: `screenshots/${colorScheme}-encounter.png` });
  }
  assert.notEqual(backgrounds[0], backgrounds[1]);
});
