import { readFileSync } from 'node:fs';
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { SettingError } from '../base/errors.js';

export interface Mistake {
  /** A JSON Pointer. */
  pointer: string;
  message: string;
}

export interface JsonFile {
  value: unknown;
  /** Throws if there are mistakes, each given as `file:line:column: message`. */
  reject(mistakes: Iterable<Mistake>): void;
}

export function readJsonFile(path: string): JsonFile {
  const text = readText(path);
  const at = (offset: number, message: string) => {
    const lines = text.slice(0, offset).split('\n');
    return `${path}:${lines.length}:${lines.at(-1)!.length + 1}: ${message}`;
  };

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (errors[0] || !root) {
    const cause = errors[0] ? printParseErrorCode(errors[0].error) : 'Empty';
    const words = cause.replaceAll(/\B[A-Z]/g, ' $&').toLowerCase();
    const offset = errors[0]?.offset ?? 0;
    const comma = /[}\]]/.test(text.charAt(offset)) ? text.slice(0, offset).search(/,\s*$/) : -1;
    if (comma >= 0) throw new SettingError(at(comma, 'not valid JSON: remove this last comma'));
    throw new SettingError(at(offset, `not valid JSON: ${words}`));
  }

  const offsets = new Map<string, number>();
  for (const [pointer, offset] of places(root, '', root.offset)) {
    if (offsets.has(pointer)) throw new SettingError(at(offset, `${pointer} is given twice`));
    offsets.set(pointer, offset);
  }
  // A missing field is reported at the object that lacks it.
  const offsetOf = (pointer: string): number =>
    offsets.get(pointer) ?? offsetOf(pointer.slice(0, pointer.lastIndexOf('/')));

  return {
    value: JSON.parse(text),
    reject(mistakes) {
      const lines = [...mistakes].map(({ pointer, message }) =>
        at(offsetOf(pointer), `${pointer} ${message}`.trim()),
      );
      if (lines.length > 0) throw new SettingError(lines.join('\n'));
    },
  };
}

function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new SettingError(`${path}: cannot be read as UTF-8 text: ${(error as Error).message}`);
  }
}

/** Every value's pointer, with where it or its key starts. */
function* places(node: Node, pointer: string, offset: number): Generator<[string, number]> {
  yield [pointer, offset];
  for (const [index, child] of (node.children ?? []).entries()) {
    const [key, value] = child.type === 'property' ? child.children! : [];
    const name = String(key?.value ?? index);
    const segment = name.replaceAll('~', '~0').replaceAll('/', '~1');
    yield* places(value ?? child, `${pointer}/${segment}`, child.offset);
  }
}
