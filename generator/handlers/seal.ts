import { digest } from '../digest.js';
import { canonicalText } from '../write/disk.js';

// A stub's first line holds two digests: of the text that it was made from, and of the rest of the
// file. The second proves that nobody has edited it; the first says whether the spec has moved.
const sealed = /^\/\/ Follows the spec until you edit this file \(stub (\w+)-(\w+)\)\.\n/;

export function seal(formatted: string, source: string): string {
  const digests = `${digest(source, 8)}-${digest(canonicalText(formatted), 12)}`;
  const lineEnd = formatted.endsWith('\r\n') ? '\r\n' : '\n';
  return `// Follows the spec until you edit this file (stub ${digests}).${lineEnd}${formatted}`;
}

export function isUntouched(text: string): boolean {
  const canonical = canonicalText(text);
  const [line = '', , body] = sealed.exec(canonical) ?? [];
  return body === digest(canonical.slice(line.length), 12);
}

export function wasMadeFrom(text: string, source: string): boolean {
  return sealed.exec(canonicalText(text))?.[1] === digest(source, 8);
}
