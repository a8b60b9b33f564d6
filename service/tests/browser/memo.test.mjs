// A forecast's memo on paper. The usual cases use the built-in catalog, whose sentences are as long as real ones.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { PROGRAM, home, open } from "./rig.mjs";

const SMALL_CATALOG = fileURLToPath(new URL("../forecasting/catalog", import.meta.url));
const VENDORS = ["acme", "bolt"];
const agent = {
  workload: { sessions: 80000, duration: "15m", vcpu: 4, memory: "8GiB", concurrency: 90 },
  require: { keeps: "memory" },
  growth: "15%",
  incumbent: "e2b",
  changes: [{ from: "2027-04", require: { region: "eu" } }],
  moving_cost: 20000,
};
const evals = { workload: { sessions: 15000, duration: "20m", concurrency: 500 }, incumbent: "e2b" };
const annual = { offering: "e2b", discount: "20%", commit: 60000, term: "12mo" };

function eight(name, entry) {
  return Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`${name}${index}`, entry(index)]));
}

/**
 * As many workloads and offers as a file may have. To keep the search short, the catalog is small, only the last
 * workload may move, and only the two offers that win have a commitment, and so a break-even.
 */
function crowded(name, months) {
  const vendor = (index) => VENDORS[index % 2];
  return {
    catalog: SMALL_CATALOG,
    title: `${name} `.repeat(6),
    months,
    workloads: eight(name, (index) => ({
      ...(index < 4 ? evals : agent),
      growth: index ? "0%" : "4%",
      incumbent: vendor(index),
      exclude: index < 7 ? [vendor(index + 1)] : [],
    })),
    offers: eight(name, (index) => ({
      ...annual,
      offering: vendor(index),
      discount: `${10 + index}%`,
      commit: index < 6 ? undefined : annual.commit,
      renews: true,
    })),
  };
}

for (const [name, { catalog, ...file }] of Object.entries({
  "a year with an offer": { workloads: { agent, evals }, offers: { annual } },
  "one month of a new workload": { months: 1, workloads: { evals: { workload: evals.workload } } },
  "eight quarters": { months: 24, workloads: { agent, evals }, offers: { annual } },
  "five crowded years": crowded("workload-", 60),
  "eight crowded quarters with the widest names": crowded("W".repeat(39), 24),
})) {
  test(`the memo for ${name} takes two pages, and the appendix starts a third`, async (t) => {
    fs.writeFileSync(path.join(home, "forecast.json"), JSON.stringify({ start: "2027-01", ...file }));
    const options = { cwd: home, env: { HOME: home, SANDERLING_CATALOG: catalog }, encoding: "utf8", maxBuffer: 2 ** 26 };
    const made = spawnSync(PROGRAM, ["forecast", "forecast.json", "--format", "html"], options);
    assert.equal(made.status, 0, made.stderr);
    if (catalog) assert.match(made.stdout, /The memo, continued/);
    const page = await open(t, { javaScriptEnabled: true });
    await page.setContent(made.stdout);
    for (const [hidden, pages] of [[".cover + section > .block, .cover + section ~ *, footer", 3], [".cover ~ *", 2]]) {
      await page.addStyleTag({ content: `${hidden} { display: none }` });
      for (const format of ["A4", "Letter"]) {
        assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, pages, format);
      }
    }
  });
}
