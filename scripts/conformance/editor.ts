// What a person who writes a handler gets from TypeScript 7 and 5.9: completion, hover and errors.
// `npm run conformance:editor -- [--verbose]`, where `--verbose` prints each error.
import { parseArgs } from 'node:util';
import { loadConfig } from '../../generator/config.js';
import { ensureCache } from '../../generator/sync/index.js';
import { installPeers, repoRoot } from '../peers.js';
import { places, writePlaces } from './types/editor-places.js';
import { languageServer, tsserver } from './types/editors.js';
import { handlerProject, preamble } from './types/handler-project.js';
import { accepted, refused } from './types/handlers.js';
import { styles, writeMistakes } from './types/mistakes.js';
import { Snippets } from './types/snippets.js';
import { verdict } from './types/verdict.js';

const { values: flags } = parseArgs({ options: { verbose: { type: 'boolean' } } });
const compilers = [
  { version: '7', folder: repoRoot, start: languageServer },
  { version: '5.9', folder: installPeers('typescript@5.9'), start: tsserver },
];
const own = loadConfig(repoRoot);
await ensureCache(own);
const root = await handlerProject(own.schemas);

const judge = writeMistakes(root);
const snippets = new Snippets();
const handlers = [
  ...Object.entries(accepted).map(([name, code]) => {
    const errors = snippets.add(code);
    return { name, errors, isRight: () => errors() === '' };
  }),
  ...Object.entries(refused).map(([name, [code, message]]) => {
    const errors = snippets.add(code);
    return { name, errors, isRight: () => errors().includes(message) };
  }),
];
for (const { version, folder } of compilers) {
  const results = judge(snippets.compile(root, [preamble], folder));
  const wrong = handlers.filter(({ isRight }) => !isRight());
  const misjudged = wrong.map(({ name, errors }) => `${name}: ${errors() || 'compiles'}`);
  verdict(`tsc ${version} accepts just the exact handlers`, handlers.length, misjudged);
  const unclear = results.filter(({ isClear }) => !isClear);
  const faults = unclear.map(({ name, style, message }) => `${name} (${style}): ${message}`);
  verdict(
    `tsc ${version} gives one short error with the field and the fix`,
    results.length,
    faults,
  );
  for (const style of Object.keys(styles)) {
    const some = results.filter((result) => result.style === style);
    const count = some.filter(({ isOnLine }) => isOnLine).length;
    console.log(`note on the faulty line, in a ${style} reply: ${count} of ${some.length}`);
  }
  for (const { name, style, message } of flags.verbose ? results : []) {
    console.log(`     ${name} (${style}): ${message}`);
  }
}

const ask = writePlaces(root);
for (const { version, folder, start } of compilers) {
  const editor = await start(folder, root);
  const faults: string[] = [];
  for (const name of Object.keys(places)) {
    const fault = await ask(editor, name);
    if (fault) faults.push(`${name}: ${fault}`);
  }
  editor.close();
  verdict(`the editor helps on TypeScript ${version}`, Object.keys(places).length, faults);
}
