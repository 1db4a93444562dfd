// Starts `enfilade play` in a temporary project, and opens its page.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, firefox } from "playwright-core";

/** @param {string} command */
const which = (command) => execFileSync("which", [command], { encoding: "utf8" }).trim();

/** Added to Playwright's own preferences. The pages need no name looked up, so none is. */
const NO_BACKGROUND_REQUESTS = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
};

/**
 * The system's Chromium, or with `ENFILADE_BROWSER=firefox` its Firefox, driven over WebDriver BiDi. Each has a fresh profile.
 * playwright-core is held at 1.64, since 1.66 sends `emulation.setMediaFeaturesOverride`, which Firefox 153 does not know.
 */
export function launch() {
  if (process.env.ENFILADE_BROWSER === "firefox") {
    const executablePath = process.env.FIREFOX ?? which("firefox-esr");
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: NO_BACKGROUND_REQUESTS });
  }
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args: ["--disable-background-networking"] });
}

/** A project of these tables, or else the starter, being played. @param {Record<string, string> | null} tables @param {string[]} flags */
export async function playing(tables, ...flags) {
  const cwd = mkdtempSync(join(tmpdir(), "enfilade-"));
  /** @param {string[]} words */
  const enfilade = (...words) => execFileSync(process.env.ENFILADE, words, { cwd, encoding: "utf8", stdio: "pipe" });
  /** As a spreadsheet saves: to another name, which then replaces the file. @param {string} name @param {string | Buffer} contents */
  function save(name, contents) {
    writeFileSync(join(cwd, "~saving.tmp"), typeof contents === "string" ? contents.replace(/^\s+/gm, "") : contents);
    renameSync(join(cwd, "~saving.tmp"), join(cwd, name));
  }
  for (const [name, rows] of Object.entries(tables ?? {})) save(`${name}.csv`, rows);
  if (!tables) enfilade("init");
  async function start() {
    const command = spawn(process.env.ENFILADE, ["play", ...(tables ? ["."] : []), "--no-open", ...flags], { cwd });
    let said = "";
    command.stderr.on("data", (it) => (said += it));
    const ended = once(command, "close");
    const [line] = await Promise.race([once(command.stdout, "data"), ended.then(() => Promise.reject(new Error(said)))]);
    return { url: String(line).trim(), end: () => (command.kill(), ended) };
  }
  let running = await start();
  /** Stops the command and starts it again. Gives its new address. */
  const restart = async () => (await running.end(), (running = await start()).url);
  const stop = async () => (await running.end(), rmSync(cwd, { recursive: true, force: true }));
  return { url: running.url, cwd, enfilade, save, restart, stop };
}

/**
 * Opens the page, and keeps what its socket brings: in the page, `heard.frame`, `heard.setup` and `heard.outlook`
 * are the last of their kinds, and `heard.events` those of the present life.
 * @param {import("playwright-core").Page} page @param {string} url
 */
export async function visit(page, url) {
  await page.addInitScript(() => {
    globalThis.heard = { events: [] };
    globalThis.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        globalThis.socket = this;
        this.addEventListener("message", ({ data }) => {
          const { type, body } = JSON.parse(data);
          if (type === "frame") heard.events = [...(body.life.number === heard.frame?.life.number ? heard.events : []), ...body.events];
          heard[type] = body ?? null;
        });
      }
    };
  });
  await page.goto(url);
  await page.locator("#arena .player, #arena .dead").first().waitFor({ state: "attached" });
}
