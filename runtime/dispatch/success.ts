import { isRecord } from '../json.js';
import { hasMarkedNumbers } from '../long-numbers.js';
import { encode, type Encoded } from './encode.js';
import { type FixedJson, splitItem } from './frozen.js';
import type { Success } from './types.js';

type Piece = string | FixedJson;

/** Below this length, encoding apart from the rest of the message costs more than it saves. */
const MIN_ENCODED_LENGTH = 8192;

const comma: FixedJson = { json: ',', ...encode([',']) };

/** Serialises a reply. What is frozen in its lists keeps its JSON from one reply to the next. */
export function succeed(value: unknown): Success {
  const pieces = piecesOf(value) ?? [JSON.stringify(value) ?? 'null'];
  const [first] = pieces;
  const isShort = pieces.length === 1 && (first as string).length < MIN_ENCODED_LENGTH;
  // Marked numbers are restored in text only.
  const staysText =
    isShort || pieces.some((each) => typeof each === 'string' && hasMarkedNumbers(each));
  return staysText ? { ok: true, value, json: textOf(pieces) } : new Encodable(value, pieces);
}

class Encodable implements Success {
  readonly ok = true;
  readonly value: unknown;
  readonly #pieces: Piece[];

  constructor(value: unknown, pieces: Piece[]) {
    this.value = value;
    this.#pieces = pieces;
  }

  get json(): string {
    return textOf(this.#pieces);
  }

  encode(): Encoded {
    return encode(this.#pieces);
  }
}

function textOf(pieces: Piece[]): string {
  let text = '';
  for (const piece of pieces) text += typeof piece === 'string' ? piece : piece.json;
  return text;
}

function hasFrozenParts(value: unknown): value is unknown[] {
  return Array.isArray(value) && !('toJSON' in value) && value.some((item) => splitItem(item));
}

/** The JSON of a reply that is, or has as a field, a list with frozen parts. */
function piecesOf(value: unknown): Piece[] | undefined {
  const pieces: Piece[] = [];
  if (hasFrozenParts(value)) {
    const end = addList(pieces, '', value);
    return [...pieces, end];
  }
  if (!isRecord(value) || 'toJSON' in value) return undefined;
  const keys = Object.keys(value);
  if (!keys.some((key) => hasFrozenParts(value[key]))) return undefined;

  let text = '';
  let separator = '{';
  for (const key of keys) {
    const field = value[key];
    const list = hasFrozenParts(field) ? field : undefined;
    const json = list ? '' : (JSON.stringify(field) as string | undefined);
    if (json === undefined) continue;
    text += `${separator}${JSON.stringify(key)}:${json}`;
    if (list) text = addList(pieces, text, list);
    separator = ',';
  }
  return [...pieces, `${text}}`];
}

/** `text` is what has not yet become a piece. Returns the same for after the list. */
function addList(pieces: Piece[], text: string, list: unknown[]): string {
  text += '[';
  for (let index = 0; index < list.length; index++) {
    if (index > 0) text += ',';
    const split = splitItem(list[index]);
    if (split) pieces.push(text === ',' ? comma : text, split[0]);
    text = split ? split[1] : text + (JSON.stringify(list[index]) ?? 'null');
  }
  return `${text}]`;
}
