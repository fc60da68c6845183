import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { places, writePlaces } from '../../../scripts/conformance/types/editor-places.js';
import { languageServer } from '../../../scripts/conformance/types/editors.js';
import { handlerProject, preamble } from '../../../scripts/conformance/types/handler-project.js';
import { accepted, refused } from '../../../scripts/conformance/types/handlers.js';
import { mistakes, writeMistakes } from '../../../scripts/conformance/types/mistakes.js';
import { Snippets } from '../../../scripts/conformance/types/snippets.js';
import { adcpTree, repoRoot } from '../../support/tree.js';

let root, otherErrors, judged;
const snippets = new Snippets();

for (const [name, code] of Object.entries(accepted)) {
  const errors = snippets.add(code);
  test(`accepts ${name}`, () => assert.is(errors(), ''));
}

for (const [name, [code, message]] of Object.entries(refused)) {
  const errors = snippets.add(code);
  test(`refuses a field ${name}`, () => {
    assert.ok(errors().includes(message), errors());
    assert.ok(errors().length < 320, errors());
  });
}

test.before(async () => {
  root = await handlerProject(adcpTree);
  const judge = writeMistakes(root);
  const errors = snippets.compile(root, [preamble]);
  judged = judge(errors);
  otherErrors = errors.split(/\n(?=\S)/).filter((error) => !/^(mistake-|$)/.test(error));
});

test('the rest of the project compiles', () => assert.equal(otherErrors, []));

for (const name of Object.keys(mistakes)) {
  test(`one short error names the field and the fix for ${name}`, () => {
    const results = judged.filter((result) => result.name === name);
    assert.is(results.length, 2);
    for (const { isClear, message } of results) assert.ok(isClear, message);
  });
}

test('in exact, most errors are on the faulty line', () => {
  const onLine = judged.filter(({ style, isOnLine }) => style === 'exact' && isOnLine);
  assert.ok(onLine.length >= 17, `only ${onLine.length}`);
});

test('the language server completes and describes the fields', async () => {
  const ask = writePlaces(root);
  const editor = await languageServer(repoRoot, root);
  try {
    for (const name of Object.keys(places)) assert.is(await ask(editor, name), '', name);
  } finally {
    editor.close();
  }
});

test.run();
