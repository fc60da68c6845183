import { createRequire } from 'node:module';
import type * as Regexpp from '@eslint-community/regexpp';
import type { Pattern } from '../../model/types.js';

/** What Python, Go, Ruby and .NET write, and the same in ECMA-262. */
const foreignTokens = new Map([
  ['\\A', '^'],
  ['\\Z', '$'],
  ['\\z', '$'],
  ['(?P<', '(?<'],
]);
const tokens = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?P</gs;
const ignoreCaseFlag = /^(\^?)\(\?i\)/;

/** The pattern in ECMA-262 with no flag but `u`, so that any validator can run it; or why not. */
export function readPattern(written: string): Pattern | string {
  const source = written
    .replaceAll(tokens, (token) => foreignTokens.get(token) ?? token)
    .replace(ignoreCaseFlag, '$1');
  let cause = '';
  // Patterns in the wild use escapes such as `\-` that only the older mode accepts.
  for (const flags of ['u', ''] as const) {
    try {
      RegExp(source, flags);
    } catch (error) {
      cause = (error as Error).message.split(': ').at(-1) ?? '';
      continue;
    }
    return ignoreCaseFlag.test(written) ? inBothCases({ source, flags }) : { source, flags };
  }
  return cause;
}

/** Spells out both cases of each letter: `a[b-d]` becomes `[aA][b-dB-D]`. */
function inBothCases({ source, flags }: Pattern): Pattern | string {
  const regexpp = createRequire(import.meta.url)('@eslint-community/regexpp') as typeof Regexpp;
  const options = { unicode: flags === 'u' };
  const tree = new regexpp.RegExpParser().parsePattern(source, 0, source.length, options);
  let spelt = '';
  let copied = 0;
  let cause: string | undefined;
  const replace = ({ start, end }: Regexpp.AST.Node, text: string) => {
    spelt += source.slice(copied, start) + text;
    copied = end;
  };
  regexpp.visitRegExpAST(tree, {
    onCharacterEnter(node) {
      const others = otherCases(node.value, node.value);
      if (node.parent.type === 'CharacterClassRange' || others === '') return;
      replace(
        node,
        node.parent.type === 'CharacterClass' ? node.raw + others : `[${node.raw}${others}]`,
      );
    },
    onCharacterClassRangeEnter(node) {
      // Before the range, so that a `-` after it still follows a range.
      replace(node, otherCases(node.min.value, node.max.value) + node.raw);
    },
    onBackreferenceEnter: () => void (cause = '(?i) cannot be used with a back reference'),
    onCharacterSetEnter({ raw }) {
      if (/^\\p\{.*(?:L[ltu]\b|case)/i.test(raw)) cause = `(?i) cannot be used with ${raw}`;
    },
  });
  return cause ?? { source: spelt + source.slice(copied), flags };
}

/** The other case of each letter in a range, as the inside of a character class. */
function otherCases(first: number, last: number): string {
  const found = new Set<number>();
  // No letter beyond this has a case.
  for (let code = first; code <= Math.min(last, 0x1e943); code++) {
    const letter = String.fromCodePoint(code);
    for (const other of [letter.toLowerCase(), letter.toUpperCase()]) {
      const otherCode = other.codePointAt(0) ?? code;
      if (other.length === letter.length && (otherCode < first || otherCode > last)) {
        found.add(otherCode);
      }
    }
  }
  let text = '';
  for (const code of [...found].sort((a, b) => a - b)) {
    const isInside = found.has(code - 1) && found.has(code + 1);
    if (!isInside) text += String.fromCodePoint(code);
    else if (!text.endsWith('-')) text += '-';
  }
  return text;
}
