import assert from "node:assert/strict";
import { env } from "node:process";

import { Sandbox, Snapshot } from "@vercel/sandbox";

// The SDK has no setting for its base URL.
const account = {
  token: env.VERCEL_TOKEN,
  teamId: env.VERCEL_TEAM_ID,
  projectId: env.VERCEL_PROJECT_ID,
  fetch: (url, init) =>
    fetch(String(url).replace("https://api.vercel.com", env.VERCEL_API_URL), {
      ...init,
      dispatcher: undefined,
    }),
};
const definition = {
  ...account,
  tags: JSON.parse(env.PROBE_LABELS),
  timeout: env.PROBE_LIFETIME * 1000,
  persistent: true,
  snapshotExpiration: 86_400_000,
  networkPolicy: "deny-all",
};
const size = { resources: { vcpus: 2 }, region: "iad1" };
const path = `/tmp/${env.PROBE_FILE_NAME}`;
const run = (sandbox, script) => sandbox.runCommand("sh", ["-c", script]);
const read = async (sandbox) => String(await sandbox.readFileToBuffer({ path }));

let first = await Sandbox.create({ ...definition, ...size, name: env.PROBE_TAG });
assert.equal((await (await run(first, env.PROBE_SHELL)).stdout()).trim(), env.PROBE_ANSWER);
assert.equal((await run(first, "exit 3")).exitCode, 3);
await first.writeFiles([{ path, content: Buffer.from(env.PROBE_CONTENT) }]);
assert.equal(await read(first), env.PROBE_CONTENT);

await first.stop();
assert.equal((await Sandbox.get({ ...account, name: first.name, resume: false })).status, "stopped");
const child = await Sandbox.fork({ ...definition, sourceSandbox: first.name, name: `${env.PROBE_TAG}-fork` });
assert.equal(await read(child), env.PROBE_CONTENT);
first = await Sandbox.get({ ...account, name: first.name, resume: true });
assert.equal(await read(first), env.PROBE_CONTENT);

const { snapshotId } = await first.snapshot({ expiration: 86_400_000 });
const source = { type: "snapshot", snapshotId };
const copy = await Sandbox.create({ ...definition, ...size, source, name: `${env.PROBE_TAG}-copy` });
assert.equal(await read(copy), env.PROBE_CONTENT);
await (await Snapshot.get({ ...account, snapshotId })).delete();

const names = [];
const tags = { "sanderling-installation": env.PROBE_INSTALLATION };
for await (const { name } of await Sandbox.list({ ...account, tags })) names.push(name);
assert.deepEqual(names, [first.name, child.name, copy.name]);
for (const sandbox of [first, child, copy]) await sandbox.delete({ deleteOrphanSnapshots: true });
