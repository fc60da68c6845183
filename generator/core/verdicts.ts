import { namesEssential } from '../../runtime/adcp/protocol/essential.js';
import type { Json } from '../../runtime/json.js';
import type { Pair } from '../compare/pair.js';
import { possibleKinds } from '../compare/values.js';
import { valueList } from '../compare/describe.js';
import { bySide, type Side } from '../compare/sides.js';
import { vocabularyOf } from '../compare/vocabulary.js';
import { declaringSchemas } from '../model/analysis/declared.js';
import type { SchemaNode } from '../model/types.js';
import { atomsOf } from '../sample/atoms.js';
import { constantFields, constraintsOf, namedKeys } from '../sample/constraints.js';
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
export const LIMIT = /^((bound|pattern|format|rule|union)-changed|union-arm-removed)$/;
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
  if (direction === 'request') return onRequest(sighting, given);
  if (NOW_REQUIRED.test(finding.kind)) return onDemand(sighting, given);
  return LIMIT.test(finding.kind) ? onLimit(sighting, given) : onValues(sighting, given);
}

function requires({ atoms }: Pair, side: Side, key: string): boolean {
  return constraintsOf(atoms[side]).required.has(key);
}

function factsOf(node: SchemaNode | undefined) {
  return constraintsOf(atomsOf(node ? [node] : []));
}

function kindsOf({ atoms }: Pair) {
  return bySide((side) => possibleKinds(constraintsOf(atoms[side])));
}

function isOtherType({ finding, pair }: Sighting): boolean {
  const kinds = kindsOf(pair);
  return finding.kind === 'type-changed' && !kinds.old.some((it) => kinds.new.includes(it));
}

function isSpelt({ holder, key }: Sighting, { words }: Circumstances): boolean {
  return [...holder.path, key].every((each) => each === '*' || words.has(each));
}

/** Whether the core can do nothing with a request's object that lacks the field. */
function isNeededInRequest(sighting: Sighting, given: Circumstances): boolean {
  const { holder, key } = sighting;
  if (DEMANDED.includes(`${siteOf(sighting)}.${key}`)) return true;
  return isSpelt(sighting, given) && requires(holder.pair, 'old', key);
}

function isEssential({ path, pair }: Sighting['holder']): boolean {
  return path.length === 0 || namesEssential(namedKeys(constraintsOf(pair.atoms.new)));
}

function onLostField(sighting: Sighting, given: Circumstances): Verdict | undefined {
  const { direction, holder, finding, beside } = sighting;
  const added = beside.filter(({ kind }) => NEW_FIELD.test(kind)).map((each) => each.key!);
  const successor = finding.renamedTo ?? (added.length === 1 ? added[0] : undefined);
  const isUsed = isSpelt(sighting, given);
  const isNeeded =
    direction === 'request'
      ? isNeededInRequest(sighting, given)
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

function onRequest(sighting: Sighting, given: Circumstances): Verdict | undefined {
  const { finding, pair, mayLeaveTo } = sighting;
  const { kind, message } = finding;
  if (kind === 'field-added') return { level: 'tells', says: 'is new to the core' };
  if (kind === 'required-field-added') {
    const says = 'is new and required, so the core refuses whatever holds it';
    return { level: 'asks', says, decision: "'honoured'" };
  }
  if (kind === 'made-optional') {
    const says = 'is optional, but the core refuses a request without it';
    return { level: 'tells', says, decision: GIVEN };
  }
  const isUsed = isSpelt(sighting, given);
  if (kind === 'default-changed' && isUsed)
    return { level: 'asks', says: `${message}, which the core goes by`, decision: GIVEN };
  const kinds = kindsOf(pair);
  if (isOtherType(sighting) && isUsed && kinds.old.length > 0 && kinds.new.length > 0) {
    const level = isNeededInRequest(sighting, given) ? 'blocks' : 'asks';
    return { level, says: `${message}, which is all that the core reads`, decision: GIVEN };
  }
  const isWider = kind === 'type-changed' && kinds.new.some((it) => !kinds.old.includes(it));
  const isNew = /^(enum-values-added|union-arm-added|(bound|pattern|format)-changed)$/.test(kind);
  if (!isWider && !isNew) return undefined;
  // An open object takes the fields of a new arm, which are new to the core all the same.
  const hasFields = finding.given && vocabularyOf([finding.given]).fields.size > 0;
  return hasFields || mayLeaveTo('new') ? { level: 'tells', says: message } : { level: 'allows' };
}

function onDemand(sighting: Sighting, { isRepeated }: Circumstances): Verdict | undefined {
  if (isAlwaysWritten(siteOf(sighting), sighting.key)) return undefined;
  if (isInCatalogue(sighting))
    return { level: 'tells', says: 'is required, so your catalogue must have it', decision: GIVEN };
  if (isRepeated) return { level: 'allows' };
  const says = 'is required in replies, and the core does not always write it';
  return { level: 'blocks', says, decision: GIVEN };
}

/** No schema shows whether what the core writes keeps to a new bound or rule. */
function onLimit(sighting: Sighting, given: Circumstances): Verdict | undefined {
  const { holder, key, finding, mayLeaveTo } = sighting;
  const rule = finding.demands.new;
  if (!rule) return undefined;
  const isKnown = vocabularyOf(holder.pair.whole.old).mayUse(key);
  const losesNull = finding.given && factsOf(finding.given).kinds.join() === 'null';
  const mayMatter =
    !losesNull && (isKnown ? isSpelt(sighting, given) : isOwedUnder(rule, key, given));
  if (!mayMatter || !mayLeaveTo('old')) return { level: 'allows' };
  if (isInCatalogue(sighting)) return onCatalogue(sighting);
  if (given.isRepeated) return { level: 'allows' };
  return !isKnown && isEssential(holder)
    ? { level: 'blocks', says: `${finding.message}, and the core never writes it`, decision: GIVEN }
    : {
        level: 'tells',
        says: `${finding.message}, so what does not fit is not sent`,
        decision: GIVEN,
      };
}

/** Whether the rule requires the field in a case that the core's code may bring about. */
function isOwedUnder(rule: SchemaNode, key: string, { words }: Circumstances): boolean {
  const { conditional, dependentRequired = [] } = rule;
  if (!conditional)
    return [...dependentRequired].some(([cause, all]) => words.has(cause) && all.includes(key));
  const { condition, whenTrue, whenFalse } = conditional;
  const mayBe = (value: Json) => typeof value !== 'string' || words.has(value);
  const mayHold =
    [...factsOf(condition).required].every(mayBe) &&
    constantFields(factsOf(condition)).every(([, values]) => values.some(mayBe));
  return (mayHold && factsOf(whenTrue).required.has(key)) || factsOf(whenFalse).required.has(key);
}

function onCatalogue({ finding }: Sighting): Verdict {
  return { level: 'tells', says: `${finding.message}, in your catalogue too`, decision: GIVEN };
}

function onValues(sighting: Sighting, given: Circumstances): Verdict | undefined {
  const { holder, key, finding, pair, mayLeaveTo } = sighting;
  const { words, isRepeated } = given;
  const values = bySide((side) => constraintsOf(pair.atoms[side]).values);
  const isLost = (value: Json) => !values.new?.includes(value);
  const lost = finding.kind === 'enum-values-removed' ? (values.old ?? []).filter(isLost) : [];
  const isRetyped = isOtherType(sighting);
  if ((!isRetyped && lost.length === 0) || !mayLeaveTo('old')) return undefined;
  if (isInCatalogue(sighting)) {
    if (!isRetyped || !isSpelt(sighting, given)) return onCatalogue(sighting);
    // A price in a form that the core does not read would be sold wrongly.
    const says = `${finding.message}, which the core reads and your catalogue must keep`;
    return { level: 'blocks', says, decision: GIVEN };
  }
  const spelt = lost.filter((value) => typeof value === 'string' && words.has(value));
  if (!words.has(key) || (!isRetyped && (isRepeated || spelt.length === 0)))
    return { level: 'allows' };

  const change = isRetyped ? finding.message : `can no longer be ${valueList(spelt)}`;
  const mayBeRequired = declaringSchemas(holder.pair.whole.new).some((it) =>
    it.required?.includes(key),
  );
  return isEssential(holder) && mayBeRequired
    ? { level: 'blocks', says: `${change}, which the core may write`, decision: GIVEN }
    : { level: 'tells', says: `${change}, so replies leave that out`, decision: GIVEN };
}
