// For seeded valid messages of every tool that two releases share: a lowered reply or a lifted
// request is valid by Ajv and has no field that its release lacks, or the bridge asked for a decision that the generator had listed.
// Usage: tsx scripts/conformance/bridges.ts [MESSAGES_PER_TOOL] [SEED]
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadConfig } from '../../generator/config.js';
import { fieldTableOf } from '../../generator/emit/fields/index.js';
import { planBridge } from '../../generator/compare/bridge/index.js';
import { bySide } from '../../generator/compare/sides.js';
import { generate } from '../../generator/generate.js';
import { loadModel } from '../../generator/load/index.js';
import type { ToolModel } from '../../generator/model/types.js';
import { releaseName } from '../../generator/sync/releases.js';
import { Bridge } from '../../runtime/bridges/bridge.js';
import type { EarlierRelease } from '../../runtime/bridges/types.js';
import { pruneUndeclared } from '../../runtime/fields/index.js';
import { isRecord } from '../../runtime/json.js';
import { printTable } from '../bench/timing.js';
import { sdkTree } from '../peers.js';
import { releasesProject, sdkReleases } from '../releases-project.js';
import { typeErrors } from '../type-errors.js';
import { ajvFor, rawSchemas } from '../validators/ajv.js';
import { seeded } from '../validators/mutate.js';
import { randomValues } from './bridges/messages.js';

const [count = 15, seed = 1] = process.argv.slice(2).map(Number);
const faults: string[] = [];

const trees = new Map(
  sdkReleases.map((version) => {
    const { model } = loadModel(sdkTree(version), { descriptions: false });
    const ajv = ajvFor(rawSchemas(sdkTree(version), model), {
      code: { optimize: false },
      inlineRefs: false,
    });
    return [version, { model, ajv }];
  }),
);

/** The same messages serve each bridge that starts from their release. */
const samples = new Map<object, Record<string, unknown>[]>();
function messagesOf(
  version: string,
  { request, response }: ToolModel,
  side: 'request' | 'response',
) {
  const document = side === 'request' ? request : response;
  const known = samples.get(document);
  if (known) return known;
  const made = [...randomValues(document.root, count, seeded(seed))].flatMap((it) =>
    isRecord(it) ? [it] : [],
  );
  // The runtime sets the version itself, and lowers a task's result by the task's own tool.
  for (const message of made) delete message['adcp_version'];
  if (document.name === 'GetTaskStatusResponse') for (const task of made) delete task['result'];
  // The guard lets no reply through that has an undeclared field.
  const fields = fieldTableOf(document.root);
  const valid = made
    .filter(
      (message) => side === 'request' || pruneUndeclared(fields, message).undeclared.length === 0,
    )
    .filter((message) => trees.get(version)?.ajv(document.path)(message));
  samples.set(document, valid);
  return valid;
}

function tryBridge(release: EarlierRelease, versions: { old: string; new: string }): string[] {
  const asked: string[] = [];
  const recorder = new Proxy({}, { get: (_, gap) => void asked.push(String(gap)) });
  const bridge = new Bridge({
    ...release,
    functions: () => [{ requests: recorder, replies: recorder }],
  });
  const plan = planBridge(bySide((side) => trees.get(versions[side])!.model));
  const gapsOf = (name: string, side: 'request' | 'response') =>
    plan.tools.find((tool) => tool.new.name === name)![side].gaps.map(({ place }) => place.name);
  const totals = { valid: 0, asked: 0 };
  const toolOf = (version: string, name: string) =>
    trees.get(version)?.model.tools.find((tool) => tool.name === name) as ToolModel;

  for (const [name, earlier] of Object.entries(release.tools)) {
    for (const side of ['request', 'response'] as const) {
      const [from, to] =
        side === 'request' ? [versions.old, versions.new] : [versions.new, versions.old];
      const validate = trees.get(to)?.ajv(toolOf(to, name)[side].path);
      for (const message of messagesOf(from, toolOf(from, name), side)) {
        asked.length = 0;
        const carried =
          side === 'request' ? bridge.lift(name, message).value : bridge.lower(name, message).value;
        const [stray] =
          side === 'response' ? pruneUndeclared(earlier.response.fields, carried).undeclared : [];
        if (validate?.(carried) && !stray) totals.valid++;
        else if (asked.some((gap) => gapsOf(name, side).includes(gap))) totals.asked++;
        else {
          const error = stray
            ? `keeps ${stray.pointer}`
            : JSON.stringify(validate?.errors?.slice(-2));
          faults.push(`${from} to ${to}, ${name} ${side}: ${error}\n  ${JSON.stringify(message)}`);
        }
      }
    }
  }
  const tools = Object.keys(release.tools);
  const free = (...sides: ('request' | 'response')[]) =>
    tools.filter((tool) => sides.every((side) => gapsOf(tool, side).length === 0)).length;
  const figures = [
    tools.length,
    free('response'),
    free('request', 'response'),
    totals.valid,
    totals.asked,
  ];
  return [`${releaseName(versions.new)} and ${versions.old}`, ...figures.map(String)];
}

const rows: string[][] = [];
for (const versions of [sdkReleases, sdkReleases.slice(1)]) {
  const [newest = '', ...earlier] = versions;
  const root = releasesProject(versions, { descriptions: false });
  await generate(loadConfig(root));
  const errors = typeErrors(root);
  if (errors) faults.push(errors);
  for (const old of earlier) {
    const module = pathToFileURL(join(root, `generated/releases/${old}.ts`)).href;
    const { default: release } = (await import(module)) as { default: EarlierRelease };
    rows.push(tryBridge(release, { old, new: newest }));
  }
}
printTable(
  ['Releases', 'Shared tools', 'No gap in replies', 'No gap at all', 'Valid', 'Asked'],
  rows,
);
for (const fault of faults.slice(0, 30)) console.log(fault.slice(0, 1500));
console.log(`${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
