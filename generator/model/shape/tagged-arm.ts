import type { Primitive } from '../analysis/json-types.js';
import type { TaggedArm } from '../analysis/tags.js';
import { memoize } from '../collections.js';
import type { ObjectShape } from './closing.js';
import { domainOf, isScalar } from './domain.js';

export const taggedArmOf = memoize(({ fields }: ObjectShape): TaggedArm<Primitive> => {
  return {
    required: new Set([...fields.keys()].filter((key) => fields.get(key)?.required)),
    valuesOf(key) {
      const field = fields.get(key);
      const domain = field && domainOf(field.term);
      const isListed = domain?.kinds.length === 0 && isScalar(domain);
      return isListed ? (domain.values as Primitive[]) : undefined;
    },
  };
});
