import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import * as mcp from '@modelcontextprotocol/client';
import { type Bought, order, toolCall } from '../../load/buyer.js';
import { SellerProcess } from '../../load/seller.js';
import { check } from '../check.js';
import { browse, Issuer, person, robot, scope } from './issuer.js';

/** What a chat host keeps for its user. `callback` is where the browser was last sent back to. */
function chatHost() {
  const kept = new Map<string, unknown>();
  const redirectUrl = 'http://127.0.0.1:1/callback';
  const read = (name: string) => () => kept.get(name) as never;
  const save = (name: string) => (value: unknown) => void kept.set(name, value);
  const provider: mcp.OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    clientInformation: read('client'),
    saveClientInformation: save('client'),
    tokens: read('tokens'),
    saveTokens: save('tokens'),
    codeVerifier: read('verifier'),
    saveCodeVerifier: save('verifier'),
    discoveryState: read('discovery'),
    saveDiscoveryState: save('discovery'),
    redirectToAuthorization: async (url) => save('callback')(await browse(url)),
  };
  return { provider, callback: read('callback') as () => URL };
}

async function statusWith(url: string, token: string): Promise<number> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const body = toolCall('list_accounts', {});
  return (await fetch(`${url}/mcp`, { method: 'POST', headers, body })).status;
}

export async function checkOAuth(project: string): Promise<void> {
  const issuer = await new Issuer().start();
  const env = { ADCP_API_KEYS: '', ADCP_OAUTH_ISSUER: issuer.url, ADCP_OAUTH_SCOPES: scope };
  const seller = await new SellerProcess(project, env).start();
  const resource = `${seller.url}/mcp`;

  await check('the official MCP client signs in, waits to be linked, and buys', async () => {
    const { provider: authProvider, callback } = chatHost();
    const transport = new mcp.StreamableHTTPClientTransport(new URL(resource), { authProvider });
    const client = new mcp.Client({ name: 'chat host', version: '1' });
    await client.connect(transport);
    const call = async (name: string, input: Record<string, unknown>) =>
      (await client.callTool({ name, arguments: input })).structuredContent as Bought & {
        products?: unknown[];
        adcp_error?: { code: string };
      };
    await assert.rejects(call('create_media_buy', order()), mcp.UnauthorizedError);
    await transport.finishAuth(callback().searchParams);
    assert.ok(issuer.paths.includes('/reg'));
    assert.ok(issuer.paths.some((path) => path.includes('code_challenge_method=S256')));

    assert.ok((await call('get_products', { buying_mode: 'wholesale' })).products?.length);
    assert.equal((await call('create_media_buy', order())).adcp_error?.code, 'PERMISSION_DENIED');
    assert.match(await seller.operator('buyers'), new RegExp(`Waits to be linked: ${person}`));
    await seller.operator('buyer', 'link', 'acme', person);
    assert.ok((await call('create_media_buy', order())).media_buy_id);
    await client.close();
  });

  await check('the generated client buys by client credentials, over MCP and A2A', async () => {
    await seller.operator('buyer', 'link', 'globex', robot.clientId);
    const { createClient } = (await import(
      pathToFileURL(join(project, 'generated/client.ts')).href
    )) as { createClient: (options: object) => { createMediaBuy(order: object): Promise<Bought> } };
    const clientCredentials = { issuer: issuer.url, ...robot, scope };
    for (const url of [resource, `${seller.url}/a2a`]) {
      const client = createClient({ url, clientCredentials });
      assert.ok((await client.createMediaBuy(order())).media_buy_id);
    }
  });

  await check('expired, misaddressed, foreign and unsigned tokens are refused', async () => {
    const good = await issuer.tokenFor(resource);
    const none = Buffer.from('{"alg":"none"}').toString('base64url');
    const stranger = await new Issuer().start();
    const tokens = [
      good,
      await issuer.tokenFor(resource, { exp: Math.floor(Date.now() / 1000) - 10 }),
      await issuer.tokenFor('https://other.example/mcp'),
      await stranger.tokenFor(resource),
      await stranger.tokenFor(resource, { iss: issuer.url }),
      `${none}.${good.split('.')[1]}.`,
    ];
    const statuses = await Promise.all(tokens.map((token) => statusWith(seller.url, token)));
    assert.deepEqual(statuses, [200, 401, 401, 401, 401, 401]);
  });

  await check('an issuer that is down is no pass, and its new key is picked up', async () => {
    const old = await issuer.tokenFor(resource);
    await issuer.rotateKey();
    const token = await issuer.tokenFor(resource);
    // The seller asks for the keys at most once a second.
    await sleep(1100);
    issuer.isDown = true;
    assert.equal(await statusWith(seller.url, token), 503);
    issuer.isDown = false;
    assert.equal(await statusWith(seller.url, token), 200);
    assert.equal(await statusWith(seller.url, old), 401);
  });
  await seller.kill();
}

export async function checkRevocation(project: string, DATABASE_URL: string): Promise<void> {
  await check('a revoked key stops working on two replicas within 5 s', async () => {
    const start = () => new SellerProcess(project, { DATABASE_URL, ADCP_RATE_LIMIT: '0' }).start();
    const [busy, idle] = [await start(), await start()];
    const key = (await busy.operator('buyer', 'add', 'acme')).trim().split(/\s/).at(-1)!;
    assert.deepEqual(
      [await statusWith(busy.url, key), await statusWith(idle.url, key)],
      [200, 200],
    );

    await busy.operator('buyer', 'revoke', 'acme');
    const deadline = sleep(5000).then(() => true);
    while ((await statusWith(busy.url, key)) === 200) {
      assert.ok(!(await Promise.race([deadline, sleep(50)])), 'The key still works.');
    }
    await deadline;
    assert.deepEqual(
      [await statusWith(busy.url, key), await statusWith(idle.url, key)],
      [401, 401],
    );
    await Promise.all([busy.kill(), idle.kill()]);
  });
}
