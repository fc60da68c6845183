import { equal } from '../../runtime/validation/equality.js';
import { kindOf, type Kind } from '../model/analysis/json-types.js';
import type { JsonType, SchemaNode } from '../model/types.js';
import { derive, type Keywords } from '../sample/atoms.js';
import { greatest, least, memberOf, type Bound, type Constraints } from '../sample/constraints.js';
import { valueList } from './describe.js';
import { bySide, type Sides } from './sides.js';
import { originsOf, type Comparing, type SchemaKind } from './pair.js';

function reportKeywords(
  { constraints, report }: Comparing,
  kind: SchemaKind,
  message: string,
  has: (atom: SchemaNode) => unknown,
  asked: Partial<Sides<Keywords | undefined>>,
): void {
  const origins = originsOf(constraints, has);
  const [origin] = origins;
  if (!origin) return;
  const demands = bySide((side) => asked[side] && derive(origin, asked[side]));
  report({ kind, message, origins, demands });
}

export function compareAnnotations(comparing: Comparing): void {
  const { constraints } = comparing;
  const isDeprecated = (atom: SchemaNode) => atom.deprecated;
  if (constraints.new.plain.some(isDeprecated) && !constraints.old.plain.some(isDeprecated)) {
    reportKeywords(comparing, 'deprecated', 'is deprecated', isDeprecated, {});
  }
  const hasDefault = (atom: SchemaNode) => atom.default;
  const values = bySide((side) => constraints[side].plain.find(hasDefault)?.default?.value);
  if (values.old !== undefined && values.new !== undefined && !equal(values.old, values.new)) {
    const message = `has the default ${valueList([values.new])}, was ${valueList([values.old])}`;
    reportKeywords(comparing, 'default-changed', message, hasDefault, {});
  }
}

export function possibleKinds({ kinds, values }: Constraints): Kind[] {
  return values ? kinds.filter((kind) => values.some((value) => kindOf(value) === kind)) : kinds;
}

export function typesOf(kinds: Kind[]): JsonType[] {
  if (!kinds.includes('fraction')) return kinds.filter((kind) => kind !== 'fraction');
  return [...typesOf(kinds.filter((kind) => kind !== 'fraction' && kind !== 'integer')), 'number'];
}

/** Returns the kinds of value that both sides allow. */
export function compareTypes(comparing: Comparing): Kind[] {
  const { constraints } = comparing;
  const kinds = bySide((side) => possibleKinds(constraints[side]));
  const shared = kinds.old.filter((kind) => kinds.new.includes(kind));
  const types = bySide((side) => typesOf(kinds[side]));
  const names = bySide((side) => (types[side].length === 6 ? 'any' : types[side].join(' or ')));
  // Between two lists of values, the values that come and go say it better.
  const isListed = constraints.old.values && constraints.new.values && shared.length > 0;
  if (isListed || (names.old === names.new && shared.length > 0)) return shared;
  if (names.old === '' && names.new === '') return shared;

  let message = `has the type ${names.new}, was ${names.old}`;
  if (names.new === '') message = 'is no longer allowed';
  if (names.old === '') message = 'is now allowed';
  const asked = bySide((side): Keywords => {
    const { values } = constraints[side];
    if (names[side] === '') return { never: true };
    return { types: types[side], enum: shared.length === 0 ? values : undefined };
  });
  reportKeywords(comparing, 'type-changed', message, (atom) => atom.never ?? atom.types, asked);
  return shared;
}

export function compareValues(comparing: Comparing): void {
  compareEnums(comparing);
  for (const keyword of lowerBounds) compareBound(comparing, keyword, true);
  for (const keyword of upperBounds) compareBound(comparing, keyword, false);
  for (const check of checks) compareChecks(comparing, check);
}

function compareEnums(comparing: Comparing): void {
  const { old: before, new: after } = bySide((side) => comparing.constraints[side].values);
  const has = (atom: SchemaNode) => atom.enum ?? atom.const;
  const removed = (message: string) =>
    reportKeywords(comparing, 'enum-values-removed', message, has, { new: { enum: after } });
  const added = (message: string) =>
    reportKeywords(comparing, 'enum-values-added', message, has, { old: { enum: before } });

  if (before && after) {
    const isIn = { old: memberOf(before), new: memberOf(after) };
    const lost = before.filter((value) => !isIn.new(value));
    const gained = after.filter((value) => !isIn.old(value));
    if (lost.length > 0) removed(`can no longer be ${valueList(lost)}`);
    if (gained.length > 0) added(`can now be ${valueList(gained)}`);
  } else if (after) removed(`is now limited to ${valueList(after)}`);
  else if (before) added(`is no longer limited to ${valueList(before)}`);
}

const lowerBounds: Bound[] = [
  'minimum',
  'exclusiveMinimum',
  'minLength',
  'minItems',
  'minProperties',
];
const upperBounds: Bound[] = [
  'maximum',
  'exclusiveMaximum',
  'maxLength',
  'maxItems',
  'maxProperties',
];

function compareBound(comparing: Comparing, keyword: Bound, isLower: boolean): void {
  const bounds = bySide((side) => {
    const constraints = comparing.constraints[side];
    const bound = isLower ? greatest(constraints, keyword, -Infinity) : least(constraints, keyword);
    return Number.isFinite(bound) ? bound : undefined;
  });
  if (bounds.old === bounds.new) return;
  const texts = bySide((side) => (bounds[side] === undefined ? '' : `${keyword} ${bounds[side]}`));
  const asked = bySide((side) => (texts[side] ? { [keyword]: bounds[side] } : undefined));
  const has = (atom: SchemaNode) => atom[keyword] !== undefined;
  reportKeywords(comparing, 'bound-changed', swap(texts), has, asked);
}

/** A keyword of which several apply at once, where no one of them stands for the rest. */
interface Check {
  kind: SchemaKind;
  text: (atom: SchemaNode) => string | false | 0 | undefined;
  keywords: (atom: SchemaNode) => Keywords;
}

const checks: Check[] = [
  {
    kind: 'pattern-changed',
    text: ({ pattern }) => pattern && `the pattern /${pattern.source}/`,
    keywords: ({ pattern }) => ({ pattern }),
  },
  {
    kind: 'format-changed',
    text: ({ format, assertsFormat }) => assertsFormat && `the format ${format}`,
    keywords: ({ format, assertsFormat }) => ({ format, assertsFormat }),
  },
  {
    kind: 'bound-changed',
    text: ({ multipleOf }) => multipleOf && `multipleOf ${multipleOf}`,
    keywords: ({ multipleOf }) => ({ multipleOf }),
  },
  {
    kind: 'bound-changed',
    text: ({ uniqueItems }) => uniqueItems && 'uniqueItems',
    keywords: ({ uniqueItems }) => ({ uniqueItems }),
  },
];

function compareChecks(comparing: Comparing, { kind, text, keywords }: Check): void {
  const all = bySide((side) => comparing.constraints[side].plain.filter(text));
  const lacking = (others: SchemaNode[]) => (atom: SchemaNode) =>
    !others.some((other) => text(other) === text(atom));
  const own = { old: all.old.filter(lacking(all.new)), new: all.new.filter(lacking(all.old)) };
  if (own.old.length + own.new.length === 0) return;
  const texts = bySide((side) => [...new Set(own[side].map(text))].join(' and '));
  const asked = bySide((side) =>
    texts[side] ? { allOf: own[side].map((atom) => derive(atom, keywords(atom))) } : undefined,
  );
  reportKeywords(comparing, kind, swap(texts), text, asked);
}

function swap(texts: Sides<string>): string {
  if (texts.old && texts.new) return `has ${texts.new}, had ${texts.old}`;
  return texts.new ? `now has ${texts.new}` : `no longer has ${texts.old}`;
}
