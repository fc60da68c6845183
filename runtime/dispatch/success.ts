import { isRecord } from '../json.js';
import { hasMarkedNumbers } from '../long-numbers.js';
import { encode, type Encoded } from './encode.js';
import { type FrozenItem, frozenItem } from './frozen.js';
import type { Success } from './types.js';

type Piece = string | FrozenItem;

/** Below this length, encoding apart from the rest of the message costs more than it saves. */
const minEncodedLength = 8192;

/** Serialises a reply. The frozen items of its lists keep their JSON from one reply to the next. */
export function succeed(value: unknown): Success {
  const pieces = piecesOf(value);
  if (!pieces) return whole(value, JSON.stringify(value));
  const isMarked = pieces.some((piece) => typeof piece === 'string' && hasMarkedNumbers(piece));
  return isMarked ? whole(value, textOf(pieces)) : new Assembled(value, pieces);
}

function whole(value: unknown, json: string): Success {
  const isWorthEncoding = json?.length >= minEncodedLength && !hasMarkedNumbers(json);
  return isWorthEncoding
    ? { ok: true, value, json, encode: () => encode(json) }
    : { ok: true, value, json };
}

class Assembled implements Success {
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
    const parts = this.#pieces.map((piece) => (typeof piece === 'string' ? encode(piece) : piece));
    return {
      bytes: Buffer.concat(parts.map(({ bytes }) => bytes)),
      escaped: Buffer.concat(parts.map(({ escaped }) => escaped)),
    };
  }
}

function textOf(pieces: Piece[]): string {
  return pieces.map((piece) => (typeof piece === 'string' ? piece : piece.json)).join('');
}

const comma: FrozenItem = { json: ',', ...encode(',') };

function hasFrozenItems(value: unknown): value is unknown[] {
  return Array.isArray(value) && !('toJSON' in value) && value.some((item) => frozenItem(item));
}

/** The JSON of a reply that is, or has as a field, a list with frozen items. */
function piecesOf(value: unknown): Piece[] | undefined {
  const pieces: Piece[] = [];
  let text = '';
  function addList(list: unknown[]): void {
    text += '[';
    for (let index = 0; index < list.length; index++) {
      const item = frozenItem(list[index]);
      if (!item) {
        text += (index > 0 ? ',' : '') + (JSON.stringify(list[index]) ?? 'null');
        continue;
      }
      pieces.push(text === '' ? comma : index > 0 ? `${text},` : text, item);
      text = '';
    }
    text += ']';
  }

  if (hasFrozenItems(value)) {
    addList(value);
    return [...pieces, text];
  }
  if (!isRecord(value) || 'toJSON' in value) return undefined;
  if (!Object.values(value).some(hasFrozenItems)) return undefined;
  let separator = '{';
  for (const [key, field] of Object.entries(value)) {
    const json = hasFrozenItems(field) ? '' : (JSON.stringify(field) as string | undefined);
    if (json === undefined) continue;
    text += `${separator}${JSON.stringify(key)}:${json}`;
    if (json === '') addList(field as unknown[]);
    separator = ',';
  }
  return [...pieces, `${text}}`];
}
