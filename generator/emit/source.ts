import { posix } from 'node:path';
import type { Json } from '../../runtime/json.js';

// Every piece of a schema's text enters generated code through this file.

/** A string literal. */
export function quote(text: string): string {
  return `'${/^\w*$/.test(text) ? text : text.replaceAll(unsafeInString, escapeCharacter)}'`;
}

// Besides what would end the literal: controls, direction marks and halves of surrogate pairs.
const unsafeInString = /[\\'\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]/gu;

function escapeCharacter(character: string): string {
  if (character === "'") return "\\'";
  const inJson = JSON.stringify(character).slice(1, -1);
  if (inJson !== character) return inJson;
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A key in an object literal. A plain `__proto__` there would set the prototype. */
export function propertyKey(key: string): string {
  if (key === '__proto__') return `['__proto__']`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quote(key);
}

/** An expression for a JSON value, on one line. */
export function literal(value: Json): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  const members = Object.entries(value).map(([k, v]) => `${propertyKey(k)}: ${literal(v)}`);
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

/** Members between brackets such as `[]`, one to a line, in code that is indented `depth` times. */
export function block([open, close]: string, members: string[], depth = 0): string {
  const indent = '  '.repeat(depth);
  const lines = members.map((member) => `\n${indent}  ${member},`).join('');
  return `${open}${lines}${lines && `\n${indent}`}${close}`;
}

/** Like `block`, but on one line if that takes at most `room` characters. */
export function fitted(brackets: string, members: string[], room: number, depth = 0): string {
  const gap = brackets === '{}' ? ' ' : '';
  const oneLine = `${brackets[0]}${gap}${members.join(', ')}${gap}${brackets[1]}`;
  return oneLine.length <= room ? oneLine : block(brackets, members, depth);
}

/** Text for a block comment. Its only line break is `\n`, and it cannot end the comment. */
export function commentText(text: string): string {
  if (!/[^ -~\n]|\*\/|@[tj]s/.test(text)) return text;
  return text
    .toWellFormed()
    .replaceAll(/\r\n?|[\u2028\u2029]/g, '\n')
    .replaceAll(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, escapeCharacter)
    .replaceAll('*/', '*\\/')
    .replaceAll(/@(?=ts-|jsx)/g, '\\@');
}

/** The specifier by which one generated file imports another. Both paths have the same root. */
export function importPath(fromFile: string, toFile: string): string {
  const path = posix.relative(posix.dirname(`/${fromFile}`), `/${toFile}`).replace(/\.ts$/, '.js');
  return path.startsWith('../') ? path : `./${path}`;
}
