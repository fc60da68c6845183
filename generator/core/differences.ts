import { placeOfField } from '../compare/places.js';
import type { Finding } from '../compare/pair.js';
import type { Model } from '../model/types.js';
import { atomsOf } from '../sample/atoms.js';
import { constraintsOf, fieldSchemas } from '../sample/constraints.js';
import {
  isInCatalogue,
  levels,
  LIMIT,
  NEW_FIELD,
  NOW_REQUIRED,
  type Verdict,
  verdictOn,
} from './verdicts.js';
import { coreNameOf, identityOf, type Sighting, sightings, siteOf } from './walk.js';

/** A field on which a project's spec and the core's do not agree. */
export interface Difference extends Pick<Verdict, 'level' | 'decision'> {
  /** In the project's spec: `Package.pacing`. */
  name: string;
  key: string;
  says: Set<string>;
  /** The objects that hold it, as in `get_media_buys.media_buys.packages`. */
  request: Set<string>;
  response: Set<string>;
}

export interface Compared {
  differences: Difference[];
  /** By tool, the paths of the request fields that only the project's spec has. */
  unknownFields: Record<string, string[]>;
}

/** `expected` are the differences that the core was written for, since the project's release has them. */
export function compareWithCore(
  core: Model,
  served: Model['tools'],
  words: Set<string>,
  expected: Set<string>,
): Compared {
  const follows = (key: string, direction: string) => direction === 'request' || words.has(key);
  const seen = [...sightings(core, served, follows)];
  const isExpected = (sighting: Sighting) => expected.has(identityOf(sighting));
  const known = new Set<Finding>(seen.filter(isExpected).map(({ finding }) => finding));
  const all = seen
    .filter((sighting) => !isExpected(sighting))
    .map((sighting) => ({ ...sighting, beside: sighting.beside.filter((it) => !known.has(it)) }));
  const repeated = new Set(
    all
      .filter(
        ({ finding: { kind } }) =>
          NOW_REQUIRED.test(kind) || LIMIT.test(kind) || kind === 'enum-values-removed',
      )
      .filter((sighting) => sighting.direction === 'request' || isInCatalogue(sighting))
      .flatMap(likenessesOf),
  );

  const differences = new Map<string, Difference>();
  const unknownFields: Record<string, string[]> = {};
  for (const sighting of all) {
    const { tool, direction, holder, key, finding } = sighting;
    const { name } = placeOfField(holder.place, key);
    const verdict = verdictOn(sighting, {
      words,
      isRepeated: likenessesOf(sighting).some((it) => repeated.has(it)),
    });
    if (!verdict) continue;
    if (direction === 'request' && NEW_FIELD.test(finding.kind))
      unknownFields[tool] = [...new Set(unknownFields[tool]).add([...holder.path, key].join('.'))];
    const difference = differences.get(name) ?? emptyDifference(name, key);
    differences.set(name, difference);
    difference[direction].add(siteOf(sighting));
    if (verdict.says) difference.says.add(verdict.says);
    if (levels.indexOf(verdict.level) <= levels.indexOf(difference.level)) continue;
    difference.level = verdict.level;
    difference.decision = verdict.decision;
  }
  const sorted = [...differences.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  return { differences: sorted, unknownFields };
}

function emptyDifference(name: string, key: string): Difference {
  return { name, key, level: 'allows', says: new Set(), request: new Set(), response: new Set() };
}

/** Two messages hold the same thing if it has one schema, or is a list of options in like fields. */
function likenessesOf(sighting: Sighting): string[] {
  const { holder, key, finding } = sighting;
  const field = atomsOf(fieldSchemas(constraintsOf(holder.pair.atoms.old), key));
  const isOptions = finding.key === undefined && constraintsOf(field).kinds.join() === 'array';
  const names = [coreNameOf(sighting), placeOfField(holder.place, key).name];
  if (isOptions) names.push(`${holder.path.at(-1)}.${key}`);
  return LIMIT.test(finding.kind) ? names.map((name) => `${name} ${finding.message}`) : names;
}
