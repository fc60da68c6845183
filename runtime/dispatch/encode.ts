/** JSON in UTF-8, in the two forms that an MCP reply carries. */
export interface Encoded {
  bytes: Uint8Array;
  /** As the inside of a JSON string. */
  escaped: Uint8Array;
}

/** Joins pieces of JSON. Each is text from `JSON.stringify`, or has been encoded before. */
export function encode(pieces: readonly (string | Encoded)[]): Encoded {
  let size = 0;
  let maxEscapedSize = 0;
  for (const piece of pieces) {
    const length = typeof piece === 'string' ? Buffer.byteLength(piece) : piece.bytes.length;
    size += length;
    maxEscapedSize += typeof piece === 'string' ? 2 * length : piece.escaped.length;
  }
  // One allocation holds both forms, the escaped one second.
  const buffer = Buffer.allocUnsafe(size + maxEscapedSize);
  let end = 0;
  let escapedEnd = size;
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      const start = end;
      end += buffer.write(piece, start);
      escapedEnd = copyEscaped(buffer, start, end, escapedEnd);
    } else {
      buffer.set(piece.bytes, end);
      buffer.set(piece.escaped, escapedEnd);
      end += piece.bytes.length;
      escapedEnd += piece.escaped.length;
    }
  }
  return { bytes: buffer.subarray(0, size), escaped: buffer.subarray(size, escapedEnd) };
}

/**
 * Copies bytes with a backslash before each `"` and `\`, which is all that stringified JSON needs,
 * and returns where the copy ends. This is quicker than stringifying the text again.
 */
function copyEscaped(buffer: Uint8Array, from: number, end: number, to: number): number {
  for (; from < end; from++) {
    const byte = buffer[from]!;
    if (byte === 0x22 || byte === 0x5c) buffer[to++] = 0x5c;
    buffer[to++] = byte;
  }
  return to;
}
