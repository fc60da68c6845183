import { RegExpParser, type AST } from '@eslint-community/regexpp';
import { memoize } from '../model/collections.js';
import { regExpOf } from '../model/patterns.js';
import type { Pattern } from '../model/types.js';

export function matches(pattern: Pattern, text: string): boolean {
  return regExpOf(pattern).test(text);
}

const treeOf = memoize(({ source, flags }: Pattern) =>
  new RegExpParser().parsePattern(source, 0, source.length, { unicode: flags === 'u' }),
);

type Range = [min: number, max: number];

/** No string that matches is shorter or longer than this, in code points. */
export function lengthRange(pattern: Pattern): Range {
  const tree = treeOf(pattern);
  const isEdge = (node: AST.Element | undefined, kind: string) =>
    node?.type === 'Assertion' && node.kind === kind;
  const isAnchored = tree.alternatives.every(
    ({ elements }) => isEdge(elements[0], 'start') && isEdge(elements.at(-1), 'end'),
  );
  const [min, max] = rangeOf(tree);
  // Outside Unicode mode, one code point can stand for two characters of the pattern.
  return [pattern.flags === 'u' ? min : min / 2, isAnchored ? max : Infinity];
}

function rangeOf(node: AST.Pattern | AST.Element): Range {
  if (node.type === 'Assertion') return [0, 0];
  if (node.type === 'Backreference') return [0, Infinity];
  if (node.type === 'Quantifier') {
    const [min, max] = rangeOf(node.element);
    return [min * node.min, max * node.max || 0];
  }
  if (!('alternatives' in node)) return [1, 1];
  const ranges = node.alternatives.map(({ elements }) =>
    elements.map(rangeOf).reduce((a, b): Range => [a[0] + b[0], a[1] + b[1]], [0, 0]),
  );
  return ranges.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
}

/** The longest string that the sampler builds. */
export const maxStringLength = 100_000;

/**
 * A string that probably matches the pattern, stretched towards `length` where quantifiers allow.
 * Lookarounds are not followed, so the caller checks the result. Variant 0 is the plainest.
 */
export function stringMatching(pattern: Pattern, length: number, variant: number): string {
  const tree = treeOf(pattern);
  const shortest = new Writer(pattern.flags, variant, 0).group(tree);
  if (shortest.length >= length) return shortest;
  return new Writer(pattern.flags, variant, length - shortest.length).group(tree);
}

const alphabet = Array.from('aA10bZz9_-.:/ +@#%~=!?&*,;|"\'()[]{}<>^$\\`\t\néя中');

class Writer {
  private readonly captured = new Map<AST.Node, string>();
  private written = 0;

  constructor(
    private readonly flags: Pattern['flags'],
    private readonly variant: number,
    /** How many characters to add beyond the shortest match. */
    private spare: number,
  ) {}

  group(node: AST.Pattern | AST.Group | AST.CapturingGroup): string {
    const elements = this.pick(node.alternatives)?.elements ?? [];
    const text = elements.map((element) => this.element(element)).join('');
    this.captured.set(node, text);
    return text;
  }

  private element(node: AST.Element): string {
    if (++this.written > 4 * maxStringLength) return '';
    switch (node.type) {
      case 'Assertion':
        return '';
      case 'Character':
        return String.fromCodePoint(node.value);
      case 'Group':
      case 'CapturingGroup':
        return this.group(node);
      case 'Backreference':
        return [node.resolved]
          .flat()
          .reduce((text, to) => text || (this.captured.get(to) ?? ''), '');
      case 'Quantifier':
        return this.repeat(node);
      default:
        return this.pick(membersOf(node, this.flags)) ?? '';
    }
  }

  private repeat({ element, min, max }: AST.Quantifier): string {
    let text = '';
    let count = 0;
    for (; count < min && this.written <= 4 * maxStringLength; count++) {
      text += this.element(element);
    }
    for (; count < max && this.spare > 0; count++) {
      // Nested quantifiers must not spend what this repetition is about to use.
      const spare = this.spare;
      this.spare = 0;
      const more = this.element(element);
      this.spare = spare - more.length;
      if (more === '') break;
      text += more;
    }
    return text;
  }

  private pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.variant % items.length];
  }
}

const classMembers = new WeakMap<AST.Node, string[]>();

function membersOf(node: AST.Element, flags: Pattern['flags']): string[] {
  let members = classMembers.get(node);
  if (!members) {
    const written = (node.type === 'CharacterClass' ? node.elements : []).flatMap((element) => {
      if (element.type === 'CharacterClassRange') return [element.min.value, element.max.value];
      return element.type === 'Character' ? [element.value] : [];
    });
    const candidates = new Set([...alphabet, ...written.map((code) => String.fromCodePoint(code))]);
    const whole = { source: `^${node.raw}$`, flags };
    members = [...candidates].filter((character) => matches(whole, character));
    classMembers.set(node, members);
  }
  return members;
}
