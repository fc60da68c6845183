import type { Json } from '../../json.js';
import { BRAND_PATH, KEYS_PATH } from '../../signing/published.js';
import { revocationList, REVOCATIONS_PATH } from '../../signing/revocations.js';
import type { OwnKeys } from '../../webhooks/keys.js';

const AGENT_TYPES = new Set(['signals', 'governance', 'creative', 'brand']);

/** The documents by which a buyer finds the key that signs webhooks. */
export async function publicDocument(
  path: string,
  publicUrl: string,
  [protocol = '']: readonly string[],
  keys: OwnKeys,
): Promise<Json | undefined> {
  if (path === BRAND_PATH)
    return brandJson(publicUrl, AGENT_TYPES.has(protocol) ? protocol : 'sales');
  if (path === KEYS_PATH) return { keys: (await keys.published()).map((key) => key.publicJwk) };
  if (path !== REVOCATIONS_PATH) return undefined;
  return revocationList(new URL(publicUrl).origin, keys.revokedIds, (await keys.current())[0]);
}

/**
 * Some verifiers look for the URL that they call, so each way in needs an entry. Others look for
 * the house's one agent of a type, so the further entries stand one level down.
 */
function brandJson(publicUrl: string, type: string): Json {
  const { hostname } = new URL(publicUrl);
  const agent = (id: string, path: string) => ({
    type,
    id,
    url: publicUrl + path,
    jwks_uri: publicUrl + KEYS_PATH,
  });
  // Some buyers' URL parsers add a slash to a bare origin.
  const others = [agent('a2a', '/a2a'), agent('agent', ''), agent('root', '/')];
  return {
    house: { domain: hostname, name: hostname, agents: [agent('mcp', '/mcp')] },
    brands: [{ id: 'a2a', names: [{ en: hostname }], agents: others }],
  };
}
