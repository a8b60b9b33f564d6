import assert from "node:assert/strict";
import { env } from "node:process";

import { ApiClient, ApiClientInMemoryContextProvider } from "@northflank/js-client";

const contexts = new ApiClientInMemoryContextProvider();
await contexts.addContext({ name: "standin", token: env.NORTHFLANK_TOKEN, host: env.NORTHFLANK_API_URL });
const api = new ApiClient(contexts, { throwErrorOnHttpErrorCode: true });
const project = { projectId: env.NORTHFLANK_PROJECT_ID };

await api.get.project({ parameters: project });
const created = await api.create.service.deployment({
  parameters: project,
  data: {
    name: env.PROBE_TAG,
    billing: { deploymentPlan: "nf-compute-200" },
    deployment: {
      instances: 1,
      external: { imagePath: "alpine:3.21" },
      docker: { configType: "customCommand", customCommand: "sleep infinity" },
    },
  },
});
const parameters = { ...project, serviceId: created.data.id };
const run = (script) =>
  api.exec.execServiceCommand(parameters, { command: ["sh", "-c", script], shell: "none" });
assert.equal((await run(env.PROBE_SHELL)).stdOut.trim(), env.PROBE_ANSWER);
assert.equal((await run("exit 3")).commandResult.exitCode, 3);

await api.pause.service({ parameters });
for (const status of ["TASK_KILLING", "TASK_KILLED"]) {
  assert.equal((await api.get.service.containers({ parameters })).data.containers[0].status, status);
}
await api.resume.service({ parameters, data: { instances: 1 } });
assert.equal((await run(env.PROBE_SHELL)).stdOut.trim(), env.PROBE_ANSWER);

const firstPage = await api.list.services({ parameters: project, options: { per_page: 100 } });
const lastPage = await firstPage.pagination.getNextPage();
assert.equal(lastPage.data.services.at(-1).name, env.PROBE_TAG);
await api.get.service({ parameters });
await api.delete.service({ parameters, options: { delete_child_objects: true } });
