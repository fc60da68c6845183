import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readTree, repoRoot } from '../support/tree.js';

// In a split bundle, `import()` of a CommonJS library has no named exports.
test('the runtime takes only the default export of a library that it imports late', () => {
  const faults = Object.entries(readTree(join(repoRoot, 'runtime'))).flatMap(([path, text]) => {
    const statements = text.match(/[^;]*import\('(?!\.|node:)[^;]*/g) ?? [];
    return statements.filter((each) => !each.includes('default')).map(() => path);
  });
  assert.equal(faults, []);
});

test.run();
