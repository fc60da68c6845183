import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readTree, repoRoot } from '../support/tree.js';

const lateImports = /[^;]*import\('(?!\.|node:)((?:@[\w-]+\/)?[\w.-]+)[^;]*/g;

function isCommonJs(library) {
  const manifest = readFileSync(join(repoRoot, 'node_modules', library, 'package.json'), 'utf8');
  return JSON.parse(manifest).type !== 'module';
}

// In a split bundle, `import()` of a CommonJS library has no named exports.
test('the runtime takes only the default export of a CommonJS library that it imports late', () => {
  const uses = Object.entries(readTree(join(repoRoot, 'runtime'))).flatMap(([path, text]) =>
    [...text.matchAll(lateImports)]
      .filter(([, library]) => isCommonJs(library))
      .map(([statement]) => ({ path, statement })),
  );
  assert.ok(uses.length > 0);
  assert.equal(
    uses.filter(({ statement }) => !statement.includes('default')),
    [],
  );
});

test.run();
