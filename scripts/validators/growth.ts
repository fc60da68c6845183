import { loadModelFromFiles } from '../../generator/load/index.js';
import { importEmitted } from './emitted.js';
import { race } from './race.js';

interface Case {
  schema: unknown;
  /** The smaller of the two sizes that are timed. */
  size: number;
  make(size: number): unknown;
  valid: boolean;
}

const arm = (least: number) => ({
  type: 'object',
  properties: { next: { $ref: '#' } },
  minProperties: least,
});
const union = { oneOf: [{ type: 'null' }, arm(0), arm(2)] };
const chain = (depth: number, end: unknown): unknown =>
  depth === 0 ? end : { next: chain(depth - 1, end) };

const cases: Record<string, Case> = {
  '`uniqueItems`, 10,000 and 100,000 objects': {
    schema: { uniqueItems: true },
    size: 10_000,
    make: (length) => Array.from({ length }, (_, id) => ({ id, tags: [`tag-${id % 7}`] })),
    valid: true,
  },
  'nested `oneOf`, 25 and 250 deep': {
    schema: union,
    size: 25,
    make: (depth) => chain(depth, null),
    valid: true,
  },
  'the same, invalid, with issues': {
    schema: union,
    size: 25,
    make: (depth) => chain(depth, 1),
    valid: false,
  },
};

/** Times inputs that tempt a validator to be quadratic or exponential. Linear is a ratio near 10. */
export async function growthRows(): Promise<string[][]> {
  const rows: string[][] = [];
  for (const [label, each] of Object.entries(cases)) {
    const { documents } = loadModelFromFiles({ 'root.json': each.schema }).model;
    const validator = (await importEmitted(documents)).get('root.json');
    const jobs = [each.size, each.size * 10].map((size) => {
      const value = each.make(size);
      if (validator?.is(value) !== each.valid) throw new Error(`Wrong verdict: ${label}`);
      return () => validator.validate(value).length;
    });
    const [small = NaN, large = NaN] = race(jobs, 15);
    const shown = [small, large].map((time) => `${(time / 1000).toFixed(3)} ms`);
    rows.push([label, ...shown, `${(large / small).toFixed(1)}x`]);
  }
  return rows;
}
