// The main journeys in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PROGRAM, baseURL, follow, fromHere, heading, home, inHome, launch, open, require, serve, server, stop } from "./rig.mjs";

const ACME = "Acme <script>alert(1)</script> & Sons";
const QUESTION = "/answer?sessions=100&duration=1h&isolation=microvm&compliance=soc2";
const TOKEN = "a-made-up-token-that-is-long-enough";

async function tabTo(page, target) {
  for (let presses = 0; presses < 80; presses += 1) {
    await page.keyboard.press("Tab");
    if (await target.and(page.locator(":focus")).count()) return;
  }
  assert.fail(`Tab does not reach ${target}`);
}

test("ask, open the bill, download, save a decision and see it overtaken", async (t) => {
  const page = await open(t);
  await page.goto("/");
  await page.getByLabel("Sessions a month").fill("100");
  await page.getByLabel("Length of a session").fill("1h");
  await page.getByLabel("Isolation, at least").selectOption("microvm");
  await follow(page, "/answer?sessions=100&duration=1h&isolation=microvm", () => page.getByRole("button", { name: "Rank" }).click());
  assert.ok((await heading(page)).startsWith(ACME));

  const line = page.getByText("100 × $1.00 per hour");
  assert.equal(await line.isVisible(), false);
  await page.locator("#ranked-acme summary").click();
  await line.waitFor();
  const [workbook] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Excel" }).click()]);
  assert.equal(fs.readFileSync(await workbook.path()).subarray(0, 2).toString(), "PK");

  await page.getByLabel("Name", { exact: true }).fill("Build <b>agents</b>");
  await page.getByLabel("Why", { exact: true }).fill("Cheapest microVM");
  await follow(page, /decisions\/\w{12}$/, () => page.getByRole("button", { name: "Save the decision" }).click());
  assert.match(await heading(page), /still holds/);
  const [record] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Export" }).click()]);
  assert.equal(spawnSync(PROGRAM, ["decision", "verify", await record.path()], inHome).status, 0);

  const offering = path.join(home, "catalog/acme.yaml");
  fs.writeFileSync(offering, fs.readFileSync(offering, "utf8").replace("$1.00", () => "$3.00"));
  server.kill("SIGHUP");
  for (let tries = 0; !/overtaken/.test(await heading(page)); tries += 1) {
    assert.ok(tries < 200, "the decision still holds");
    await sleep(200);
    await page.reload();
  }
  await page.getByRole("link", { name: "Decisions" }).click();
  await page.getByRole("link", { name: "Build <b>agents</b>" }).waitFor();
  await page.getByRole("link", { name: "Changes" }).click();
  await page.getByText("rose 200% from $1.00").waitFor();
});

test("by keyboard alone: a mistake is shown, mended and answered", async (t) => {
  const page = await open(t);
  const sessions = page.getByLabel("Sessions a month");
  await page.goto("/");
  await tabTo(page, page.getByRole("link", { name: "Skip to the content" }));
  await page.keyboard.press("Enter");
  await tabTo(page, sessions);
  await page.keyboard.type("lots");
  await follow(page, /sessions=lots/, () => page.keyboard.press("Enter"));
  await page.locator("[role=alert]:focus").waitFor();
  assert.equal(await sessions.inputValue(), "lots");
  assert.match(await page.locator(`#${await sessions.getAttribute("aria-describedby")}`).innerText(), /lots/);

  await tabTo(page, sessions);
  await page.keyboard.type("50k");
  await tabTo(page, page.getByText("More requirements"));
  await page.keyboard.press("Enter");
  await tabTo(page, page.locator("[name=compliance][value=soc2]"));
  await page.keyboard.press("Space");
  await follow(page, "/answer?sessions=50k&compliance=soc2", () => page.keyboard.press("Enter"));
  await tabTo(page, page.locator("#ranked-acme summary"));
  await page.keyboard.press("Enter");
  await page.locator("#ranked-acme").getByText("Outweighed").waitFor();
});

test("sort the market, read an offering and compare two", async (t) => {
  const page = await open(t);
  await page.goto("/market");
  await page.getByLabel("Compare Acme").check();
  await follow(page, /sort=cost/, () => page.getByRole("button", { name: "A month" }).click());
  assert.ok(await page.getByLabel("Compare Acme").isChecked());
  assert.equal(await page.locator("tbody a").first().innerText(), "Crate's {{box}}");
  await follow(page, "/market/acme", () => page.getByRole("link", { name: ACME }).click());
  await page.getByText("Rival reported an outage <img").waitFor();
  await page.goBack();
  await page.getByLabel("Compare Bölt").check();
  await follow(page, /comparisons/, () => page.getByRole("button", { name: "Compare" }).click());
  assert.match(await heading(page), /Bölt/);
  assert.doesNotMatch(await heading(page), /Crate|market/);
});

test("filter the market, sort what is left and compare it", async (t) => {
  const page = await open(t);
  await page.goto("/market");
  await page.getByLabel("Search").fill("bolt");
  await follow(page, /search=bolt/, () => page.getByLabel("Search").press("Enter"));
  await follow(page, /search=bolt.*sort=cost/, () => page.getByRole("button", { name: "A month" }).click());
  assert.deepEqual(await page.locator("tbody a").count(), 1);
  await follow(page, /comparisons\?offering=bolt&format/, () => page.getByRole("button", { name: "Compare" }).click());
});

test("after Back, the form shows the question that the price is for", async (t) => {
  // As people run it, Chromium keeps whole pages for Back.
  const keepingPages = await launch({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
  t.after(() => keepingPages.close());
  const page = await keepingPages.newPage({ baseURL, javaScriptEnabled: false });
  const sessions = page.getByLabel("Sessions a month");
  await page.goto("/answer?sessions=50000");
  await sessions.fill("80000");
  await follow(page, /sessions=80000/, () => sessions.press("Enter"));
  await page.goBack();
  assert.equal(await sessions.inputValue(), "50000");
});

test("on a phone, the sorted column and the whole of each chart are in view", async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 800 } });
  const isInView = async (locator) => {
    const { x, width } = await locator.boundingBox();
    return x >= 0 && x + width <= 360;
  };
  await page.goto("/market?sort=hipaa");
  assert.ok((await isInView(page.locator("[aria-sort]"))) && (await isInView(page.locator("td.sorted").first())));
  for (const address of ["/answer?sessions=100", "/v1/reports?sessions=100"]) {
    await page.goto(address);
    const charts = await page.locator("svg.chart:visible").all();
    assert.ok(charts.length > 0 && charts.length * 2 === (await page.locator("svg.chart").count()), address);
    for (const chart of charts) assert.ok(await isInView(chart), address);
  }
});

test("the navigation is easy to tap, and leaves most of a phone's screen to the page", async (t) => {
  const page = await open(t, { javaScriptEnabled: true });
  await page.goto("/");
  for (const [width, tallest] of [[320, 140], [390, 140], [768, 120], [1280, 70]]) {
    await page.setViewportSize({ width, height: 800 });
    const seen = await page.evaluate(() => {
      const isSmall = (link) => {
        const { x, width, bottom } = link.getBoundingClientRect();
        const corners = [-20, 20].flatMap((across) => [1, 41].map((up) => [x + width / 2 + across, bottom - up]));
        return corners.some((corner) => document.elementFromPoint(...corner) !== link);
      };
      const small = [...document.querySelectorAll(".bar nav a")].filter(isSmall).map((link) => link.textContent);
      return { width: document.documentElement.scrollWidth, small };
    });
    assert.deepEqual(seen, { width, small: [] });
    assert.ok((await page.getByRole("banner").boundingBox()).height <= tallest, `${width} px`);
  }
});

test("on the narrowest phone, the market shows whole prices", async (t) => {
  const page = await open(t, { viewport: { width: 320, height: 800 } });
  await page.goto("/market");
  const price = await page.getByRole("columnheader", { name: "A month" }).boundingBox();
  const frame = await page.getByRole("region", { name: "Offerings" }).boundingBox();
  assert.ok(price.x + price.width <= frame.x + frame.width + 1);
});

test("with a job, a report's ranking has room for its names, and takes the keyboard's focus", async (t) => {
  const page = await open(t, { viewport: { width: 665, height: 1000 } });
  // The built-in catalog, which has timings and many ties.
  const made = spawnSync(PROGRAM, ["report", "--job", "better-auth"], { cwd: home, env: { HOME: home }, encoding: "utf8" });
  await page.setContent(made.stdout);
  await tabTo(page, page.locator("#ranking").getByRole("group"));
  await page.emulateMedia({ media: "print" });
  const [table, names] = [page.locator("#ranking table"), page.locator("#ranking th").first()];
  assert.ok((await table.boundingBox()).width <= 665 && (await names.boundingBox()).width >= 665 / 4);
});

test("the market shows its last column, or says that it scrolls", async (t) => {
  const page = await open(t);
  await page.goto("/market");
  for (const width of [800, 1100, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    const last = await page.getByRole("columnheader", { name: "HIPAA" }).boundingBox();
    const frame = await page.getByRole("region", { name: "Offerings" }).boundingBox();
    const fits = last.x + last.width <= frame.x + frame.width + 1;
    assert.ok(width < 1280 ? await page.getByText("Scroll sideways").isVisible() : fits, `${width} px`);
  }
});

test("on A4, every column fits and no number breaks", async (t) => {
  // 210 mm, less the margins.
  const width = 665;
  const page = await open(t, { javaScriptEnabled: true, viewport: { width, height: 1000 } });
  await page.emulateMedia({ media: "print" });
  for (const address of ["/market", "/v1/reports?sessions=987654321&duration=7h", "/v1/comparisons"]) {
    await page.goto(address);
    const seen = await page.evaluate(() => {
      const [broken, texts] = [[], document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)];
      while (texts.nextNode()) {
        if (!texts.currentNode.parentElement.closest("table")) continue;
        for (const number of texts.currentNode.data.matchAll(/\$?\d[\d,.]*\d/g)) {
          const range = new Range();
          range.setStart(texts.currentNode, number.index);
          range.setEnd(texts.currentNode, number.index + number[0].length);
          if (range.getClientRects().length > 1) broken.push(number[0]);
        }
      }
      const edges = [...document.querySelectorAll("td, th")].map((cell) => cell.getBoundingClientRect().right);
      return { broken, overflow: Math.max(0, Math.floor(Math.max(...edges) - window.innerWidth)) };
    });
    assert.deepEqual({ address, ...seen }, { address, broken: [], overflow: 0 });
  }
});

test("the memo fits two A4 pages, and the appendix starts a new one", async (t) => {
  const page = await open(t, { javaScriptEnabled: true });
  const pagesOf = async () => (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length;
  // The built-in catalog, whose sentences are as long as real ones.
  for (const question of [
    ["report"],
    ["report", fromHere("../../../examples/coding-agent.yaml")],
    ["report", "--gpu", "H100"],
    ["report", "--incumbent", "codesandbox", "--duration", "10s", "--idle", "5m"],
    ["report", "--gpu", "H100", "--budget", "1", "--hipaa"],
    ["report", "--byoc"],
    ["report", "--job", "better-auth/build", "--cpu-busy", "80%", "--incumbent", "e2b"],
    ["compare", "e2b", "modal", "northflank"],
  ]) {
    const made = spawnSync(PROGRAM, question, { cwd: home, env: { HOME: home }, encoding: "utf8" });
    assert.equal(made.status, 0, made.stderr);
    await page.setContent(made.stdout);
    await page.addStyleTag({ content: "#appendix ~ *, footer { display: none }" });
    const withContents = await pagesOf();
    await page.addStyleTag({ content: "#appendix { display: none }" });
    const memo = await pagesOf();
    assert.ok(memo <= 2 && withContents === memo + 1, `${question.join(" ")}: ${memo} pages, then ${withContents}`);
  }
});

/** A service with a token, and a tab of a Chromium that keeps whole pages for Back, as it does for people. */
async function guarded(t) {
  const [child, address] = await serve([], { SANDERLING_TOKEN: TOKEN });
  const keepingPages = await launch({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
  t.after(() => keepingPages.close().then(() => stop(child)));
  const context = await keepingPages.newContext({ baseURL: address, javaScriptEnabled: false });
  return context.newPage();
}

async function signIn(page, url) {
  await page.getByLabel("Token").fill(TOKEN);
  await follow(page, url, () => page.keyboard.press("Enter"));
}

async function signOut(page) {
  await page.goto("/sign-in");
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
}

test("after signing out, Back shows only the sign-in page, in any tab, and the cookie is dead", async (t) => {
  const page = await guarded(t);
  await page.goto("/market?sort=cost");
  await signIn(page, "/market?sort=cost");
  assert.equal(await heading(page), "The market");
  const saved = await (await page.request.post("/v1/decisions?note=Agreed")).json();
  const otherTab = await page.context().newPage();
  const visited = [QUESTION, `/decisions/${saved.id}`, `/decisions/${saved.id}/report`, "/v1/reports?sessions=100", "/v1/offerings/acme", "/market/nobody"];
  for (const tab of [page, otherTab]) for (const address of visited) await tab.goto(address);
  const cookies = await page.context().cookies();
  await signOut(page);

  for (const tab of [page, otherTab]) {
    await tab.bringToFront();
    const history = await tab.context().newCDPSession(tab);
    const { entries, currentIndex } = await history.send("Page.getNavigationHistory");
    // The first entry is the blank page.
    assert.ok(currentIndex >= visited.length);
    for (const { url } of entries.slice(1, currentIndex).reverse()) {
      await tab.goBack({ waitUntil: "commit" });
      assert.deepEqual([url, await heading(tab), await tab.getByLabel("Token").inputValue()], [url, "Sign in", ""]);
    }
  }
  await page.context().addCookies(cookies);
  for (const download of [`/v1/decisions/${saved.id}/export`, "/v1/reports?format=xlsx"]) {
    assert.equal((await page.request.get(download)).status(), 401);
  }
});

test("a decision that is saved while signed out keeps its note", async (t) => {
  const page = await guarded(t);
  await page.goto(QUESTION);
  await signIn(page, QUESTION);
  await page.getByLabel("Why", { exact: true }).fill('Legal said "yes"\non <b>Tuesday</b>');
  await signOut(await page.context().newPage());
  await page.getByRole("button", { name: "Save the decision" }).click();
  await page.getByText("nothing has been saved yet").waitFor();
  await signIn(page, /decisions\/\w{12}$/);
  const record = await (await page.request.get(`/v1${new URL(page.url()).pathname}/export`)).text();
  assert.match(JSON.parse(record).note, /^Legal said "yes"\s+on <b>Tuesday<\/b>$/);
  assert.ok(!record.includes(TOKEN));
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
  test(`every page fits ${width} px and passes axe in ${colorScheme}`, async (t) => {
    const page = await open(t, { javaScriptEnabled: true, colorScheme, viewport: { width, height: 800 } });
    const saved = await (await page.request.post("/v1/decisions?isolation=microvm&note=Agreed")).json();
    const pages = ["/", QUESTION, "/answer?vcpu=0", "/forecast", "/market", "/market/acme", "/market/nobody", "/nowhere", "/probes", "/decisions", `/decisions/${saved.id}`, "/changes", "/sign-in"];
    for (const address of pages) {
      await page.goto(address);
      await page.evaluate(require("axe-core").source);
      const seen = await page.evaluate(async () => {
        for (const details of document.querySelectorAll("details:not(form *)")) details.open = true;
        const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
        return {
          width: document.documentElement.scrollWidth,
          isDark: Number(getComputedStyle(document.body).color.match(/\d+/)[0]) > 128,
          violations: violations.map((violation) => `${violation.id}: ${violation.nodes[0].html}`),
        };
      });
      assert.deepEqual({ address, ...seen }, { address, width, isDark: colorScheme === "dark", violations: [] });
    }
  });
}
