// Every tree must generate, compile and serve its stubs: `npm run conformance:trees -- [TREE...]`.
// The official SDK's four trees are always included. A TREE is a folder or a release archive.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '../../generator/config.js';
import { generate } from '../../generator/generate.js';
import { openSource } from '../../generator/sync/index.js';
import { sdkTree } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { typeErrors } from '../type-errors.js';
import { callEveryStub } from './stubs.js';

function verdict(subject: string, faults: string[]): void {
  console.log(`${faults.length > 0 ? 'FAIL' : 'ok  '} ${subject}`);
  for (const fault of faults) console.log(fault.slice(0, 3000));
  if (faults.length > 0) process.exitCode = 1;
}

async function checkTree(source: string): Promise<void> {
  const project = loadConfig(tempFolder());
  const { folder } = await openSource(source, project);
  const { schemaCount } = await generate({ ...project, schemas: folder });
  const errors = typeErrors(project.root);
  const { replies, faults } = await callEveryStub(folder, project.out);
  const subject = `${source.split('/').at(-1)}: ${schemaCount} schemas, ${replies.size} stubs called`;
  verdict(subject, errors ? [errors, ...faults] : faults);
}

/** A user's edits must survive every move, and the way back must end where it began. */
async function checkMoves(): Promise<void> {
  const project = loadConfig(tempFolder());
  await generate({ ...project, schemas: sdkTree('3.0') });
  const edited = ['get-products.ts', 'creative-approval.ts'].map((name) => {
    const path = join(project.handlers, name);
    const stub = readFileSync(path, 'utf8').replace('.stub(', '.implement(');
    const text = `// Mine.\nimport  os from "node:os"\n${stub}\nexport function host( ) { return os.EOL }`;
    writeFileSync(path, text);
    return { path, text };
  });
  for (const version of ['3.1', '3.2.0-beta.5', '3.1', '3.0']) {
    const { warnings } = await generate({ ...project, schemas: sdkTree(version) });
    const faults = edited
      .filter(({ path, text }) => readFileSync(path, 'utf8') !== text)
      .map(({ path }) => `${path} changed`);
    const isReported = warnings.some(({ file }) => file.endsWith('creative-approval.ts'));
    if (isReported !== version.startsWith('3.2')) faults.push('creative_approval is misreported');
    verdict(`edited handlers after a move to ${version}`, faults);
  }
  const errors = typeErrors(project.root);
  verdict('the project compiles after the way back', errors ? [errors] : []);
}

const sources = [...['v2.5', '3.0', '3.1', '3.2.0-beta.5'].map(sdkTree), ...process.argv.slice(2)];
for (const source of sources) await checkTree(source);
await checkMoves();
