import type { Database } from 'adcp-codegen/runtime';
import { limits } from '../base/limits.js';
import type { MediaBuy } from '../model/buy.js';
import type { Creative } from '../model/creative.js';
import { creativeSizes, loadCreatives } from './store.js';

export interface OrderLibrary {
  creatives: Map<string, Creative>;
  /** Assigned, but left out so that the order stays within its size. */
  leftOut: Set<string>;
  bytes: number;
}

/** The creatives that a buy's packages name. */
export async function libraryOf(db: Database, buy: MediaBuy): Promise<OrderLibrary> {
  const uses = new Map<string, number>();
  for (const line of buy.lines) {
    for (const { creative_id } of line.package.creative_assignments ?? []) {
      uses.set(creative_id, (uses.get(creative_id) ?? 0) + 1);
    }
  }
  const sizes = await creativeSizes(db, buy.scope, [...uses.keys()]);
  const leftOut = new Set<string>();
  let left = limits.maxOrderCreativeBytes;
  for (const [id, count] of uses) {
    const bytes = count * (sizes.get(id) ?? 0);
    if (bytes > left) leftOut.add(id);
    else left -= bytes;
  }
  const kept = [...sizes.keys()].filter((id) => !leftOut.has(id));
  return {
    creatives: await loadCreatives(db, buy.scope, kept),
    leftOut,
    bytes: limits.maxOrderCreativeBytes - left,
  };
}
