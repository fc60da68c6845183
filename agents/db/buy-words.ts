import type { Database, Tables } from 'adcp-codegen/runtime';
import type { MediaBuy } from '../model/buy.js';
import { prepared } from './prepared.js';

const MAX_WORDS = 20;
const MAX_WORD_LENGTH = 100;

const insertWords = prepared((db, rows: Tables['buy_words'][]) =>
  db
    .insertInto('buy_words')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing()),
);

/** The same for a buy and for a search, so that case and accents do not matter. */
export function searchWords(text: string): string[] {
  const plain = text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();
  // Dots and dashes stay inside a word, as in a domain or a PO number.
  const words = plain.match(/[\p{L}\p{N}]+(?:[-._/][\p{L}\p{N}]+)*/gu) ?? [];
  const short = words.map((word) => Array.from(word).slice(0, MAX_WORD_LENGTH).join(''));
  return [...new Set(short)].slice(0, MAX_WORDS);
}

/** Lets the staff find a buy by its buyer, brand, PO number and name, and by its earlier names. */
export async function indexBuys(db: Database, buys: MediaBuy[]): Promise<void> {
  const rows = buys.flatMap(({ id, createdAt, callerId, brand: { domain }, poNumber, name }) => {
    const text = [callerId, domain, ...domain.split('.').slice(0, -1), poNumber, name].join(' ');
    return searchWords(text).map((word) => ({ word, position: createdAt + id }));
  });
  if (rows.length > 0) await insertWords(db, rows);
}
