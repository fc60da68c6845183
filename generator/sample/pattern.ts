import { RegExpParser, type AST } from '@eslint-community/regexpp';
import type { Pattern } from '../model/types.js';

const compiled = new Map<string, RegExp>();
const parsed = new WeakMap<Pattern, AST.Pattern>();

export function matches({ source, flags }: Pattern, text: string): boolean {
  const key = `${flags}/${source}`;
  let expression = compiled.get(key);
  if (!expression) compiled.set(key, (expression = new RegExp(source, flags)));
  return expression.test(text);
}

/** The longest string that the sampler builds. */
export const maxStringLength = 100_000;

/**
 * A string that probably matches the pattern, stretched towards `length` where quantifiers allow.
 * Lookarounds are not followed, so the caller checks the result. Variant 0 is the plainest.
 */
export function stringMatching(pattern: Pattern, length: number, variant: number): string {
  let tree = parsed.get(pattern);
  if (!tree) {
    const options = { unicode: pattern.flags === 'u' };
    tree = new RegExpParser().parsePattern(pattern.source, 0, pattern.source.length, options);
    parsed.set(pattern, tree);
  }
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
