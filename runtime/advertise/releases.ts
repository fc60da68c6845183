import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../json.js';
import { releasesKeyword } from '../wire-schema.js';
import { pick } from './keywords.js';
import { anyShape, isFormed, keysOf, rangeOf, requiredByAll, type Shape, tagOf } from './shape.js';

type Read = (part: Json) => Shape;

function versions(schemas: (Json | undefined)[]): Json {
  return { [releasesKeyword]: true, anyOf: schemas.filter((schema) => schema !== undefined) };
}

/**
 * One shape for a value in several releases, the newest first. Unlike in a union, a field has the
 * form that the releases which declare it give it.
 */
export function acrossReleases(releases: readonly Shape[], read: Read): Shape {
  const [newest = anyShape, ...older] = releases;
  if (older.length === 0) return newest;
  const nonNull = releases.map((release) => besideNull(release, read) ?? release);
  if (nonNull.some((each, index) => each !== releases[index])) {
    return { ...orNull(acrossReleases(nonNull, read), read), notes: newest.notes };
  }
  const inEach = (of: (release: Shape) => Json | undefined) => {
    const schemas = releases.map(of);
    return schemas.includes(undefined) ? undefined : versions(schemas);
  };
  const limits = Object.keys(newest.limits);
  const isShared = (keyword: string) =>
    older.every((release) => isDeepStrictEqual(release.limits[keyword], newest.limits[keyword]));
  const required = requiredByAll(releases);
  const inSome = {
    limits: pick(
      newest.limits,
      limits.filter((keyword) => !isShared(keyword)),
    ),
    required: [...newest.properties.keys()].filter(
      (key) => !required.includes(key) && releases.some((each) => each.required.includes(key)),
    ),
  };
  const keys = keysOf(releases.map((release) => release.properties));
  const fieldOf = (key: string) => versions(releases.map(({ properties }) => properties.get(key)));
  const patterns = [...newest.patterns.keys()].flatMap((pattern) => {
    const schema = inEach((release) => release.patterns.get(pattern));
    return schema === undefined ? [] : [[pattern, schema] as const];
  });
  const needs = [...newest.needs].filter(([key, needed]) =>
    older.every(
      (each) => !each.properties.has(key) || isDeepStrictEqual(each.needs.get(key), needed),
    ),
  );
  const conditionsOf = ({ rules }: Shape) =>
    rules.map((each) => pick(each, ['if', 'then', 'else']));
  return {
    ...rangeOf(releases),
    limits: pick(newest.limits, limits.filter(isShared)),
    notes: newest.notes,
    properties: new Map(keys.map((key) => [key, fieldOf(key)])),
    required,
    patterns: new Map(patterns),
    items: inEach((release) => release.items),
    unions: [...pairedArms(releases, read), ...commonChoices(newest, older, read)],
    rules: newest.rules,
    needs: new Map(needs),
    isMixed: older.some((each) => !isDeepStrictEqual(conditionsOf(each), conditionsOf(newest))),
    inSome: Object.keys(inSome.limits).length + inSome.required.length > 0 ? inSome : undefined,
  };
}

/** The other arm, if a release only adds `null` to a form that another may have without it. */
function besideNull({ unions: [union, ...others], properties }: Shape, read: Read) {
  if (union?.length !== 2 || others.length + properties.size > 0) return undefined;
  const [arm, ...more] = union.map(read).filter(({ types }) => types?.join() !== 'null');
  return more.length === 0 ? arm : undefined;
}

function orNull(shape: Shape, read: Read): Shape {
  const unions = shape.unions.map((union) =>
    union.some((arm) => isFormed(read(arm))) ? [...union, { type: 'null' }] : union,
  );
  const { types, values } = rangeOf([shape, read({ const: null })]);
  return { ...shape, types, values, unions };
}

/** Arms are paired by their tag, or else by their place. A wrong pair is only looser than it need be. */
function pairedArms(releases: readonly Shape[], read: Read): Json[][] {
  const pairs = new Map<string, Json[]>();
  for (const { unions } of releases) {
    const arms = unions.find((union) => union.some((arm) => isFormed(read(arm))));
    if (!arms) return [];
    let untagged = 0;
    for (const arm of arms.flatMap((each) => innerArms(each, read))) {
      const name = tagOf(read(arm), read)?.join('=') ?? String(untagged++);
      pairs.set(name, [...(pairs.get(name) ?? []), arm]);
    }
  }
  return [Array.from(pairs.values(), versions)];
}

/** A later release may have wrapped a union in another. */
function innerArms(arm: Json, read: Read): Json[] {
  const {
    unions: [union],
    properties,
    required,
  } = read(arm);
  const isWrapper =
    union?.every((each) => tagOf(read(each), read)) && properties.size + required.length === 0;
  return isWrapper && union ? union : [arm];
}

/** The newest's unions that only require fields, if a value of any older release has such fields. */
function commonChoices(newest: Shape, older: readonly Shape[], read: Read): Json[][] {
  return newest.unions.filter((union) => {
    const arms = union.map(read);
    const meets = (given: readonly string[]) =>
      arms.some(({ required }) => required.every((key) => given.includes(key)));
    const holdsIn = ({ required, unions }: Shape) =>
      meets(required) || unions.some((own) => own.every((arm) => meets(read(arm).required)));
    return !arms.some(isFormed) && older.every(holdsIn);
  });
}
