import { posix } from 'node:path';
import type { Json } from '../../runtime/json.js';

// Every piece of a schema's text enters generated code through this file.

/** A string literal. */
export function quote(text: string): string {
  return `'${text.replaceAll(unsafeInString, escapeCharacter)}'`;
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

/** Text for a block comment. Its only line break is `\n`, and it cannot end the comment. */
export function commentText(text: string): string {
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
