/** JSON in UTF-8, in the two forms that an MCP reply carries. */
export interface Encoded {
  bytes: Uint8Array;
  /** As the inside of a JSON string. */
  escaped: Uint8Array;
}

const quote = 0x22;
const backslash = 0x5c;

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
  const view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
  let end = 0;
  let escapedEnd = size;
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      const start = end;
      end += buffer.write(piece, start);
      escapedEnd = copyEscaped(view, start, end, escapedEnd);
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
 * and returns where the copy ends. This takes half as long as stringifying the text again.
 */
function copyEscaped(view: DataView, from: number, end: number, to: number): number {
  while (from + 4 <= end) {
    const word = view.getInt32(from, true);
    view.setInt32(to, word, true);
    const found = zeroBytes(word ^ 0x22222222) | zeroBytes(word ^ 0x5c5c5c5c);
    if (found === 0) {
      from += 4;
      to += 4;
      continue;
    }
    // The bytes before the first one found are already in place.
    const before = (31 - Math.clz32(found & -found)) >> 3;
    view.setUint8(to + before, 0x5c);
    view.setUint8(to + before + 1, word >>> (before * 8));
    from += before + 1;
    to += before + 2;
  }
  for (; from < end; from++) {
    const byte = view.getUint8(from);
    if (byte === quote || byte === backslash) view.setUint8(to++, backslash);
    view.setUint8(to++, byte);
  }
  return to;
}

/** 0 if none of the four bytes is zero. Otherwise its lowest set bit lies in the first that is. */
function zeroBytes(word: number): number {
  return (word - 0x01010101) & ~word & 0x80808080;
}
