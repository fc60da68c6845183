import { pointerSegment } from '../../json.js';
import { maxDepth } from '../../validation/index.js';

/** The keys that AdCP's authentication page names. A webhook's `credentials` is not among them. */
const CREDENTIAL_KEY =
  /^(?:api[_-]?key|client[_-]?secret|bearer|authorization|jwks?|jwks_uri|(?:.*[_-])?access[_-]?token)$/i;

/** The pointer of the first key, at any depth, that looks like a credential and is not expected. */
export function findCredential(
  value: unknown,
  isExpected?: (key: string) => boolean,
  depth = 0,
): string | undefined {
  if (typeof value !== 'object' || value === null || depth > maxDepth) return undefined;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const found = findCredential(value[index], isExpected, depth + 1);
      if (found !== undefined) return `/${index}${found}`;
    }
    return undefined;
  }
  for (const key in value) {
    const found =
      CREDENTIAL_KEY.test(key) && !isExpected?.(key)
        ? ''
        : findCredential((value as Record<string, unknown>)[key], isExpected, depth + 1);
    if (found !== undefined) return `/${pointerSegment(key)}${found}`;
  }
  return undefined;
}
