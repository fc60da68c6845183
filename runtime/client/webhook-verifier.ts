import { memberOf } from '../json.js';
import { urlRefusal } from '../outbound/address-filter.js';
import { FilteredOutbound } from '../outbound/outbound.js';
import { AgentKeys, type KeySource } from '../signing/agent-keys.js';
import { nonceMemory, type NonceStore } from '../signing/nonces.js';
import { type HttpMessage, SignatureError, webhookProfile } from '../signing/profile.js';
import { verifyHead } from '../signing/verify.js';
import { overHttp } from './http.js';

type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export type WebhookVerifierOptions = KeySource & {
  /** For the seller's documents. Default: one that reaches no private address. */
  fetch?: Fetch;
  /** Default: one in this process's memory. */
  nonces?: NonceStore;
};

export interface ReceivedWebhook extends HttpMessage {
  /** The bytes as they arrived, not parsed and serialised again. */
  body: string | Uint8Array;
}

const TIMEOUT_MS = 10_000;
const MAX_DOCUMENT_BYTES = 256 * 1024;
const passingFaults = /_(jwks_unavailable|revocation_stale)$/;

/**
 * Makes the check for one seller's webhooks. It gives the parsed body, or throws a `SignatureError`.
 * Any other error means that the keys could not be fetched: answer 5xx, so that it is sent again.
 */
export function createWebhookVerifier(options: WebhookVerifierOptions) {
  const { nonces = nonceMemory() } = options;
  const agentUrl = 'agentUrl' in options ? options.agentUrl : '';
  const fetch = filtered(agentUrl, options.fetch);
  const get = (url: string) =>
    fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
  const keys = new AgentKeys(agentUrl, options, get, () => declaredBrandUrl(agentUrl, fetch));
  const verifier = { profile: webhookProfile, nonces, findKeys: (id: string) => keys.find(id) };
  return async (webhook: ReceivedWebhook): Promise<unknown> => {
    const body = Buffer.from(webhook.body);
    try {
      await (await verifyHead(webhook, verifier)).verifyBody(body);
    } catch (cause) {
      if (!(cause instanceof SignatureError && passingFaults.test(cause.code))) throw cause;
      throw new Error(`The keys of ${agentUrl} cannot be fetched just now.`, { cause });
    }
    return JSON.parse(body.toString());
  };
}

/** The seller names these addresses. It may name loopback only if that is where you found it. */
function filtered(agentUrl: string, own: Fetch | undefined): Fetch {
  const reachesIt = (loopback: boolean) => !urlRefusal(agentUrl, { public: true, loopback });
  const isLocal = reachesIt(true) && !reachesIt(false);
  const outbound = new FilteredOutbound({ public: !isLocal, loopback: isLocal });
  return async (url, init) => {
    const refusal = outbound.refusal(url);
    if (refusal) throw new Error(`${url} ${refusal}.`);
    if (own) return own(url, init);
    // A publisher's file lists all its properties, so it keeps the usual, larger limit.
    const maxBytes = url.endsWith('adagents.json') ? undefined : MAX_DOCUMENT_BYTES;
    return outbound.fetch(url, { ...init, maxBytes });
  };
}

/** A seller that does not tell, or not without a key, keeps brand.json at its own origin. */
async function declaredBrandUrl(url: string, fetch: Fetch): Promise<string | undefined> {
  const agent = overHttp({ url, timeoutMs: TIMEOUT_MS, fetch: (to, init) => fetch(to.href, init) });
  const reply = await agent.call({ name: 'get_adcp_capabilities' }, {}, undefined).catch(() => {});
  await agent.close?.();
  const named = ['identity', 'brand_json_url'].reduce(memberOf, reply);
  return typeof named === 'string' ? named : undefined;
}
