import { AdcpError, isRecord, type Outbound } from 'adcp-codegen/runtime/internal';
import { readRevocations, REVOCATIONS_PATH } from '../../runtime/signing/revocations.js';
import { brandJsonOf } from '../accounts/brand-json.js';
import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';

/** What a governance agent publishes so that its tokens can be checked. */
export interface Published {
  keys: Record<string, unknown>[];
  revokedKeys: string[];
  revokedTokens: string[];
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
  context: { outbound: Outbound; signal: AbortSignal },
): Issuer {
  const names = [url, url.replace(/(\/mcp)?\/?$/, '')];
  let loading: Promise<Published> | undefined;
  const load = async () => {
    const keysUrl = await listedKeysUrl(names, account, context.outbound);
    return fetchPublished(url, keysUrl, context).catch((cause: unknown) => {
      const message = "The governance agent's keys or revocations cannot be read.";
      throw new AdcpError('GOVERNANCE_UNAVAILABLE', message, { cause });
    });
  };
  return { names, published: () => (loading ??= load()) };
}

/** A brand or operator that lists governance agents must list this one. Most publish no list. */
async function listedKeysUrl(names: string[], account: Account, outbound: Outbound) {
  const domains = [account.brand.domain, ...(account.operatorVerified ? [account.operator] : [])];
  const documents = await Promise.all(domains.map((domain) => brandJsonOf(outbound, domain)));
  const listed = documents.flatMap((document) => document?.governanceAgents ?? []);
  const entry = listed.find(({ url }) => names.some((name) => name === url));
  if (!entry && listed.length > 0) {
    const message = "The brand's brand.json lists other governance agents than the account's.";
    refuse('PERMISSION_DENIED', message, 'governance_context', {
      reason: 'governance_issuer_not_authorized',
    });
  }
  return typeof entry?.keysUrl === 'string' ? entry.keysUrl : undefined;
}

async function fetchPublished(
  url: string,
  keysUrl = new URL('/.well-known/jwks.json', url).href,
  { outbound, signal }: { outbound: Outbound; signal: AbortSignal },
): Promise<Published> {
  const listUrl = new URL(REVOCATIONS_PATH, url);
  const [keysReply, listReply] = await Promise.all([
    outbound.fetch(keysUrl, { signal, maxBytes: MAX_KEYS_BYTES }),
    outbound.fetch(listUrl, { signal, maxBytes: MAX_LIST_BYTES }),
  ]);
  const document: unknown = keysReply.ok && (await keysReply.json());
  if (!isRecord(document) || !Array.isArray(document.keys)) {
    throw new Error(`${keysUrl} gave ${keysReply.status} and no keys.`);
  }
  const keys = document.keys.filter(isRecord);
  const list = listReply.ok ? readRevocations(await listReply.text(), listUrl, keys) : undefined;
  if (!list?.isAuthentic && listReply.status !== 404) {
    throw new Error(
      `The revocation list gave ${listReply.status} and no list that its issuer signed.`,
    );
  }
  if (list && list.nextUpdate + GRACE_MS < Date.now()) {
    throw new Error('The revocation list is long overdue.');
  }
  return {
    keys,
    revokedKeys: list?.keyIds ?? [],
    revokedTokens: list?.tokenIds ?? [],
  };
}
