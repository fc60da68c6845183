import { AgentKeys, type Fetch, type KeySource } from './agent-keys.js';
import { nonceMemory, type NonceStore } from './nonces.js';
import { type HttpMessage, webhookProfile } from './profile.js';
import { verifyHead } from './verify.js';

export type WebhookVerifierOptions = KeySource & {
  /** For brand.json, the keys and the revocation list. Default: the global `fetch`. */
  fetch?: Fetch;
  /** Default: one in this process's memory. */
  nonces?: NonceStore;
};

export interface ReceivedWebhook extends HttpMessage {
  /** The bytes as they arrived, not parsed and serialised again. */
  body: string | Uint8Array;
}

/** Makes the check for one seller's webhooks. It gives the parsed body, or throws a `SignatureError`. */
export function createWebhookVerifier(options: WebhookVerifierOptions) {
  const { fetch = globalThis.fetch, nonces = nonceMemory() } = options;
  const keys = new AgentKeys('agentUrl' in options ? options.agentUrl : '', options, fetch);
  const verifier = { profile: webhookProfile, nonces, findKeys: (id: string) => keys.find(id) };
  return async (webhook: ReceivedWebhook): Promise<unknown> => {
    const body = Buffer.from(webhook.body);
    await (await verifyHead(webhook, verifier)).verifyBody(body);
    return JSON.parse(body.toString());
  };
}
