// Saving, retiring and deleting a decision in Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { baseURL, follow, heading, home, open, server } from "./rig.mjs";

const QUESTION = "/answer?sessions=100&duration=1h&isolation=microvm&budget=180";
const NOTE = "Agreed with <b>Zoë</b>";

const api = async (route) => (await fetch(`${baseURL}/v1/${route}`)).json();
const press = (page, name) => page.getByRole("button", { name }).click();
const note = (page) => page.getByLabel("Why", { exact: true });

async function reprice(from, to) {
  const [file, { digest }] = [path.join(home, "catalog/acme.yaml"), await api("catalog")];
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(from, () => to));
  server.kill("SIGHUP");
  for (let tries = 0; (await api("catalog")).digest === digest; tries += 1) {
    assert.ok(tries < 600, "the catalog was not reloaded");
    await sleep(100);
  }
}

test("the note outlives two changes of price, and the decision is saved once, retired and deleted", async (t) => {
  const page = await open(t);
  await page.goto(QUESTION);
  await note(page).fill(NOTE);

  await reprice("$1.00", "$9.00");
  await press(page, "Save the decision");
  await page.getByText("Nothing qualifies any more").waitFor();
  assert.equal(await heading(page), "The decision was not saved");

  await reprice("$9.00", "$1.50");
  await press(page, "Try again");
  await page.getByText("is now $150.00").waitFor();
  assert.equal((await note(page).inputValue()).trim(), NOTE);

  await follow(page, /decisions\/\w{12}$/, () => page.getByRole("button", { name: "Save the decision" }).dblclick());
  const { decisions } = await api("decisions");
  assert.deepEqual(decisions.map((one) => [one.monthly, one.note]), [["$150.00", NOTE]]);

  await press(page, "Retire this decision");
  await page.getByText("It raises no more alerts.", { exact: false }).waitFor();
  await page.getByText("Delete this decision").click();
  await follow(page, "/decisions", () => press(page, "Delete it for good"));
  await page.getByText("No decision is saved yet").waitFor();
});
