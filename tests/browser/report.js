// Uses reports as a reader does. Run by .ci/browser.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertLegible, card, project } from "./harness.js";
import { SQUAD } from "./squad.js";

const LONG = ["north", "south"].map((it) => `heavy_armoured_assault_trooper_of_the_${it}`);
const MARKUP = "</script><!--<img src=x>";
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

test("it opens with a table of archetypes and one of encounters against their bounds", async () => {
  const page = await odd.open(), [first, second] = await page.locator("section").all();
  assert.deepEqual(await first.locator("thead th").allInnerTexts(), ["Archetype", "Difficulty", "2 m", "10 m", "20 m"]);
  assert.equal(await first.locator("tbody tr").count(), 6 * 3);
  assert.match(await second.innerText(), /hold: 1 of 2\. Broken: 1\..*mixed.*✓ at least 1 s\s+✗ must be at most 1\.1 s/s);
});

test("figures are printed with their intervals, and are those of sim", async () => {
  const page = await starter.open(PHONE);
  await page.getByLabel("Player").selectOption("strafing");
  const flags = "--enemy sniper@40m --difficulty normal --player-movement strafe --format json".split(" ");
  const [{ time_to_kill, intervals }] = JSON.parse(starter.enfilade("sim", ...flags)).encounters;
  const row = page.locator(".roster tbody", { has: page.getByRole("link", { name: "sniper", exact: true }) }).locator("tr", { hasText: "normal" });
  for (const cell of [row.locator("[data-label='40 m']"), card(page, "archetype", "sniper").locator("tr", { hasText: "40 m" }).locator("td").nth(1)]) {
    const shown = (await cell.innerText()).match(/[\d.]+/g).map(Number);
    [time_to_kill.median, ...intervals.time_to_kill].forEach((it, at) => assert.ok(Math.abs(shown[at] - it) < 0.0501, `${shown} ${it}`));
  }
  assert.equal(await page.locator("body title, [title]").count(), 0, "nothing is only in a tooltip");
});

test("a link keeps its difficulty, by touch, in a new tab, and on Back", async () => {
  const page = await starter.open(PHONE), sniper = (it) => card(it, "archetype", "sniper");
  await page.getByLabel("Difficulty").selectOption("hard");
  await page.getByRole("link", { name: "sniper", exact: true }).tap();
  await page.waitForURL(/archetype=sniper/);
  for (const tab of [page, await starter.open(PHONE, new URL(page.url()).hash)]) {
    await sniper(tab).and(tab.locator(":focus")).waitFor();
    assert.equal(await tab.getByLabel("Difficulty").inputValue(), "hard");
    assert.match(await sniper(tab).innerText(), /elite_sniper fights in its place/);
    assert.ok(Math.abs((await sniper(tab).boundingBox()).y - 60) < 2, "it is scrolled to");
  }
  await page.getByRole("link", { name: "easy" }).first().tap();
  await sniper(page).getByText("Difficulty: easy").waitFor();
  await page.goBack();
  await sniper(page).getByText("Difficulty: hard").waitFor();
});

test("the keyboard alone changes the figure, follows a link, and plays a replay", async () => {
  const page = await odd.open(), press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  await press("Tab", "ArrowDown");
  assert.match(await page.locator(".roster td").first().innerText(), /%/);
  await page.getByRole("link", { name: "pack" }).press("Enter");
  const pack = card(page, "encounter", "pack");
  await pack.and(page.locator(":focus")).waitFor();
  await press("Tab", "Enter");
  await page.waitForFunction(() => { const time = document.querySelector(":focus + input").valueAsNumber; return time > 0.1; });
  assert.equal(await pack.locator("button").innerText(), "Pause");
  await press("Tab", "End");
  assert.equal(await pack.locator("button").innerText(), "Play");
  assert.match(await pack.locator("output").innerText(), /^42\.3 s, health 0 of/);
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
  assert.match(await ending("pack"), /he dies at 41\.8 s/, "the 42nd bite, at one a second");
  assert.match(await ending("duel"), /he kills the last enemy at 1\d\.\d s/);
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
  assert.deepEqual([await lane(thrown, 0.5), await marks(".blast")], ["1 bomber+elite fire ticket, windup", 0]);
  assert.equal(await lane(thrown, 2), "1 bomber+elite dead, fuse burning");
  assert.deepEqual([await marks(".grenade"), await marks(".blast")], [1, 1]);
  await thrown.screenshot({ path: "screenshots/grenade.png" });
  assert.deepEqual([await lane(thrown, 4.8), await marks(".grenade"), await marks(".fuse.hurt")], ["1 bomber+elite dead", 0, 1]);

  assert.equal(await lane(blocked, 2), "2 gunner fire ticket, holding fire");
  assert.equal(await lane(blocked, 5), "2 gunner held too long");
  const officer = card(page, "archetype", "officer");
  assert.match(await officer.innerText(), /draw 0–10 m, fires gun.*Hit rate/s);
  await officer.screenshot({ path: "screenshots/second-gun.png" });
});

test("an archetype shows the player's body, and attacks beyond its gun's range", async () => {
  const bomber = card(await odd.open(), "archetype", "bomber");
  assert.match(await bomber.locator(".reaches").innerText(), /rifle 0–2 m\s+bomb 10–35 m, blast of 4 m/);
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
  const lanes = await card(page, "encounter", "twins").locator(".lane span").allInnerTexts();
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
  assert.match(await (await odd.open()).locator("body").innerText(), /reference rifle \(1°, 300 m\/s.*No gun.*Left out, because it has 500 enemies/s);
  const crowded = project({
    archetypes: "Name,MaxBulletsPerFireTask,EnemyRecognitionTime,Attacks\ndog,0,0.5,bite",
    attacks: "Name,MaxDistance,Windup,Duration,Cooldown,Damage,TicketPool\nbite,1,0.3,0.6,1,20,fire",
    encounters: `Name,Enemies\n${Array.from({ length: 25 }, (_, at) => `e${at},dog`).join("\n")}`,
  });
  assert.equal(await (await crowded.open()).locator("summary").innerText(), "Showing 24 encounters; 1 left out");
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
