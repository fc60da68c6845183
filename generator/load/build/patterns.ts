import { createRequire } from 'node:module';
import type * as Regexpp from '@eslint-community/regexpp';
import { withoutNeedlessEscapes } from '../../model/patterns.js';
import type { Pattern } from '../../model/types.js';

/** What Python, Go, Ruby and .NET write, and the same in ECMA-262. */
const foreignTokens = new Map([
  ['\\A', '^'],
  ['\\Z', '$'],
  ['\\z', '$'],
  ['(?P<', '(?<'],
]);
const posixClasses = new Map([
  ['alnum', 'a-zA-Z0-9'],
  ['alpha', 'a-zA-Z'],
  ['ascii', '\\x00-\\x7f'],
  ['blank', ' \\t'],
  ['cntrl', '\\x00-\\x1f\\x7f'],
  ['digit', '0-9'],
  ['graph', '!-~'],
  ['lower', 'a-z'],
  ['print', ' -~'],
  ['punct', '!-/:-@\\[-`{-~'],
  ['space', ' \\t-\\r'],
  ['upper', 'A-Z'],
  ['word', 'a-zA-Z0-9_'],
  ['xdigit', '0-9a-fA-F'],
]);
const tokens = /\\Q(.*?)(?:\\E|$)|\\.|\[(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\(\?P</gs;
const escapes = /\\(?:([pP])(?:\{(\w+)\}|([A-Z]))|x(\{[\da-fA-F]+\})|.)/gs;
const ignoreCaseFlag = /^(\^?)\(\?i\)/;

/** The pattern in ECMA-262 with no flag but `u`, so that any validator can run it; or why not. */
export function readPattern(written: string): Pattern | string {
  const source = written
    .replaceAll(tokens, translateToken)
    .replaceAll(escapes, translateEscape)
    .replace(ignoreCaseFlag, '$1');
  const pattern = unclearClass(source) ?? inFittingMode(source);
  const ignoresCase = typeof pattern !== 'string' && ignoreCaseFlag.test(written);
  return ignoresCase ? inBothCases(pattern) : pattern;
}

function translateToken(token: string, quoted: string | undefined): string {
  if (quoted !== undefined) return quoted.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  if (!token.startsWith('[')) return foreignTokens.get(token) ?? token;
  const inside = token.slice(1).replaceAll(/\\.|\[:(\w+):\]/gs, (part, name?: string) => {
    return posixClasses.get(name ?? '') ?? part;
  });
  return `[${inside}`;
}

/** `\pL`, `\p{Greek}` and `\x{e9}`. */
function translateEscape(escape: string, p?: string, name?: string, letter?: string, hex?: string) {
  if (hex) return `\\u${hex}`;
  if (letter) return `\\${p}{${letter}}`;
  const asScript = `\\${p}{Script=${name}}`;
  return name && faultOf(escape, 'u') && !faultOf(asScript, 'u') ? asScript : escape;
}

/** A class within a class is legal in ECMA-262, where it means something else. */
function unclearClass(source: string): string | undefined {
  const nested = (source.match(tokens) ?? []).find((token) =>
    /^\[.*(?:\[:\^?\w+:\]|&&\[|\w-\[\w)/s.test(token.replaceAll(/\\./gs, '.')),
  );
  return nested && `${nested} has a class within a class`;
}

function inFittingMode(source: string): Pattern | string {
  if (!faultOf(source, 'u')) return { source, flags: 'u' };
  // Patterns in the wild use escapes such as `\_` that only the older mode accepts. That mode would
  // read `\p{L}` as plain text, so there the needless escapes must go instead.
  if (source.match(/\\./gs)?.some((escape) => /[pP]/.test(escape)) || source.includes('\\u{')) {
    const strict = withoutNeedlessEscapes(source);
    return faultOf(strict, 'u') ?? { source: strict, flags: 'u' };
  }
  const outsideClasses = source.replaceAll(tokens, (token) =>
    /^\[\^?\]$/.test(token) ? token : '.',
  );
  const unclear =
    source.match(/\\./gs)?.find((escape) => /(?![bcdfknrstuvwxBDSW])[a-zA-Z]/.test(escape)) ??
    /\{,\d+\}|\[\^?\].*\]/s.exec(outsideClasses)?.[0];
  if (unclear) return `dialects differ on what ${unclear} means`;
  return faultOf(source, '') ?? { source, flags: '' };
}

function faultOf(source: string, flags: string): string | undefined {
  try {
    RegExp(source, flags);
    return undefined;
  } catch (error) {
    return (error as Error).message.split(': ').at(-1);
  }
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
