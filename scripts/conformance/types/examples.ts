import { domainOf } from '../../../generator/model/shape/domain.js';
import { objectKey, type ObjectShape, shapeOf } from '../../../generator/model/shape/index.js';
import { variantsOf } from '../../../generator/model/shape/objects.js';
import { type Term, termOf } from '../../../generator/model/shape/terms.js';
import { isForbidden } from '../../../generator/model/shape/variant.js';
import type { Pattern, SchemaNode, ToolModel } from '../../../generator/model/types.js';
import { derive } from '../../../generator/sample/atoms.js';
import { withField, withItem } from '../../../generator/sample/goals.js';
import { smallestValue } from '../../../generator/sample/index.js';
import type { Json } from '../../../runtime/json.js';

/** A tool, or a webhook, with the schema of what it sends. */
export type Sender = Pick<ToolModel, 'name' | 'response'>;

/** A valid reply that has an object of this type at `path`. */
export interface Example {
  tool: Sender;
  object: ObjectShape;
  path: (string | number)[];
  reply: Json;
}

interface Place extends Pick<Example, 'tool' | 'path'> {
  term: Term;
  /** The schema of the replies whose value at this place satisfies `goal`. */
  leadingTo: (goal: SchemaNode) => SchemaNode;
}

/**
 * An example for each object type that the replies can hold, each arm of a union counted apart.
 * `unreached` are the places of those for which no valid reply was found.
 */
export function examplesOf(tools: Sender[]): { examples: Example[]; unreached: Place[] } {
  const found = new Map<string, Example>();
  const missed = new Map<string, Place>();
  const places = tools.map((tool): Place => {
    const { root } = tool.response;
    const leadingTo = (goal: SchemaNode) => derive(root, { allOf: [root, goal] });
    return { tool, path: [], term: termOf(root), leadingTo };
  });
  const entered = new Set<Term>();
  for (const place of places) {
    if (entered.has(place.term)) continue;
    const { objects, lists } = shapeOf(place.term);
    let isWhole = true;
    for (const object of objects.filter((each) => !found.has(objectKey(each)))) {
      const arm = goalOf(object, place.tool.response.root);
      const reply = smallestValue(place.leadingTo(arm));
      if (reply === undefined) {
        missed.set(objectKey(object), place);
        isWhole = false;
        continue;
      }
      found.set(objectKey(object), { ...place, object, reply });
      places.push(...placesIn(object, arm, place));
    }
    if (isWhole && lists.length === 0) entered.add(place.term);
    for (const { prefix, items } of lists) {
      for (const [index, term] of [...prefix, items].entries()) {
        if (place.path.slice(-3).filter(Number.isInteger).length === 3) continue;
        const leadingTo = (goal: SchemaNode) => place.leadingTo(withItem(index, goal));
        places.push({ ...place, path: [...place.path, index], term, leadingTo });
      }
    }
  }
  const unreached = [...missed].filter(([key]) => !found.has(key)).map(([, place]) => place);
  return { examples: [...found.values()], unreached };
}

/** What makes a value this arm of its union. */
function goalOf({ fields }: ObjectShape, origin: SchemaNode): SchemaNode {
  const properties = new Map<string, SchemaNode>();
  for (const [key, field] of fields) {
    const { kinds, values } = domainOf(field.term);
    if (isForbidden(field)) properties.set(key, derive(origin, { never: true }));
    else if (kinds.length === 0) properties.set(key, derive(origin, { enum: values }));
    else if (values.length === 0) {
      // Without its own schemas, the value could be valid only as some other, looser arm.
      const allOf = field.required && kinds.includes('object') ? field.sources : undefined;
      properties.set(key, derive(origin, { types: kinds, allOf }));
    }
  }
  const required = [...fields].filter(([, field]) => field.required).map(([key]) => key);
  return derive(origin, { types: ['object'], properties, required });
}

function placesIn(object: ObjectShape, arm: SchemaNode, outer: Place): Place[] {
  const extras = variantsOf(outer.term).flatMap((variant) => variant.extras);
  const allOf = extras.flatMap(({ node }) => node.propertyNames ?? []);
  const keyFor = (pattern?: Pattern) => {
    const key = smallestValue(derive(arm, { types: ['string'], minLength: 1, pattern, allOf }));
    return typeof key === 'string' ? key : 'example';
  };
  const held: [string, Term][] = [...object.fields]
    .filter(([, field]) => !isForbidden(field))
    .map(([key, { term }]) => [key, term]);
  for (const { pattern, term } of object.patterns) held.push([keyFor(pattern), term]);
  if (object.others) held.push([keyFor(), object.others]);
  return held.map(([key, term]) => ({
    tool: outer.tool,
    path: [...outer.path, key],
    term,
    leadingTo: (goal) => outer.leadingTo(derive(arm, { allOf: [arm, withField(key, goal)] })),
  }));
}
