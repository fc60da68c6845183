/**
 * The reply fields that the core always writes, although its own spec leaves them optional. A
 * project's spec may require these with no decision. By the path of the object that holds them.
 */
const always: Record<string, string> = {};

export function isAlwaysWritten(holder: string, key: string): boolean {
  return always[holder]?.split(' ').includes(key) ?? false;
}
