import { AdcpError, type Outbound } from 'adcp-codegen/runtime';
import { type Document, fetchKeys, keysUrlOf } from '../../runtime/signing/published.js';
import { fetchRevocations, type Revocations } from '../../runtime/signing/revocations.js';
import { brandJsonOf } from '../accounts/brand-json.js';
import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';

/** What a governance agent publishes so that its tokens can be checked. */
export interface Published {
  keys: Document[];
  revocations: Revocations | undefined;
}

/** The agent that the buyer registered. A token's own word on who signed it is never followed. */
export interface Issuer {
  /** What its tokens may have as `iss`. */
  names: string[];
  published(): Promise<Published>;
}

const MAX_KEYS_BYTES = 64 * 1024;
const MAX_LIST_BYTES = 1024 * 1024;
/** Four times the longest that the spec lets a list go without an update. */
const GRACE_MS = 4 * 30 * 60_000;

/** Make one for each commitment: it fetches once, so a revocation counts from the next. */
export function issuerOf(
  url: string,
  account: Account,
  { outbound, signal }: { outbound: Outbound; signal: AbortSignal },
): Issuer {
  const names = [url, url.replace(/(\/mcp)?\/?$/, '')];
  let loading: Promise<Published> | undefined;
  const upTo = (maxBytes: number) => (at: string) => outbound.fetch(at, { signal, maxBytes });
  const load = async () => {
    const entry = await listedEntry(names, account, outbound);
    try {
      const keySet = fetchKeys(upTo(MAX_KEYS_BYTES), keysUrlOf(entry ?? { url }));
      const list = fetchRevocations(upTo(MAX_LIST_BYTES), url, [keySet]);
      const [keys, revocations] = await Promise.all([keySet, list]);
      if (revocations && revocations.nextUpdate + GRACE_MS < Date.now()) {
        throw new Error('The revocation list is long overdue.');
      }
      return { keys, revocations };
    } catch (cause) {
      const message = "The governance agent's keys or revocations cannot be read.";
      throw new AdcpError('GOVERNANCE_UNAVAILABLE', message, { cause });
    }
  };
  return { names, published: () => (loading ??= load()) };
}

/** The spec makes every agent publish a list, and lets a seller do without it only for a brief intent. */
export async function requireRevocations(issuer: Issuer): Promise<void> {
  if ((await issuer.published()).revocations) return;
  refuse('GOVERNANCE_UNAVAILABLE', 'The governance agent publishes no revocation list.');
}

/** A brand or operator that lists governance agents must list this one. Most publish no list. */
async function listedEntry(names: string[], account: Account, outbound: Outbound) {
  const domains = [account.brand.domain, ...(account.operatorVerified ? [account.operator] : [])];
  const documents = await Promise.all(domains.map((domain) => brandJsonOf(outbound, domain)));
  const listed = documents
    .flatMap((document) => document?.agents ?? [])
    .filter(({ type }) => type === 'governance');
  const entry = listed.find(({ url }) => names.some((name) => name === url));
  if (!entry && listed.length > 0) {
    const message = "The brand's brand.json lists other governance agents than the account's.";
    refuse('PERMISSION_DENIED', message, 'governance_context', {
      reason: 'governance_issuer_not_authorized',
    });
  }
  return entry;
}
