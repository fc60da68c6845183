import type { SchemaNode } from '../model/types.js';
import { derive } from '../sample/atoms.js';
import { fieldSchemas, namedKeys, type Constraints } from '../sample/constraints.js';
import { bySide, opposite, sides, type Side, type Sides } from './sides.js';
import { Vocabulary, vocabularyOf } from './vocabulary.js';
import type { Comparing, Finding } from './pair.js';
import { likelyRenames } from './renames.js';

export function compareFields(comparing: Comparing): void {
  const { constraints, descend, report } = comparing;
  const declared = bySide(
    (side) => new Vocabulary([...constraints[side].plain, ...constraints[side].rules]),
  );
  const named = bySide((side) => namedKeys(constraints[side]));
  const only: Sides<Map<string, SchemaNode>> = { old: new Map(), new: new Map() };
  const keys = sides.flatMap((side) => [...named[side], ...declared[side].fields.keys()]);

  for (const key of new Set(keys)) {
    const owner = sides.find(
      (side) => declared[side].fields.has(key) && !declared[opposite(side)].fields.has(key),
    );
    const declaration = owner && declared[owner].fields.get(key)?.[0];
    const isMoved =
      named.old.has(key) !== named.new.has(key) &&
      sides.every((side) => declared[side].fields.has(key));
    if (owner && declaration) {
      // Next to a free-form object, the fields of a union's arms are told as that one union.
      const other = opposite(owner);
      if (named[owner].has(key) || !declared[other].isBag) only[owner].set(key, declaration);
      else if (named[other].has(key)) report(movedField(comparing, key, other));
    } else if (isMoved) report(movedField(comparing, key, named.new.has(key) ? 'new' : 'old'));
    else if (named.old.has(key) || named.new.has(key)) {
      descend(
        { to: 'field', key },
        bySide((side) => fieldSchemas(constraints[side], key)),
      );
    }
  }

  reportLoneFields(comparing, only);
  for (const side of sides) {
    for (const key of constraints[side].required) {
      if (constraints[opposite(side)].required.has(key) || only[side].has(key)) continue;
      report(requirement(constraints[side], key, side));
    }
  }
}

function reportLoneFields(comparing: Comparing, only: Sides<Map<string, SchemaNode>>): void {
  const { constraints, report } = comparing;
  const renames = likelyRenames(only, comparing);
  for (const [key, declaration] of only.old) {
    const renamedTo = renames.get(key);
    report({
      ...loneField(comparing, key, declaration, 'old'),
      kind: renamedTo === undefined ? 'field-removed' : 'field-renamed',
      message: `is removed${renamedTo === undefined ? '' : `, likely renamed to ${renamedTo}`}`,
      renamedTo,
    });
  }
  for (const [key, declaration] of only.new) {
    const wasClosed = fieldSchemas(constraints.old, key).some((schema) => schema.never);
    const isRequired = constraints.new.required.has(key) && !constraints.old.required.has(key);
    report({
      ...loneField(comparing, key, declaration, 'new'),
      kind: isRequired ? 'required-field-added' : 'field-added',
      message: `is new${isRequired ? ' and required' : ''}${wasClosed ? ', in an object that was closed' : ''}`,
    });
  }
}

type Demands = Pick<Finding, 'key' | 'origins' | 'demands'>;

function onField(origin: SchemaNode, key: string, allOf: SchemaNode[]): SchemaNode {
  return derive(origin, { properties: new Map([[key, derive(origin, { allOf })]]) });
}

/** A field that only `owner` declares, at least for this arm. */
function loneField(comparing: Comparing, key: string, origin: SchemaNode, owner: Side): Demands {
  const { constraints, pair } = comparing;
  const other = opposite(owner);
  const elsewhere = vocabularyOf(pair.whole[other]);
  const demands: Finding['demands'] = {};

  const rest = fieldSchemas(constraints[other], key);
  if (rest.length > 0) demands[other] = onField(origin, key, rest);
  const isRequired = constraints[owner].required.has(key);
  if (elsewhere.mayUse(key)) {
    const own = onField(origin, key, fieldSchemas(constraints[owner], key));
    demands[owner] = isRequired ? { ...own, required: [key] } : own;
  } else if (isRequired) demands[owner] = derive(origin, { required: [key] });
  return { key, origins: [origin], demands };
}

/** A field that `owner` declares outright, and the other side only in some arms or branches. */
function movedField({ constraints }: Comparing, key: string, owner: Side): Finding {
  const schemas = bySide((side) => fieldSchemas(constraints[side], key));
  const origins = schemas[owner].slice(0, 1);
  return {
    kind: 'rule-changed',
    key,
    message: `is now defined for ${owner === 'new' ? 'every case' : 'some cases only'}`,
    origins,
    demands: bySide((side) => origins[0] && onField(origins[0], key, schemas[side])),
  };
}

function requirement(constraints: Constraints, key: string, side: Side): Finding {
  const origins = constraints.plain.filter((atom) => atom.required?.includes(key)).slice(0, 1);
  return {
    kind: side === 'new' ? 'made-required' : 'made-optional',
    key,
    message: side === 'new' ? 'is now required' : 'is now optional',
    origins,
    demands: { [side]: origins[0] && derive(origins[0], { required: [key] }) },
  };
}
