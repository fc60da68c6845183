// RFC 3492, with its parameters from section 5.
const digits = 'abcdefghijklmnopqrstuvwxyz0123456789';
const base = 36;
const minThreshold = 1;
const maxThreshold = 26;
const skew = 38;
const firstDamping = 700;

function adaptBias(delta: number, length: number, isFirst: boolean): number {
  let scaled = Math.floor(delta / (isFirst ? firstDamping : 2));
  scaled += Math.floor(scaled / length);
  let bias = 0;
  for (; scaled > ((base - minThreshold) * maxThreshold) / 2; bias += base) {
    scaled = Math.floor(scaled / (base - minThreshold));
  }
  return bias + Math.floor((base * scaled) / (scaled + skew));
}

/** Decodes lower-case Punycode, or gives `undefined` if it is malformed. */
export function decodePunycode(text: string): string | undefined {
  const delimiter = text.lastIndexOf('-');
  const output = delimiter > 0 ? text.slice(0, delimiter).split('') : [];
  let codePoint = 0x80;
  let bias = 72;
  let position = 0;
  for (let index = delimiter > 0 ? delimiter + 1 : 0; index < text.length; position++) {
    const start = position;
    for (let weight = 1, step = base; ; step += base) {
      const digit = digits.indexOf(text[index++] ?? '?');
      if (digit < 0) return undefined;
      position += digit * weight;
      const threshold = Math.min(Math.max(step - bias, minThreshold), maxThreshold);
      if (digit < threshold) break;
      weight *= base - threshold;
    }
    const length = output.length + 1;
    bias = adaptBias(position - start, length, start === 0);
    codePoint += Math.floor(position / length);
    if (codePoint > 0x10ffff) return undefined;
    position %= length;
    output.splice(position, 0, String.fromCodePoint(codePoint));
  }
  return output.join('');
}
