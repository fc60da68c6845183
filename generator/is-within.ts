import { isAbsolute, relative, sep } from 'node:path';

/** Whether the path is the folder or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}
