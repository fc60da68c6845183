import { ENVELOPE_FIELDS } from '../../runtime/adcp/protocol/passed-over.js';
import type { Json } from '../../runtime/json.js';
import { placeOfField } from '../diff/bridge/places.js';
import type { Pair } from '../diff/compare/pair.js';
import { possibleKinds } from '../diff/compare/values.js';
import { valueList } from '../diff/describe.js';
import { bySide, type Sides } from '../diff/types.js';
import type { ToolModel } from '../model/types.js';
import { constraintsOf, namedKeys } from '../sample/constraints.js';
import { isAlwaysWritten, isFromCatalogue } from './always-written.js';
import { type Sighting, sightings } from './walk.js';

/**
 * `blocks`: the server does not start until the user decides. `asks`: it starts, but loses what the
 * field did. `tells`: the core has a safe answer. `allows`: no news, but a decision can be made.
 */
const levels = ['allows', 'tells', 'asks', 'blocks'] as const;

interface Verdict {
  level: (typeof levels)[number];
  /** Reads on from the field's name. */
  says: string;
  /** The decision to write, as code. */
  decision?: string;
}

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

interface Setting {
  words: Set<string>;
  /** The project's release is before the core's, so much is missing from it by design. */
  isEarlier: boolean;
  /** It is before the core's last additions. */
  isBeforeFinal: boolean;
}

/** These come from the user's own files, which are held to the project's spec when they load. */
const CATALOGUES =
  /^(get_products\.products|list_creative_formats\.formats|get_signals\.signals)\b/;
const NEW_FIELD = /^(required-)?field-added$/;
const NOW_REQUIRED = /^(required-field-added|made-required)$/;
const GIVEN = '(holder) => /* its value, from the object that holds it */';

export function compareWithCore(tools: Sides<ToolModel>[], setting: Setting): Compared {
  const { words } = setting;
  const follows = (key: string, direction: string) => direction === 'request' || words.has(key);
  const all = [...sightings(tools, follows)].filter(({ holder, key, direction }) => {
    const isRuntimes =
      ENVELOPE_FIELDS.includes(key) || (direction === 'response' && key === 'status');
    return holder.path.length > 0 || !isRuntimes;
  });
  const nameOf = ({ holder, key }: Sighting) => placeOfField(holder.place, key).name;
  const narrowed = all.filter(
    ({ finding: { kind } }) => NOW_REQUIRED.test(kind) || kind === 'enum-values-removed',
  );
  // A reply repeats these from a request or a catalogue, where the project's spec applies too.
  const repeated = new Set(
    narrowed.filter((it) => it.direction === 'request' || CATALOGUES.test(siteOf(it))).map(nameOf),
  );

  const differences = new Map<string, Difference>();
  const unknownFields: Record<string, string[]> = {};
  for (const sighting of all) {
    const { tool, direction, holder, key, finding } = sighting;
    const name = nameOf(sighting);
    const isRequest = direction === 'request';
    if (isRequest && NEW_FIELD.test(finding.kind) && !isNewName(sighting))
      unknownFields[tool] = [...new Set(unknownFields[tool]).add([...holder.path, key].join('.'))];
    const verdict =
      ofLostField(sighting, setting) ??
      (isRequest ? ofRequest(sighting, setting) : ofReply(sighting, setting, repeated.has(name)));
    if (!verdict) continue;
    const empty = {
      says: new Set<string>(),
      request: new Set<string>(),
      response: new Set<string>(),
    };
    const difference = differences.get(name) ?? { name, key, level: 'allows', ...empty };
    differences.set(name, difference);
    difference[direction].add(siteOf(sighting));
    if (verdict.level !== 'allows') difference.says.add(verdict.says);
    if (levels.indexOf(verdict.level) > levels.indexOf(difference.level))
      difference.level = verdict.level;
    difference.decision ??= verdict.decision;
  }
  const sorted = [...differences.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  return { differences: sorted, unknownFields };
}

function siteOf({ tool, holder }: Sighting): string {
  return [tool, ...holder.path].join('.');
}

function isNewName({ key, beside }: Sighting): boolean {
  return beside.some(({ renamedTo }) => renamedTo === key);
}

function requires({ atoms }: Pair, side: keyof Pair['atoms'], key: string): boolean {
  return constraintsOf(atoms[side]).required.has(key);
}

/** A field of the core's that the project's spec has renamed or removed. */
function ofLostField(sighting: Sighting, { words, isBeforeFinal }: Setting): Verdict | undefined {
  const { direction, holder, key, finding, beside } = sighting;
  const { kind, renamedTo } = finding;
  if (kind !== 'field-removed' && kind !== 'field-renamed') return undefined;
  const isRequest = direction === 'request';
  const isUsed = [...holder.path, key].every((each) => each === '*' || words.has(each));
  const isRead = isUsed && isRequest && requires(holder.pair, 'old', key);
  if (renamedTo !== undefined) {
    const isWritten = !isRequest && requires(holder.pair, 'new', renamedTo);
    const isNeeded = isRead || isWritten || (isUsed && CATALOGUES.test(siteOf(sighting)));
    return {
      level: isNeeded ? 'blocks' : isUsed ? 'asks' : 'tells',
      says: `seems to be called ${renamedTo} now, a name that the core neither takes nor sends`,
      decision: `{ renamedTo: '${renamedTo}' }`,
    };
  }
  const added = beside.filter((each) => NEW_FIELD.test(each.kind)).map((each) => each.key);
  const decision = added.length === 1 ? `{ renamedTo: '${added[0]}' }` : GIVEN;
  if (isRead) return { level: 'blocks', says: 'is gone, and the core must read it', decision };
  const isNews = isUsed && (!isBeforeFinal || requires(holder.pair, 'old', key));
  if (isNews) return { level: 'tells', says: 'is gone, so it is neither taken nor sent' };
  return added.length > 0 ? { level: 'allows', says: '' } : undefined;
}

function ofRequest(sighting: Sighting, { isEarlier }: Setting): Verdict | undefined {
  const { tool, holder, key, finding, pair } = sighting;
  const { kind, message } = finding;
  if (NEW_FIELD.test(kind)) {
    if (isNewName(sighting)) return undefined;
    if (kind === 'field-added') return { level: 'tells', says: 'is new to the core' };
    const entry = [tool, ...holder.path, key].reduceRight(
      (inner, it) => `{ ${it}: ${inner} }`,
      "'honoured'",
    );
    const says = `is new and required, so whatever holds it is refused. To take it, put this in your agent's definition under src/: fields: ${entry}`;
    return { level: 'asks', says };
  }
  if (kind === 'made-optional') {
    const says = 'is optional, but the core refuses a request without it';
    return { level: 'tells', says, decision: GIVEN };
  }
  const kinds = bySide((side) => possibleKinds(constraintsOf(pair.atoms[side])));
  const isWider = kind === 'type-changed' && kinds.new.some((it) => !kinds.old.includes(it));
  const isNew = isWider || kind === 'enum-values-added' || kind === 'union-arm-added';
  const isLooser = !isEarlier && /^(bound|pattern|format)-changed$/.test(kind);
  return isNew || isLooser ? { level: 'tells', says: message } : undefined;
}

function ofReply(sighting: Sighting, setting: Setting, isRepeated: boolean): Verdict | undefined {
  const { holder, key, finding, pair } = sighting;
  const isCatalogue = CATALOGUES.test(siteOf(sighting));
  if (NOW_REQUIRED.test(finding.kind)) {
    if (isNewName(sighting) || isAlwaysWritten(siteOf(sighting), key, setting.isBeforeFinal))
      return undefined;
    if (isCatalogue) return { level: 'tells', says: 'is required: your catalogue must have it' };
    if (isRepeated) return { level: 'allows', says: '' };
    const says = 'is required in replies, and the core does not always write it';
    return { level: 'blocks', says, decision: GIVEN };
  }

  const constraints = bySide((side) => constraintsOf(pair.atoms[side]));
  const kinds = bySide((side) => possibleKinds(constraints[side]));
  const isOtherType =
    finding.kind === 'type-changed' && !kinds.old.some((it) => kinds.new.includes(it));
  const isSpelt = (value: Json) => typeof value === 'string' && setting.words.has(value);
  const lost = constraints.old.values?.filter((it) => !constraints.new.values?.includes(it));
  const used = finding.kind === 'enum-values-removed' ? (lost ?? []).filter(isSpelt) : [];
  if (!setting.words.has(key) || (!isOtherType && used.length === 0)) return undefined;
  const change = isOtherType ? finding.message : `can no longer be ${valueList(used)}`;
  if (!isCatalogue && (isRepeated || isFromCatalogue(key))) return { level: 'allows', says: '' };
  // The same test as `isEssential`, which decides at run time what a reply can do without.
  const names = [...namedKeys(constraintsOf(holder.pair.atoms.new))];
  const isEssential = holder.path.length === 0 || names.some((it) => /_id$|^message$/.test(it));
  if (isEssential && requires(holder.pair, 'new', key) && !isCatalogue)
    return { level: 'blocks', says: `${change}, which the core may write`, decision: GIVEN };
  const fate = isCatalogue ? 'your catalogue must do without that' : 'replies leave that out';
  return { level: setting.isEarlier ? 'allows' : 'tells', says: `${change}: ${fate}` };
}
