import type { HttpMessage } from './profile.js';

/**
 * The URL as AdCP signs it, or `undefined` if it is malformed: no user, fragment or default port,
 * the path's escapes in their normal form, and the query untouched.
 */
export function canonicalTarget(text: string): { uri: string; authority: string } | undefined {
  if (!/^https?:\/\/[^/]/i.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  if (url.hostname.includes('..')) return undefined;
  const authority = url.host.replace(/\.(?=(:\d+)?$)/, '');
  const path = url.pathname.replaceAll(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
  const query = /^[^?#]*(\?[^#]*)/.exec(text)?.[1] ?? '';
  return { uri: `${url.protocol}//${authority}${path}${query}`, authority };
}

/** By their names in lower case. */
export function headerValues({ headers }: HttpMessage): Map<string, string> {
  const values = new Map<string, string>();
  for (const [name, value] of headers instanceof Headers ? headers : Object.entries(headers)) {
    if (value !== undefined) values.set(name.toLowerCase(), [value].flat().join(', ').trim());
  }
  return values;
}

/** The headers and the derived components, or `undefined` if the URL is malformed. */
export function componentValues(message: HttpMessage): Map<string, string> | undefined {
  const target = canonicalTarget(message.url);
  if (!target) return undefined;
  return headerValues(message)
    .set('@method', message.method.toUpperCase())
    .set('@target-uri', target.uri)
    .set('@authority', target.authority);
}

export function requiredComponents(hasBody: boolean, coversDigest: boolean): string[] {
  const ofBody = coversDigest ? ['content-type', 'content-digest'] : ['content-type'];
  return ['@method', '@target-uri', '@authority', ...(hasBody ? ofBody : [])];
}
