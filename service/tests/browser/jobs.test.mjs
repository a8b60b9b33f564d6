// A job on the Ask form and in its answer. It uses the built-in catalog, whose names crowd a chart as real ones do.
import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, open, require, serve, stop } from "./rig.mjs";

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
  test(`a job is chosen, and its chart and table fit ${width} px`, async (t) => {
    const [server, baseURL] = await serve([], { SANDERLING_CATALOG: undefined });
    t.after(() => stop(server));
    const page = await open(t, { baseURL, javaScriptEnabled: true, colorScheme, viewport: { width, height: 800 } });
    await page.goto("/");
    await page.getByLabel("Work that is like yours").selectOption({ label: "better-auth: build" });
    await follow(page, (url) => !url.search.includes("gpu=") && url.search.includes("job="), () =>
      page.getByRole("button", { name: "Rank the providers" }).click(),
    );
    await page.locator(".job summary").click();
    await page.evaluate(require("axe-core").source);
    const seen = await page.evaluate(async () => {
      const { violations } = await window.axe.run(".job", { resultTypes: ["violations"], preload: false });
      const [card, boxes] = [document.querySelector(".job"), (all) => [...all].map((one) => one.getBoundingClientRect())];
      const texts = boxes(card.querySelectorAll(".chart text")).filter((box) => box.width > 0);
      // A text's box is a little taller than its letters.
      const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
      return {
        hasChart: texts.length > 0,
        overlaps: texts.filter((box, index) => texts.slice(0, index).some((other) => overlap(box, other))).length,
        outside: boxes(card.querySelectorAll("td")).filter((box) => box.right > card.getBoundingClientRect().right).length,
        violations: violations.map((violation) => violation.id),
      };
    });
    assert.deepEqual(seen, { hasChart: true, overlaps: 0, outside: 0, violations: [] });
  });
}
