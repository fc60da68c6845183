/** JSON in UTF-8, in the two forms that an MCP reply carries. */
export interface Encoded {
  bytes: Uint8Array;
  /** As the inside of a JSON string. */
  escaped: Uint8Array;
}

const backslash = 0x5c;
/** `JSON.stringify` leaves no control characters, so only `"` and `\` need a backslash. */
const needsEscape = new Uint8Array(256);
needsEscape[0x22] = needsEscape[backslash] = 1;

/** Takes the output of `JSON.stringify`. Escaping bytes is quicker than stringifying it again. */
export function encode(json: string): Encoded {
  const bytes = Buffer.from(json);
  const escaped = Buffer.allocUnsafe(bytes.length * 2);
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index]!;
    // Always written, and kept only if needed: the processor cannot predict a branch here.
    escaped[length] = backslash;
    length += needsEscape[byte]!;
    escaped[length++] = byte;
  }
  return { bytes, escaped: escaped.subarray(0, length) };
}
