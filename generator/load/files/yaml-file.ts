import { createRequire } from 'node:module';
import type * as Yaml from 'js-yaml';
import { pointerKeys, pointerSegment, type Json } from '../../../runtime/json.js';
import { lineStarts, maxJsonDepth, oddSpace, oddSpaceMessage } from './json-file.js';
import { fenceMessage, positionAt, refuse, type Position } from './json-file.js';

// Most trees have no YAML, so its parser loads late.
const yaml = () => createRequire(import.meta.url)('js-yaml') as typeof Yaml;

/** Aliases let a few lines stand for millions of values. */
const maxValues = 5_000_000;

export function isYamlPath(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

/** Parses YAML 1.2 with merge keys. `yes` and `2030-01-31` are strings. */
export function parseYaml(text: string, file: string): Json {
  const { load, CORE_SCHEMA, mergeTag, YAMLException } = yaml();
  let value: unknown;
  try {
    value = load(text, { schema: CORE_SCHEMA.withTags(mergeTag), maxDepth: maxJsonDepth });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    refuseOddSpace(text, file);
    if (text.startsWith('```')) throw refuse(file, fenceMessage, { line: 1, column: 1 });
    const { line = 0, column = 0 } = error.mark ?? {};
    const position = { line: line + 1, column: column + 1 };
    throw refuse(file, `This is not valid YAML: ${error.reason}.`, position);
  }

  let count = 0;
  const path: string[] = [];
  const fail = (message: string) => {
    const pointer = path.map((key) => `/${pointerSegment(key)}`).join('');
    throw refuse(file, message, locateInYaml(text, pointer));
  };
  const checkIsJson = (part: unknown): void => {
    if (++count > maxValues) fail(`Aliases expand this file to over ${maxValues} values.`);
    if (typeof part === 'number' && !Number.isFinite(part)) fail(`JSON has no number ${part}.`);
    if (typeof part !== 'object' || part === null) return;
    if (path.length >= maxJsonDepth) {
      fail(`This holds itself through an alias, or nests over ${maxJsonDepth} levels deep.`);
    }
    for (const [key, member] of Object.entries(part)) {
      if (startsOddly.test(key)) refuseOddSpace(text, file);
      path.push(key);
      checkIsJson(member);
      path.pop();
    }
  };
  checkIsJson(value);
  return value as Json;
}

const startsOddly = new RegExp(`^${oddSpace.source}`);
/** In a line's indent, or after its key's colon. */
const oddLayout = new RegExp(`(?<=^[ -]*(?:[\\w$"']+:)?)${oddSpace.source}`, 'm');

/** Such a space makes the file invalid or, worse, a part of a key. */
function refuseOddSpace(text: string, file: string): void {
  const found = oddLayout.exec(text);
  if (!found) return;
  throw refuse(file, oddSpaceMessage(found[0]), positionAt(lineStarts(text), found.index));
}

let lastParsed: { text: string; events: Yaml.Event[]; starts: number[] } | undefined;

/** Where the value at `pointer` is written (at its key, if any), or else its nearest ancestor. */
export function locateInYaml(text: string, pointer: string): Position {
  const { EVENT_ID, getScalarValue, parseEvents } = yaml();
  if (lastParsed?.text !== text) {
    const events = parseEvents(text, { maxDepth: maxJsonDepth });
    lastParsed = { text, events, starts: lineStarts(text) };
  }
  const { events, starts } = lastParsed;
  const typeAt = (index: number) => events[index]?.type ?? EVENT_ID.POP;
  const opens = (index: number) =>
    typeAt(index) === EVENT_ID.MAPPING || typeAt(index) === EVENT_ID.SEQUENCE;
  const childrenOf = (parent: number) => {
    const children: number[] = [];
    for (let index = parent + 1, depth = 0; opens(parent) && depth >= 0; index++) {
      if (typeAt(index) === EVENT_ID.POP) depth--;
      else if (depth === 0) children.push(index);
      if (opens(index)) depth++;
    }
    return children;
  };
  const isKey = (index: number, key: string) => {
    const event = events[index];
    return event?.type === EVENT_ID.SCALAR && getScalarValue(text, event) === key;
  };

  // The first event opens the document.
  let [named, value] = [1, 1];
  for (const key of pointerKeys(pointer)) {
    const children = childrenOf(value);
    const isList = typeAt(value) === EVENT_ID.SEQUENCE;
    const at = isList ? Number(key) : children.findIndex((it, n) => n % 2 === 0 && isKey(it, key));
    const child = children[at];
    if (child === undefined) break;
    [named, value] = [child, isList ? child : child + 1];
  }
  const event: { type?: number; start?: number; valueStart?: number; anchorStart?: number } =
    events[named] ?? {};
  return positionAt(starts, Math.max(0, event.start ?? event.valueStart ?? event.anchorStart ?? 0));
}
