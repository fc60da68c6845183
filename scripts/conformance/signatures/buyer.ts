import assert from 'node:assert/strict';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { signingKey } from '../../../runtime/signing/keys.js';
import { buyRequest } from '../durability/seller.js';
import { sdkModule, serveOnLoopback, startSeller } from './support.js';

interface Sdk {
  SingleAgentClient: new (
    agent: object,
    config: object,
  ) => {
    createMediaBuy(request: object): Promise<{ error?: string; data?: { media_buy_id?: string } }>;
  };
}

/** The SDK's buyer, with no API key, and a signing key that only its brand.json leads to. */
export async function checkSigningBuyer(): Promise<string> {
  const { SingleAgentClient } = sdkModule<Sdk>('index.js');
  const jwk = { ...generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' }), kid: 'k1' };
  const { origin } = await serveOnLoopback((request, response) => {
    const document = {
      '/.well-known/brand.json': {
        agents: [{ url: `${origin}/agent`, jwks_uri: `${origin}/keys` }],
      },
      '/keys': { keys: [signingKey(jwk).publicJwk] },
    }[request.url!];
    response.writeHead(document ? 200 : 404).end(JSON.stringify(document));
  });
  const agent_url = `${origin}/agent`;
  const seller = await startSeller({
    env: {
      ADCP_REQUEST_SIGNING: 'required',
      ADCP_BUYER_KEYS: JSON.stringify({ acme: { agentUrl: agent_url } }),
      ADCP_API_KEYS: 'acme:acme-key',
    },
  });
  const private_key = { ...jwk, adcp_use: 'request-signing' };
  const request_signing = { kid: jwk.kid, alg: 'ed25519', private_key, agent_url };
  const buy = async (protocol: string, credentials: object, config: object = {}) => {
    const agent_uri = protocol === 'mcp' ? `${seller.url}/mcp` : seller.url;
    const agent = { id: randomUUID(), name: 'Seller', agent_uri, protocol, ...credentials };
    const client = new SingleAgentClient(agent, config);
    const { data, error } = await client.createMediaBuy(buyRequest(randomUUID()));
    assert.ok(data?.media_buy_id, error);
  };
  for (const protocol of ['mcp', 'a2a']) {
    await buy(protocol, { request_signing });
    await buy(protocol, { request_signing, auth_token: 'acme-key' }, { adcpVersion: '3.1' });
    await assert.rejects(buy(protocol, { auth_token: 'acme-key' }), /401|signature|auth/i);
  }
  await seller.close();
  return "the SDK's signing buyer buys over MCP and A2A, in both encodings, and not unsigned";
}
