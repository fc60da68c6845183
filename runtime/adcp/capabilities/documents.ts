import type { Json } from '../../json.js';
import type { SigningKeys } from '../../webhooks/keys.js';

export const BRAND_PATH = '/.well-known/brand.json';
const KEYS_PATH = '/.well-known/jwks.json';

/** A buyer matches the URL that it calls byte for byte, so each way in has an entry. */
const ENDPOINTS = { mcp: '/mcp', a2a: '/a2a', agent: '' };
const AGENT_TYPES = new Set(['signals', 'governance', 'creative', 'brand']);

/** The documents by which a buyer finds the key that signs webhooks. */
export async function publicDocument(
  path: string,
  publicUrl: string,
  [protocol = '']: readonly string[],
  keys: () => Promise<SigningKeys>,
): Promise<Json | undefined> {
  if (path === KEYS_PATH) return { keys: (await keys()).map((key) => key.publicJwk) };
  if (path !== BRAND_PATH) return undefined;
  return {
    agents: Object.entries(ENDPOINTS).map(([id, endpoint]) => ({
      type: AGENT_TYPES.has(protocol) ? protocol : 'sales',
      id,
      url: publicUrl + endpoint,
      jwks_uri: publicUrl + KEYS_PATH,
    })),
  };
}
