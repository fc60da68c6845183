import { isRecord } from '../json.js';

// OpenAPI's ways of writing a parameter, most of which come from RFC 6570.

export interface Serialisation {
  /** `tabDelimited` is Swagger 2.0's `tsv`. `json` is for a parameter that has `content`. */
  style:
    | 'simple'
    | 'label'
    | 'matrix'
    | 'form'
    | 'spaceDelimited'
    | 'pipeDelimited'
    | 'tabDelimited'
    | 'deepObject'
    | 'json';
  explode?: boolean;
  allowReserved?: boolean;
}

export type Encode = (text: string) => string;
export type Pair = [name: string, text: string];

const delimiters: Partial<Record<Serialisation['style'], string>> = {
  spaceDelimited: ' ',
  pipeDelimited: '|',
  tabDelimited: '\t',
};

export function isPresent(value: unknown): boolean {
  return value !== undefined && value !== null;
}

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** The items of a list or the fields of an object. Nothing for any other value. */
function membersOf(value: unknown): [string, unknown][] | undefined {
  if (typeof value !== 'object' || value === null || value instanceof Date) return undefined;
  return Object.entries(value).filter(([, member]) => isPresent(member));
}

/** The names and values that a parameter becomes. Only the values are encoded. */
export function pairsOf(name: string, value: unknown, how: Serialisation, encode: Encode): Pair[] {
  if (value === undefined) return [];
  if (how.style === 'json') return [[name, encode(JSON.stringify(value))]];
  const members = membersOf(value);
  if (!members) return value === null ? [] : [[name, encode(textOf(value))]];
  if (how.style === 'deepObject') {
    return members.flatMap(([key, member]) => pairsOf(`${name}[${key}]`, member, how, encode));
  }
  if (how.explode) {
    return members.map(([key, member]) => [isRecord(value) ? key : name, encode(textOf(member))]);
  }
  const parts = isRecord(value) ? members.flat() : members.map(([, member]) => member);
  const delimiter = delimiters[how.style];
  const text = parts.map((part) => encode(textOf(part))).join(delimiter ? encode(delimiter) : ',');
  return parts.length > 0 ? [[name, text]] : [];
}

/** A parameter as a part of a path, or as a header's value. */
export function inlineText(name: string, value: unknown, how: Serialisation, encode: Encode) {
  const isNamed = how.style === 'matrix' || (how.explode && isRecord(value));
  const parts = pairsOf(name, value, how, encode).map(([key, text]) => {
    if (!isNamed) return text;
    return text === '' && how.style === 'matrix' ? encode(key) : `${encode(key)}=${text}`;
  });
  if (how.style === 'matrix') return parts.map((part) => `;${part}`).join('');
  return how.style === 'label' ? parts.map((part) => `.${part}`).join('') : parts.join(',');
}

/** Leaves the reserved characters that cannot end a value or change its meaning in a query. */
function encodeSparingly(text: string): string {
  return encodeURIComponent(text).replace(/%(?:2[4CF]|3[ABDF]|40)/g, decodeURIComponent);
}

/** A parameter as `name=value` texts, for a query, a form or a cookie. */
export function assignments(name: string, value: unknown, how: Serialisation): string[] {
  const encode = how.allowReserved ? encodeSparingly : encodeURIComponent;
  return pairsOf(name, value, how, encode).map(
    ([key, text]) => `${encodeURIComponent(key)}=${text}`,
  );
}
