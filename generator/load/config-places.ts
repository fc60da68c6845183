import type { ModelOptions } from '../model/types.js';
import type { Problem } from '../problems.js';
import { didYouMean } from '../suggest.js';
import { covers } from './build/open-objects.js';
import type { Resolver } from './resolve/resolver.js';
import type { Tree } from './resolve/tree.js';
import { withoutFragment } from './resolve/uri.js';

/** Warns of each key of `objects` or `rename` that names nothing, and so has no effect. */
export function unmatchedPlaces(
  { objects, rename }: ModelOptions,
  tree: Tree,
  resolver: Resolver,
): Problem[] {
  const paths = [...tree.files.keys()];
  const exists = (place: string) => {
    const path = withoutFragment(place);
    const file = tree.files.get(path);
    return file !== undefined && resolver.at(file, place.slice(path.length + 1)) !== undefined;
  };
  const isFolder = (place: string) => place === '*' || paths.some((path) => covers(place, path));
  const unmatched = {
    objects: typeof objects === 'string' ? [] : Object.keys(objects).filter((it) => !isFolder(it)),
    rename: Object.keys(rename),
  };
  return Object.entries(unmatched).flatMap(([setting, places]) =>
    places
      .filter((place) => !exists(place) && !place.startsWith('remote/'))
      .map((place) => ({
        severity: 'warning',
        file: 'adcp-codegen.config.json',
        message: `"${setting}" names "${place}", which is no schema of the tree.${didYouMean(place, paths)}`,
      })),
  );
}
