import type { AdcpContext } from 'adcp-codegen/runtime';
import type { Format, Product } from '../spec/index.js';
import { findFormat, formatIdsOf } from '../catalogue/formats.js';
import { lock } from '../db/lock.js';
import { withBothShapes } from '../catalogue/both-shapes.js';
import type { Params } from './params.js';

type Context = Pick<AdcpContext, 'db' | 'caller' | 'services' | 'transaction'>;

/**
 * The products and formats that one caller has seeded. Products that are seeded with no use of the
 * catalogue in between form a set, and discovery prefers the newest set. So each test finds its own
 * products, though all that were ever seeded can still be bought.
 */
export interface Fixtures {
  products: Product[];
  formats: Format[];
  newestSet: string[];
  isSetOpen: boolean;
  /** Every fixture as it was sent, to tell a repeated seed from a different one with the same id. */
  seeded: Record<string, Params | undefined>;
}

export async function changeFixtures(
  context: Context,
  change: (fixtures: Fixtures) => void | Promise<void>,
): Promise<void> {
  await context.transaction(async (db) => {
    await lock(db, `fixtures:${context.caller.id}`);
    const empty = { products: [], formats: [], newestSet: [], isSetOpen: false, seeded: {} };
    const fixtures = (await load(context)) ?? empty;
    await change(fixtures);
    const body = JSON.stringify(fixtures);
    await db
      .insertInto('sandbox_fixtures')
      .values({ caller_id: context.caller.id, body })
      .onConflict((conflict) => conflict.column('caller_id').doUpdateSet({ body }))
      .execute();
  });
}

/** What the caller's seeds add to the catalogue. Reading them closes the newest set. */
export async function readFixtures(context: Context) {
  const fixtures = await load(context);
  if (!fixtures) return undefined;
  if (fixtures.isSetOpen) {
    await changeFixtures(context, (latest) => void (latest.isSetOpen = false));
  }

  const known = [...context.services.catalogue.formats, ...fixtures.formats];
  const priced = fixtures.products
    .filter((product) => product.pricing_options.length > 0)
    .map((product) => withBothShapes(product, known));
  const newest = priced.filter((product) => fixtures.newestSet.includes(product.product_id));
  // A format that a seeded product only names is one that takes any assets.
  const { formats } = fixtures;
  for (const format_id of priced.flatMap(formatIdsOf)) {
    if (!findFormat([...context.services.catalogue.formats, ...formats], format_id)) {
      formats.push({ format_id, name: format_id.id });
    }
  }
  return {
    shelves: [newest, priced].filter((shelf) => shelf.length > 0),
    formats,
    fixtureOf: ({ product_id }: Product) =>
      fixtures.seeded[JSON.stringify(['product', product_id])] ?? {},
  };
}

async function load({ db, caller }: Context): Promise<Fixtures | undefined> {
  const row = await db
    .selectFrom('sandbox_fixtures')
    .select('body')
    .where('caller_id', '=', caller.id)
    .executeTakeFirst();
  return row && (JSON.parse(row.body) as Fixtures);
}
