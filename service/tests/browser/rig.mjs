// Chromium, and the real program on the made-up catalog, for each file of journeys.
// BROWSER_TOOLS names the folder where this folder's package.json is installed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

const require = createRequire(path.resolve(process.env.BROWSER_TOOLS, "package.json"));
const fromHere = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const PROGRAM = fromHere("../../../target/debug/sanderling");
const FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

const home = fs.mkdtempSync(path.join(os.tmpdir(), "sanderling-"));
const inHome = { cwd: home, env: { HOME: home, SANDERLING_CATALOG: "catalog" } };
let server, browser, baseURL;

async function serve(flags, variables) {
  const options = { cwd: home, env: { ...inHome.env, ...variables }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(PROGRAM, ["serve", "--listen", "127.0.0.1:0", ...flags], options);
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  return [child, String(line).match(/http:\S+/)[0]];
}

async function stop(child) {
  if (child?.kill()) await once(child, "exit");
}

function launch(options = {}) {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = onPath.find((file) => fs.existsSync(file));
  assert.ok(executablePath, "chromium is not on PATH");
  // Chromium's own sandbox does not start as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  return require("playwright-core").chromium.launch({ executablePath, args: FLAGS, chromiumSandbox, ...options });
}

before(async () => {
  fs.cpSync(fromHere("../deciding/fixtures/catalog"), path.join(home, "catalog"), { recursive: true });
  fs.writeFileSync(path.join(home, "sanderling.yaml"), "schedules: []");
  [server, baseURL] = await serve([], {});
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await stop(server);
  fs.rmSync(home, { recursive: true });
});

/** A tab, with scripts off unless asked for. It fails the test on a dialog, a blocked resource or an outside request. */
async function open(t, options = {}) {
  const context = await browser.newContext({ baseURL, javaScriptEnabled: false, ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults = [];
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("request", (request) => request.url().startsWith(options.baseURL ?? baseURL) || faults.push(request.url()));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

const heading = (page) => page.getByRole("heading", { level: 1 }).innerText();
const follow = (page, url, act) => Promise.all([page.waitForURL(url), act()]);

export { PROGRAM, baseURL, follow, fromHere, heading, home, inHome, launch, open, require, serve, server, stop };
