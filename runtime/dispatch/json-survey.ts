import { randomInt } from 'node:crypto';
import { escapeMarks, longNumber, markNumber } from '../long-numbers.js';

/** What JSON text would cost to parse and to check, and what parsing would lose. */
export interface JsonSurvey {
  depth: number;
  /** Keys and values together. */
  parts: number;
  /** The keys of the object that has most. */
  widest: number;
  longestKey: number;
  /** At most this many keys are new, as `countNewKeys` means it. */
  newKeys: number;
  /** Where the numbers are that JavaScript would not print as they were written. */
  longNumbers: [start: number, end: number][];
}

export interface JsonLimits {
  maxDepth: number;
  maxParts: number;
  maxKeys: number;
}

/** Room for a URL. A key is repeated in the pointer of every issue below it. */
const MAX_KEY_LENGTH = 8192;

/** A text with no more keys than this is cheap, however new they are. */
const UNCOUNTED_KEYS = 20_000;
/** Unknown to callers, so that none can make different keys count as one. */
const hashSeed = randomInt(2 ** 30);

const code = (character: string) => character.charCodeAt(0);
const quote = code('"');
const backslash = code('\\');
const comma = code(',');
const colon = code(':');
const openList = code('[');
const closeList = code(']');
const openObject = code('{');
const closeObject = code('}');
const minus = code('-');
const zero = code('0');
const nine = code('9');

const longNumberHere = new RegExp(longNumber, 'y');
const numberCharacters = new Set(Array.from('0123456789.eE+-', code));
/** Keeping a long number costs as much as this many other values. */
const PARTS_OF_LONG_NUMBER = 7;

/**
 * Reads the text once, or until it is past `maxParts`, and builds nothing. It need not be valid:
 * `JSON.parse` judges that.
 */
export function surveyJson(text: string, maxParts = Infinity): JsonSurvey {
  const survey: JsonSurvey = {
    depth: 0,
    parts: 1,
    widest: 0,
    longestKey: 0,
    newKeys: 0,
    longNumbers: [],
  };
  const outerKeys: number[] = [];
  let keys = 0;
  let stringLength = 0;
  for (let at = 0; at < text.length && survey.parts <= maxParts; at++) {
    const character = text.charCodeAt(at);
    if (character === quote) {
      const end = endOfString(text, at);
      stringLength = end - at - 1;
      at = end;
    } else if (character === comma) {
      survey.parts++;
    } else if (character === colon) {
      survey.parts++;
      survey.newKeys++;
      if (++keys > survey.widest) survey.widest = keys;
      if (stringLength > survey.longestKey) survey.longestKey = stringLength;
    } else if (character === openObject || character === openList) {
      survey.parts++;
      if (outerKeys.push(keys) > survey.depth) survey.depth++;
      keys = 0;
    } else if (character === closeObject || character === closeList) {
      keys = outerKeys.pop() ?? 0;
    } else if (character === minus || (character >= zero && character <= nine)) {
      at = readNumber(text, at, survey) - 1;
    }
  }
  if (survey.newKeys > UNCOUNTED_KEYS && survey.parts <= maxParts)
    survey.newKeys = countNewKeys(text);
  return survey;
}

/**
 * Counts the keys that no earlier object had after the same keys. The engine builds a hidden class
 * for each, which costs many times more than reading a key that it expects.
 */
function countNewKeys(text: string): number {
  const seen = new Set<number>();
  const outerHashes: number[] = [];
  let hash = hashSeed;
  let [stringStart, stringEnd] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text.charCodeAt(at);
    if (character === quote) {
      stringStart = at;
      at = stringEnd = endOfString(text, at);
    } else if (character === colon) {
      for (; stringStart < stringEnd; stringStart++) {
        hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(stringStart), 0x2c1b3c6d);
      }
      seen.add(hash);
    } else if (character === openObject) {
      outerHashes.push(hash);
      hash = hashSeed;
    } else if (character === closeObject) {
      hash = outerHashes.pop() ?? hashSeed;
    }
  }
  return seen.size;
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - backslashes - 1) === backslash) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Returns where the number ends. */
function readNumber(text: string, start: number, survey: JsonSurvey): number {
  let end = start + 1;
  while (numberCharacters.has(text.charCodeAt(end))) end++;
  if (end - start < '1e100'.length) return end;
  longNumberHere.lastIndex = start;
  if (!longNumberHere.test(text) || longNumberHere.lastIndex !== end) return end;
  const digits = text.slice(start, end);
  if (String(Number(digits)) !== digits) {
    survey.longNumbers.push([start, end]);
    survey.parts += PARTS_OF_LONG_NUMBER;
  }
  return end;
}

/** Why the text has too much in it to be parsed, if it has. */
export function excessIn(
  { parts, widest, longestKey, newKeys }: JsonSurvey,
  limits: JsonLimits,
): string | undefined {
  if (parts > limits.maxParts) return `more than ${limits.maxParts} keys and values`;
  if (longestKey > MAX_KEY_LENGTH) return `a key of more than ${MAX_KEY_LENGTH} characters`;
  if (widest > limits.maxKeys) return `an object of more than ${limits.maxKeys} keys`;
  const maxNewKeys = Math.max(UNCOUNTED_KEYS, 2 * limits.maxKeys);
  return newKeys > maxNewKeys
    ? `more than ${maxNewKeys} keys that differ in name or order`
    : undefined;
}

/** Like `JSON.parse`, but each long number becomes a marked string. */
export function parseSurveyed(text: string, { longNumbers }: JsonSurvey): unknown {
  let marked = '';
  let from = 0;
  for (const [start, end] of longNumbers) {
    // In a key's place a number is an error, which a string would hide.
    if (isBeforeColon(text, end)) throw new SyntaxError('A key must be a string.');
    marked += escapeMarks(text.slice(from, start)) + markNumber(text.slice(start, end));
    from = end;
  }
  return JSON.parse(marked + escapeMarks(text.slice(from)));
}

const colonAhead = /\s*:/y;

function isBeforeColon(text: string, at: number): boolean {
  colonAhead.lastIndex = at;
  return colonAhead.test(text);
}

/** The limits that go with a limit on bytes. Ordinary JSON reaches that one first. */
export function jsonLimits(maxBytes = 4 * 1024 * 1024, maxDepth = 64): JsonLimits {
  const scale = Math.max(1, maxBytes / (4 * 1024 * 1024));
  return { maxDepth, maxParts: Math.ceil(200_000 * scale), maxKeys: Math.ceil(10_000 * scale) };
}
