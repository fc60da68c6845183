import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Jsonc from 'jsonc-parser';
import { pointerKeys, type Json } from '../../../runtime/json.js';
import { InputError } from '../../problems.js';

export const maxJsonDepth = 256;

// Only a file that does not parse needs the parser that says why, so it loads late.
const jsonc = () => createRequire(import.meta.url)('jsonc-parser') as typeof Jsonc;
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function refuse(file: string, message: string, position?: Position): InputError {
  return InputError.of([{ severity: 'error', file, message, ...position }]);
}

export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw refuse(file, 'This file is not UTF-8 (it may be UTF-16). Save it as UTF-8.', start);
  }
}

export function unreadableFile(file: string, error: unknown): InputError {
  return refuse(file, `Cannot read this file (${(error as Error).message.split(',')[0]}).`);
}

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw unreadableFile(path, error);
  }
}

export function readText(path: string): string {
  return decodeText(readBytes(path), path);
}

export function readJsonFile(path: string): Json {
  return parseJson(readText(path), path);
}

/** Parses strict JSON. A repeated key is an error, since one of its values would be lost. */
export function parseJson(text: string, file: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    throw explainFault(text, file);
  }
  if (countKeys(value, 0) !== countKeyTokens(text)) throw explainFault(text, file);
  return value;
}

/** NaN when the value is nested too deeply. */
function countKeys(value: Json, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth >= maxJsonDepth) return NaN;
  const members = Array.isArray(value) ? value : Object.values(value);
  let count = Array.isArray(value) ? 0 : members.length;
  for (const member of members) count += countKeys(member, depth + 1);
  return count;
}

function countKeyTokens(text: string): number {
  let count = 0;
  for (let at = text.indexOf('"'); at !== -1; at = text.indexOf('"', at)) {
    do at = text.indexOf('"', at + 1);
    while (isEscaped(text, at));
    do at++;
    while (text.charCodeAt(at) <= 0x20);
    if (text[at] === ':') count++;
  }
  return count;
}

function isEscaped(text: string, at: number): boolean {
  let before = at;
  while (text[before - 1] === '\\') before--;
  return (at - before) % 2 === 1;
}

function explainFault(text: string, file: string): InputError {
  if (text.trim() === '') return refuse(file, 'This file is empty. It must hold JSON.', start);
  if (text.includes('\0')) {
    return refuse(file, 'This file holds NUL bytes (it may be UTF-16). Save it as UTF-8.', start);
  }
  const fail = (message: string, offset: number) => {
    throw refuse(file, message, positionAt(lineStarts(text), offset));
  };
  const open: Set<string>[] = [];
  const enter = (offset: number) => {
    if (open.push(new Set()) > maxJsonDepth) {
      fail(`JSON is nested more than ${maxJsonDepth} levels deep.`, offset);
    }
  };
  try {
    jsonc().visit(
      text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty(key, offset) {
          const keys = open.at(-1);
          if (keys?.has(key)) fail(`Duplicate key ${JSON.stringify(key)}. Remove one.`, offset);
          keys?.add(key);
        },
        onError(code, offset) {
          const before = text.slice(0, offset).trimEnd();
          if (before.endsWith(',') && /[}\]]/.test(text.charAt(offset))) {
            fail('JSON does not allow a trailing comma. Remove it.', before.length - 1);
          }
          const cause = strayText(text.slice(offset, offset + 10));
          fail(cause ?? syntaxMessage(jsonc().printParseErrorCode(code)), offset);
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  return refuse(file, 'This is not valid JSON.', start);
}

export const fenceMessage = 'This is a Markdown fence (```). Remove its lines.';

/** What other languages, chats and word processors leave in JSON. */
function strayText(rest: string): string | undefined {
  const word = /^-?(?:NaN|Infinity|undefined|None|True|False)/.exec(rest)?.[0];
  if (word) return `JSON has no ${word}. Write a number, true, false or null.`;
  if (rest.startsWith('```')) return fenceMessage;
  if (/^['\u2018\u201c]/.test(rest)) return 'JSON needs straight double quotes around text.';
  return oddSpace.test(rest.charAt(0)) ? oddSpaceMessage(rest) : undefined;
}

/** These look like a space, or like nothing, and neither JSON nor YAML takes them for one. */
export const oddSpace = /[\u00a0\u2000-\u200b\u202f\u3000]/;

export function oddSpaceMessage(text: string): string {
  const code = text.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `This is a no-break or other special space (U+${code}). Replace it with a plain space.`;
}

function syntaxMessage(code: string): string {
  if (code === 'InvalidCommentToken') return 'JSON does not allow comments. Remove this one.';
  return `This is not valid JSON: ${code.replaceAll(/\B[A-Z]/g, ' $&').toLowerCase()}.`;
}

export interface Position {
  line: number;
  column: number;
}

const start: Position = { line: 1, column: 1 };

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (const end = /\r\n?|\n/g; end.test(text);) starts.push(end.lastIndex);
  return starts;
}

export function positionAt(starts: number[], offset: number): Position {
  const line = starts.findLastIndex((lineStart) => lineStart <= offset);
  return { line: line + 1, column: offset - (starts[line] ?? 0) + 1 };
}

// Places are found by skipping, since a parser's tree of a large file would take seconds for one warning.

const token = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\s",:[\]{}]+|[[\]{}]/g;
const stringOrBracket = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]/g;

/** For the offset of each opening bracket, the offset after its closing one. */
function bracketEnds(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  for (stringOrBracket.lastIndex = 0; stringOrBracket.test(text);) {
    const end = stringOrBracket.lastIndex;
    const last = text[end - 1];
    if (last === '{' || last === '[') open.push(end - 1);
    else if (last !== '"') ends.set(open.pop() ?? 0, end);
  }
  return ends;
}

let lastRead: { text: string; ends: Map<number, number>; starts: number[] } | undefined;

/** Where the value at `pointer` is written (at its key, if any), or else its nearest ancestor. */
export function locate(text: string, pointer: string): Position {
  if (lastRead?.text !== text)
    lastRead = { text, ends: bracketEnds(text), starts: lineStarts(text) };
  const { ends, starts } = lastRead;
  /** The keys and values directly inside the brackets that open here. */
  const membersAt = (start: number) => {
    const members: RegExpExecArray[] = [];
    token.lastIndex = start + 1;
    for (let found; (found = token.exec(text)) && !']}'.includes(found[0]);) {
      members.push(found);
      token.lastIndex = ends.get(found.index) ?? token.lastIndex;
    }
    return members;
  };
  let value = Math.max(0, text.search(/\S/));
  let named = value;
  for (const key of pointerKeys(pointer)) {
    const members = ends.has(value) ? membersAt(value) : [];
    const isList = text[value] === '[';
    const at = isList
      ? Number(key)
      : members.findIndex(([written], index) => index % 2 === 0 && JSON.parse(written) === key);
    const [member, inner] = [members[at], members[isList ? at : at + 1]];
    if (!member || !inner) break;
    [named, value] = [member.index, inner.index];
  }
  return positionAt(starts, named);
}
