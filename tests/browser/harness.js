// One browser for a file of tests, and reports that are made in a temporary folder and opened with no network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launch } from "./playing.js";

const root = mkdtempSync(join(tmpdir(), "enfilade-"));
const browser = await launch();
/** @type {string[]} */
const problems = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((it) => it.close()));
  assert.deepEqual(problems.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

/** A page whose errors, and any request beyond `url`, fail the test. @param {string} url @param {import("playwright-core").BrowserContextOptions} options */
export async function newPage(url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.on("console", (it) => it.type() === "error" && problems.push(it.text()));
  page.on("pageerror", (it) => problems.push(it.message));
  page.on("request", (it) => it.url().startsWith(url) || problems.push(`requested ${it.url()}`));
  return page;
}

/** A project of these tables, or else the starter, with its report. @param {Record<string, string>} [tables] */
export function project(tables) {
  const cwd = mkdtempSync(join(root, "project-")), url = pathToFileURL(join(cwd, "page.html")).href;
  for (const [name, rows] of Object.entries(tables ?? {})) writeFileSync(join(cwd, `${name}.csv`), rows.replace(/^\s+/gm, ""));
  /** @param {string[]} words */
  const enfilade = (...words) => execFileSync(process.env.ENFILADE, words, { cwd, encoding: "utf8", stdio: "pipe" });
  if (!tables) enfilade("init");
  enfilade("report", ...(tables ? ["."] : []), "-o", "page.html");

  /** @param {import("playwright-core").BrowserContextOptions} options */
  async function open(options = {}, hash = "") {
    const page = await newPage(url, { offline: true, ...options });
    await page.goto(url + hash);
    return page;
  }
  return { cwd, enfilade, open };
}

/** @param {import("playwright-core").Page} page @param {"archetype" | "encounter"} kind @param {string} name */
export const card = (page, kind, name) => page.locator(`.${kind}`, { has: page.getByRole("heading", { name, exact: true }) });

/** Nothing scrolls sideways, is cut off, or is too small to read. @param {import("playwright-core").Page} page */
export async function assertLegible(page) {
  const faults = await page.evaluate(() => {
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
    while (texts.nextNode()) {
      const node = texts.currentNode, parent = node.parentElement;
      range.selectNode(node);
      const box = range.getBoundingClientRect();
      if (!box.width || !node.data.trim()) continue;
      const frame = (parent.closest(".picture, td, th, output, section") ?? document.body).getBoundingClientRect();
      if (box.left < frame.left - 1 || box.right > frame.right + 1) found.push(`cut off: ${node.data}`);
      if (parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.().a ?? 1) < 12) found.push(`too small: ${node.data}`);
    }
    return found;
  });
  assert.deepEqual(faults, []);
}

/** The page as it stands breaks none of axe-core's rules, in its light look or its dark one. @param {import("playwright-core").Page} page */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    // Only the colours differ between the looks, and the other rules are slow on a long page.
    const rules = colorScheme === "dark" ? { runOnly: ["cat.color"], rules: { "color-contrast-enhanced": { enabled: false } } } : {};
    const { violations } = await page.evaluate((rules) => axe.run({ ...rules, resultTypes: ["violations"], preload: false }), rules);
    for (const { id, nodes } of violations) {
      faults.push(`${colorScheme}: ${id}, ${nodes.length} times, first at ${nodes[0].target}. ${nodes[0].failureSummary}`);
    }
  }
  await page.emulateMedia({ colorScheme: null });
  assert.deepEqual(faults, []);
}
