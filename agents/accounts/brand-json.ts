import type { Outbound } from 'adcp-codegen/runtime';
import { recordsOf } from '../../runtime/json.js';
import { BRAND_PATH, fetchBrand } from '../../runtime/signing/published.js';
import type { Account } from '../model/account.js';

type BrandJson = Awaited<ReturnType<typeof fetchBrand>>;

const LIMITS = { timeoutMs: 3000, maxBytes: 256 * 1024 };
const KEEP_MS = 300_000;
const MAX_KEPT = 100;

type Kept = Map<string, { until: number; document: Promise<BrandJson | undefined> }>;
const keptBy = new WeakMap<Outbound, Kept>();

/** `undefined` if there is none that can be read. Either answer is kept for five minutes. */
export function brandJsonOf(outbound: Outbound, domain: string): Promise<BrandJson | undefined> {
  const kept: Kept = keptBy.get(outbound) ?? new Map();
  keptBy.set(outbound, kept);
  const entry = kept.get(domain);
  if (entry && entry.until > Date.now()) return entry.document;
  if (kept.size >= MAX_KEPT) kept.clear();
  const get = (url: string) => outbound.fetch(url, LIMITS);
  const document = fetchBrand(get, `https://${domain}${BRAND_PATH}`).catch(() => undefined);
  kept.set(domain, { until: Date.now() + KEEP_MS, document });
  return document;
}

/** Whether the brand lets this operator act for it. It does not show that the buyer is that operator. */
export async function brandListing(
  { outbound }: { outbound: Outbound },
  { brand, operator }: Account,
): Promise<'listed' | 'not_listed' | 'unreadable' | 'same_domain'> {
  if (operator === brand.domain) return 'same_domain';
  const document = await brandJsonOf(outbound, brand.domain);
  if (!document) return 'unreadable';
  const covers = (brands: unknown[]) =>
    brand.brand_id === undefined || brands.includes('*') || brands.includes(brand.brand_id);
  const isListed = recordsOf(document.brand.authorized_operators).some(
    (each) => each.domain === operator && covers([each.brands].flat()),
  );
  return isListed ? 'listed' : 'not_listed';
}
