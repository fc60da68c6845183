import type { Json } from '../../runtime/json.js';
import { parseData } from '../load/files/data-file.js';
import { decodeText } from '../load/files/json-file.js';
import { isYamlPath } from '../load/files/yaml-file.js';
import { formatPlace, InputError } from '../problems.js';

export interface Payload {
  value: Json;
  text: string;
  /** The line of the file on which the text starts. */
  line: number;
}

const newline = 0x0a;
const carriageReturn = 0x0d;
const openBrace = 0x7b;

/** The values in a file of JSON, JSON Lines or YAML. A line that cannot be read does not stop the rest. */
export function* readPayloads(bytes: Buffer, file: string): Generator<Payload | InputError> {
  if (isYamlPath(file) || !isJsonLines(bytes, file)) {
    yield parse(bytes, file, 1);
    return;
  }
  for (const [line, row] of rows(bytes)) yield parse(row, file, line);
}

/** The lines that are not blank, with their numbers. */
function* rows(bytes: Buffer): Generator<[number, Buffer]> {
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const found = bytes.indexOf(newline, start);
    const end = found === -1 ? bytes.length : found;
    const row = bytes.subarray(start, bytes[end - 1] === carriageReturn ? end - 1 : end);
    if (row.includes(openBrace) || row.toString().trim() !== '') yield [line, row];
    start = end + 1;
  }
}

/** Standard input has no extension, but only in JSON Lines does more follow a whole first line. */
function isJsonLines(bytes: Buffer, file: string): boolean {
  const [first, second] = rows(bytes);
  if (!first || !second) return false;
  return /\.(?:jsonl|ndjson)$/i.test(file) || !(parse(first[1], file, 1) instanceof InputError);
}

function parse(bytes: Buffer, file: string, line: number): Payload | InputError {
  try {
    const text = decodeText(bytes, file);
    return { value: parseData(text, file), text, line };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The parser saw this line alone, as the first.
    const name = formatPlace({ file });
    return new InputError(error.message.replace(`${name}:1:`, () => `${name}:${line}:`));
  }
}
