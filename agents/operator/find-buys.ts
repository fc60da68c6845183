import { readBuy } from '../buys/store.js';
import { searchWords } from '../db/buy-words.js';
import { storableId } from '../db/tables.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';

/** A word's buys are counted no further than this. */
const COMMON = 1000;

export interface Search {
  /** A buy's id, or whole words of its name, brand, buyer and PO number. Empty for all buys. */
  text: string;
  limit: number;
  /** The `next` of the page before. */
  before?: string;
}

/** Every buyer's buys, newest first. */
export async function findBuys(
  seller: Seller,
  search: Search,
): Promise<{ buys: MediaBuy[]; next?: string }> {
  const rows = seller.db
    .selectFrom('media_buys')
    .select(['caller_id as callerId', 'id as mediaBuyId', 'position']);
  const byId = await rows.where('id', '=', storableId(search.text.trim())).execute();
  const positions = byId.length > 0 ? [] : await positionsOf(seller, search);
  const page = positions.slice(0, search.limit);
  const found =
    page.length > 0
      ? await rows.where('position', 'in', page).orderBy('position', 'desc').execute()
      : byId;
  const buys = await Promise.all(found.map((row) => readBuy(seller, row)));
  return { buys, next: positions.length > page.length ? page.at(-1) : undefined };
}

async function positionsOf({ db }: Seller, { text, limit, before }: Search): Promise<string[]> {
  // The buys of the rarest word are the ones that are gone through.
  const words = searchWords(text);
  const uses = new Map<string, number>();
  for (const word of words.length > 1 ? words : []) {
    const some = db.selectFrom('buy_words').select('word').where('word', '=', word).limit(COMMON);
    const counting = db.selectFrom(some.as('some')).select(db.fn.countAll().as('count'));
    uses.set(word, Number((await counting.executeTakeFirstOrThrow()).count));
  }
  const [first, ...others] = words.sort((a, b) => uses.get(a)! - uses.get(b)!);
  if (first === undefined && text.trim()) return [];
  let withWords = db.selectFrom('buy_words as found').where('word', '=', first ?? '');
  for (const word of others) {
    withWords = withWords.where((where) =>
      where.exists(
        where
          .selectFrom('buy_words')
          .select('word')
          .where('word', '=', word)
          .whereRef('position', '=', 'found.position'),
      ),
    );
  }
  const source = first === undefined ? db.selectFrom('media_buys') : withWords;
  const rows = await (source as typeof withWords)
    .select('position')
    .$if(before !== undefined, (query) => query.where('position', '<', before!))
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute();
  return rows.map((row) => row.position);
}
