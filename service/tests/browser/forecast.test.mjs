// From an answer to a forecast in Chromium. Acme charges $1 an hour.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { PROGRAM, follow, heading, inHome, open, require } from "./rig.mjs";

const NAME = "<img src=x onerror=alert(1)>";

const field = (scope, label) => scope.getByLabel(label, { exact: true });
const part = (page, title) => page.getByRole("group", { name: title });
const press = (page, name) => Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).first().click()]);

async function fill(scope, values) {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value);
}

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return [download.suggestedFilename(), fs.readFileSync(await download.path(), "utf8")];
}

/** 100, 200 and 400 hours with 10% off, but for the offer's term. */
async function plan(page) {
  await page.goto("/answer?sessions=100&duration=1h&isolation=microvm&incumbent=acme&disk=1GiB");
  await follow(page, /forecast\?/, () => page.getByRole("link", { name: "Plan the year" }).click());
  await fill(page, { "First month": "2027-01", Months: "3", Name: NAME, "Growth a month": "100%" });
  await press(page, "Add an offer");
  await field(page, "Vendor").selectOption("acme");
  await fill(page, { Discount: "10%", Commitment: "$500" });
}

test("an answer becomes a forecast, whose inputs give the command the same memo", async (t) => {
  const page = await open(t);
  await plan(page);
  await press(page, "Add another workload");
  await field(part(page, "Workload 2"), "Sessions a month").fill("50");
  // Enter makes the forecast, and presses none of the buttons that come before that one.
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
  assert.match(await page.getByRole("alert").innerText(), /Term \(offer 1\)/);
  assert.equal(await field(part(page, "Workload 2"), "Sessions a month").inputValue(), "50");

  await Promise.all([page.waitForEvent("load"), part(page, "Workload 2").getByRole("button", { name: "Remove" }).click()]);
  assert.match(await field(part(page, "Workload 1"), "Other keys").inputValue(), /disk: 1 ?GiB/);
  await field(page, "Term").fill("3");
  await press(page, "Make the forecast");
  assert.match(await heading(page), /\$630/);

  const [name, memo] = await downloaded(page, page.getByRole("link", { name: "Download the memo" }));
  assert.equal(name, "sanderling-forecast-2027-01.html");
  const [, input] = await downloaded(page, page.getByRole("button", { name: "YAML" }));
  const printed = spawnSync(PROGRAM, ["forecast", "-", "--format", "html"], { ...inHome, input, encoding: "utf8" });
  assert.equal(printed.stdout, memo, printed.stderr);

  await page.goto("/forecast");
  await page.getByText("Or paste a whole file").click();
  await field(page, "A forecast’s file").fill(input);
  await press(page, "Make the forecast");
  assert.match(await heading(page), /\$630/);

  await page.getByRole("textbox", { name: "Why" }).fill("Agreed with finance");
  await follow(page, /decisions\/\w{12}$/, () => page.getByRole("button", { name: "Save the decision" }).click());
  await page.getByText("Agreed with finance").waitFor();
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
  test(`the form, a mistake and the memo fit ${width} px and pass axe in ${colorScheme}`, async (t) => {
    const page = await open(t, { javaScriptEnabled: true, colorScheme, viewport: { width, height: 800 } });
    await plan(page);
    for (const term of [null, "long", "3"]) {
      if (term) await field(page, "Term").fill(term).then(() => press(page, "Make the forecast"));
      await page.evaluate(require("axe-core").source);
      const seen = await page.evaluate(async () => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
        return { width: document.documentElement.scrollWidth, violations: violations.map((one) => `${one.id}: ${one.nodes[0].html}`) };
      });
      assert.deepEqual(seen, { width, violations: [] });
    }
    assert.match(await heading(page), /\$630/);
  });
}
