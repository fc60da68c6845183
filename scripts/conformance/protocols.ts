// Generates three protocols that are not AdCP, as a user would, and puts the output to work.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { configFile, loadConfig } from '../../generator/config.js';
import { generate } from '../../generator/generate.js';
import { stem } from '../../generator/model/names.js';
import { tempFolder } from '../scratch.js';
import { peerValidator } from './schemastore/peers.js';
import { callEveryStub } from './stubs.js';
import { assignment, Snippets } from './types/snippets.js';

const [given] = process.argv.slice(2);
if (given === undefined) {
  console.error('Usage: npm run conformance:protocols -- FOLDER (with mcp/, ocpp/ and acp/)');
  process.exit(2);
}
const data = resolve(given);
const projects = tempFolder();
writeFileSync(join(projects, 'package.json'), '{ "type": "module" }\n');
const snippets = new Snippets();

function report(summary: string, faults: string[]): void {
  for (const fault of faults) console.error(`FAIL ${fault}`);
  console.log(`${summary}; ${faults.length} faults`);
  if (faults.length > 0) process.exitCode = 1;
}

async function generateProject(name: string, source: string, settings: object = {}) {
  const root = join(projects, name);
  mkdirSync(root);
  writeFileSync(
    join(root, configFile),
    JSON.stringify({ schemas: join(data, source), ...settings }),
  );
  const { warnings, ...counts } = await generate(loadConfig(root));
  const leftOut = warnings.flatMap(({ message }) => (message.includes('left out') ? message : []));
  return { ...counts, leftOut, out: join(root, 'generated') };
}

/** Each example lies in a folder that is named for its definition. */
async function checkMcp(): Promise<() => void> {
  // The example of this definition has an `id` that it does not declare, so exact types refuse it.
  const objects = { 'schema.json#/$defs/ListRootsRequest': 'open' };
  const { out, leftOut } = await generateProject('mcp', 'mcp/schema.json', {
    typeNames: 'plain',
    objects,
  });
  const module = pathToFileURL(join(out, 'validators/schema.ts')).href;
  const validators = (await import(module)) as Record<string, (value: unknown) => unknown[]>;
  const examples = readdirSync(join(data, 'mcp/examples')).flatMap((name) =>
    readdirSync(join(data, 'mcp/examples', name)).map((file) => {
      const value: unknown = JSON.parse(
        readFileSync(join(data, 'mcp/examples', name, file), 'utf8'),
      );
      const validate = validators[`validate${name}`];
      const issues = validate ? validate(value) : ['no validator'];
      if (validate?.('not an object').length === 0) issues.push('it takes anything');
      const errorsOf = snippets.add(assignment('./mcp/generated/types/schema.ts', name, value));
      return () =>
        [...issues, errorsOf()]
          .filter(Boolean)
          .map((it) => `${name}/${file}: ${JSON.stringify(it)}`);
    }),
  );
  return () => {
    const faults = [...leftOut, ...examples.flatMap((faultsOf) => faultsOf())];
    report(`MCP: ${examples.length} examples validated and compiled`, faults);
  };
}

async function checkOcpp(version: string): Promise<void> {
  const tree = join(data, 'ocpp', version);
  const { out, handlerCount } = await generateProject(`ocpp-${version}`, `ocpp/${version}`);
  const responses = readdirSync(tree).filter((file) => file.endsWith('Response.json'));
  const judges = new Map<string, (value: unknown) => unknown>();
  for (const file of responses) judges.set(file, await peerValidator(tree, stem(file)));
  const { replies, faults } = await callEveryStub(tree, out, ({ path }, value) => {
    return judges.get(path)?.(value) === true ? undefined : 'Ajv refuses the reply';
  });
  if (handlerCount !== responses.length) faults.push(`${responses.length} tools were expected`);
  report(`OCPP ${version}: ${replies.size} tools called through the official client`, faults);
}

async function checkAcp(): Promise<void> {
  const files = readdirSync(join(data, 'acp/openapi')).map((file) => `acp/openapi/${file}`);
  const sources = [...files, 'acp/openapi', 'acp/json-schema', 'acp'];
  const faults: string[] = [];
  for (const [index, source] of sources.entries()) {
    faults.push(...(await generateProject(`acp-${index}`, source)).leftOut);
  }
  report(`ACP: ${files.length} OpenAPI files generated, alone and in folders`, faults);
}

const reportMcp = await checkMcp();
for (const version of readdirSync(join(data, 'ocpp')).filter((name) => /^\d/.test(name))) {
  await checkOcpp(version);
}
await checkAcp();
const errors = snippets.compileStrictly(projects);
reportMcp();
report('tsc ran on all the output', errors === '' ? [] : [errors.slice(0, 5000)]);
