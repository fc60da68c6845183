import { isRecord, type Outbound } from 'adcp-codegen/runtime/internal';
import type { Account } from '../model/account.js';

/** What the core reads of a brand's `/.well-known/brand.json`. */
export interface BrandJson {
  operators: { domain: unknown; brands: unknown[] }[];
  governanceAgents: { url: unknown; keysUrl: unknown }[];
}

const PATH = '/.well-known/brand.json';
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
  const document = load(outbound, domain).catch(() => undefined);
  kept.set(domain, { until: Date.now() + KEEP_MS, document });
  return document;
}

async function load(outbound: Outbound, domain: string): Promise<BrandJson> {
  const get = async (url: string) => {
    const reply = await outbound.fetch(url, LIMITS);
    const body: unknown = reply.ok && (await reply.json());
    if (!isRecord(body)) throw new Error(`${url} gave no JSON object.`);
    return body;
  };
  let brand = await get(`https://${domain}${PATH}`);
  // The spec allows one such pointer, and no chain of them.
  const { authoritative_location: location, house } = brand;
  const moved = typeof house === 'string' ? `https://${house}${PATH}` : location;
  if (typeof moved === 'string') brand = await get(moved);

  const recordsIn = (...lists: unknown[]) => lists.flat().filter(isRecord);
  const owners = recordsIn(brand, brand.house, brand.brands);
  return {
    operators: recordsIn(brand.authorized_operators).map((each) => ({
      domain: each.domain,
      brands: [each.brands].flat(),
    })),
    governanceAgents: owners
      .flatMap((owner) => recordsIn(owner.agents))
      .filter((agent) => agent.type === 'governance')
      .map((agent) => ({ url: agent.url, keysUrl: agent.jwks_uri })),
  };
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
  const isListed = document.operators.some(
    (each) => each.domain === operator && covers(each.brands),
  );
  return isListed ? 'listed' : 'not_listed';
}
