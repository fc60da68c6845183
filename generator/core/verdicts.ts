import type { Json } from '../../runtime/json.js';
import type { Pair } from '../compare/pair.js';
import { possibleKinds } from '../compare/values.js';
import { valueList } from '../compare/describe.js';
import { bySide, type Side } from '../compare/sides.js';
import { declaringSchemas } from '../model/analysis/declared.js';
import { constraintsOf, namedKeys } from '../sample/constraints.js';
import { isAlwaysWritten } from './always-written.js';
import { type Sighting, siteOf } from './walk.js';

/**
 * `blocks`: the server does not start until the user decides. `asks`: it starts, but loses what the
 * field did. `tells`: the core has a safe answer. `allows`: no news, but a decision can be made.
 */
export const levels = ['allows', 'tells', 'asks', 'blocks'] as const;

export interface Verdict {
  level: (typeof levels)[number];
  /** Reads on from the field's name. */
  says?: string;
  /** The decision to write, as code. */
  decision?: string;
}

/** What is known of a sighting beyond the schemas. */
export interface Circumstances {
  /** All that the core's code spells out. */
  words: Set<string>;
  /** Replies only repeat the field from a request or a catalogue, where the same rule applies. */
  isRepeated: boolean;
}

export const NEW_FIELD = /^(required-)?field-added$/;
export const NOW_REQUIRED = /^(required-field-added|made-required)$/;
const GIVEN = '(holder) => /* its value, from the object that holds it */';
const CATALOGUES =
  /^(get_products\.products|list_creative_formats\.formats|get_signals\.signals)\b/;
/** The request fields that the core cannot sell without, although its own spec may leave them out. */
const DEMANDED = [
  'buy_products.purchases.budget',
  'create_media_buy.packages.budget',
  'update_media_buy.new_packages.budget',
];

/** The user writes these, and they are held to the project's spec when they load. */
export function isInCatalogue(sighting: Sighting): boolean {
  const site = siteOf(sighting);
  return CATALOGUES.test(site) && !site.includes('.format_options');
}

/** Nothing, if the difference cannot matter to the core. */
export function verdictOn(sighting: Sighting, given: Circumstances): Verdict | undefined {
  const { direction, key, finding, beside } = sighting;
  if (finding.kind === 'field-removed' || finding.kind === 'field-renamed')
    return onLostField(sighting, given);
  if (beside.some(({ renamedTo }) => renamedTo === key)) return undefined;
  if (direction === 'request') return onRequest(sighting);
  return NOW_REQUIRED.test(finding.kind) ? onDemand(sighting, given) : onValues(sighting, given);
}

function requires({ atoms }: Pair, side: Side, key: string): boolean {
  return constraintsOf(atoms[side]).required.has(key);
}

function kindsOf({ atoms }: Pair) {
  return bySide((side) => possibleKinds(constraintsOf(atoms[side])));
}

function onLostField(sighting: Sighting, { words }: Circumstances): Verdict | undefined {
  const { direction, holder, key, finding, beside } = sighting;
  const added = beside.filter(({ kind }) => NEW_FIELD.test(kind)).map((each) => each.key!);
  const successor = finding.renamedTo ?? (added.length === 1 ? added[0] : undefined);
  const isUsed = [...holder.path, key].every((each) => each === '*' || words.has(each));
  const isNeeded =
    direction === 'request'
      ? (isUsed && requires(holder.pair, 'old', key)) ||
        DEMANDED.includes(`${siteOf(sighting)}.${key}`)
      : finding.renamedTo !== undefined && requires(holder.pair, 'new', finding.renamedTo);
  if (successor === undefined) {
    if (isNeeded)
      return { level: 'blocks', says: 'is gone, and the core reads it', decision: GIVEN };
    const says = 'is gone, so it is neither taken nor sent';
    if (!isUsed || added.length === 0) return { level: isUsed ? 'tells' : 'allows', says };
    return {
      level: 'tells',
      says: `${says}, unless it was renamed to one of ${valueList(added)}`,
      decision: '{ renamedTo: /* its new name */ }',
    };
  }
  // A price that the catalogue has under a name that the core does not read would be sold wrongly.
  const isRisky = isNeeded || (isUsed && finding.renamedTo && isInCatalogue(sighting));
  return {
    level: isRisky ? 'blocks' : isUsed ? 'asks' : 'tells',
    says: `is gone, perhaps renamed to ${successor}, which the core neither takes nor sends`,
    decision: `{ renamedTo: ${JSON.stringify(successor).replaceAll('"', "'")} }`,
  };
}

function onRequest({ finding: { kind, message }, pair }: Sighting): Verdict | undefined {
  if (kind === 'field-added') return { level: 'tells', says: 'is new to the core' };
  if (kind === 'required-field-added') {
    const says = 'is new and required, so the core refuses whatever holds it';
    return { level: 'asks', says, decision: "'honoured'" };
  }
  if (kind === 'made-optional') {
    const says = 'is optional, but the core refuses a request without it';
    return { level: 'tells', says, decision: GIVEN };
  }
  const kinds = kindsOf(pair);
  const isWider = kind === 'type-changed' && kinds.new.some((it) => !kinds.old.includes(it));
  const isNew = /^(enum-values-added|union-arm-added|(bound|pattern|format)-changed)$/.test(kind);
  return isWider || isNew ? { level: 'tells', says: message } : undefined;
}

function onDemand(sighting: Sighting, { isRepeated }: Circumstances): Verdict | undefined {
  if (isAlwaysWritten(siteOf(sighting), sighting.key)) return undefined;
  if (isInCatalogue(sighting))
    return { level: 'tells', says: 'is required, so your catalogue must have it', decision: GIVEN };
  if (isRepeated) return { level: 'allows' };
  const says = 'is required in replies, and the core does not always write it';
  return { level: 'blocks', says, decision: GIVEN };
}

function onValues(sighting: Sighting, { words, isRepeated }: Circumstances): Verdict | undefined {
  const { holder, key, finding, pair } = sighting;
  const kinds = kindsOf(pair);
  const values = bySide((side) => constraintsOf(pair.atoms[side]).values);
  const isLost = (value: Json) => !values.new?.includes(value);
  const isSpelt = (value: Json) => typeof value === 'string' && words.has(value);
  const lost = finding.kind === 'enum-values-removed' ? (values.old ?? []).filter(isLost) : [];
  const isOtherType =
    finding.kind === 'type-changed' && !kinds.old.some((it) => kinds.new.includes(it));
  if (!isOtherType && lost.length === 0) return undefined;
  if (isInCatalogue(sighting))
    return { level: 'tells', says: `${finding.message}, in your catalogue too`, decision: GIVEN };
  if (isRepeated || !words.has(key) || !(isOtherType || lost.some(isSpelt)))
    return { level: 'allows' };

  const change = isOtherType
    ? finding.message
    : `can no longer be ${valueList(lost.filter(isSpelt))}`;
  // As `isEssential` decides at run time what a reply can do without.
  const names = [...namedKeys(constraintsOf(holder.pair.atoms.new))];
  const isEssential = holder.path.length === 0 || names.some((it) => /_id$|^message$/.test(it));
  const mayBeRequired = declaringSchemas(holder.pair.whole.new).some((it) =>
    it.required?.includes(key),
  );
  return isEssential && mayBeRequired
    ? { level: 'blocks', says: `${change}, which the core may write`, decision: GIVEN }
    : { level: 'tells', says: `${change}, so replies leave that out`, decision: GIVEN };
}
