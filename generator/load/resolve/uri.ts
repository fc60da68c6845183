/** Stands for the tree's folder in URIs. It is never fetched. */
export const treeOrigin = 'https://tree.invalid/';

export function resolveUri(reference: string, base: string): string | undefined {
  return URL.parse(reference, base)?.href;
}

export function withoutFragment(uri: string): string {
  const end = uri.indexOf('#');
  return end < 0 ? uri : uri.slice(0, end);
}

export function decodeUriPart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
