import { type Page, paginateQuery } from 'adcp-codegen/runtime';
import { sql } from 'kysely';
import { limits } from '../base/limits.js';

/** The size of a row's body, which both databases know without reading it. */
export const bodyBytes = sql<number>`octet_length(body)`.as('bytes');

/** The first rows that fit the budget together, and always at least one. */
export function withinBudget<Row extends { bytes: number }>(rows: Row[]): Row[] {
  let left = limits.maxBytesRead;
  const over = rows.findIndex((row, index) => (left -= row.bytes) < 0 && index > 0);
  return over < 0 ? rows : rows.slice(0, over);
}

/** A page of rows without their bodies, which ends where the bodies would pass the budget. */
export function pageOfHeads<Row extends { bytes: number }>(
  request: { max_results?: number; cursor?: string } | undefined,
  source: {
    list?: string;
    load(after: string | undefined, limit: number): Promise<Row[]>;
    key(row: Row): string;
  },
): Promise<Page<Row>> {
  return paginateQuery(request, { ...source, bytes: (row) => row.bytes, batchSize: Infinity });
}
