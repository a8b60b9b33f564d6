import assert from "node:assert/strict";
import { env } from "node:process";

import { getWorkspaceFeatures, SandboxInstance, Snapshot } from "@blaxel/core";

const path = `/tmp/${env.PROBE_FILE_NAME}`;
const run = (sandbox, command) => sandbox.process.exec({ command, waitForCompletion: true });
const read = async (name) => (await SandboxInstance.get(name)).fs.read(path);

assert.equal((await getWorkspaceFeatures()).data.features.generation_mk31, true);

const first = await SandboxInstance.create({ labels: JSON.parse(env.PROBE_LABELS), ttl: "5m" });
assert.equal((await run(first, env.PROBE_SHELL)).stdout.trim(), env.PROBE_ANSWER);
assert.equal((await run(first, "exit 3")).exitCode, 3);
await first.fs.write(path, env.PROBE_CONTENT);
assert.equal(await first.fs.read(path), env.PROBE_CONTENT);

assert.equal(await read((await first.fork(`${env.PROBE_TAG}-fork`)).name), env.PROBE_CONTENT);
const snapshot = await Snapshot.create({ name: env.PROBE_TAG, source: { name: first.metadata.name } });
assert.equal((await Snapshot.get(snapshot.id)).status, "ready");
assert.equal(await read((await snapshot.fork(`${env.PROBE_TAG}-copy`)).name), env.PROBE_CONTENT);

let count = 0;
for await (const sandbox of await SandboxInstance.list({ q: env.PROBE_INSTALLATION, limit: 100 })) {
  await sandbox.delete();
  count += 1;
}
assert.equal(count, 3);
for await (const saved of await Snapshot.list({ limit: 100 })) await saved.delete();
