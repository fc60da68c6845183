import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { account, type Bought, keyed, order, succeed } from '../../load/buyer.js';
import { keyOf, SellerProcess } from '../../load/seller.js';
import { officialSdkFolder } from '../../peers.js';
import { check } from '../check.js';
import { credentials, Governor } from './governor.js';

type Json = Record<string, unknown>;
type Result = { success: boolean; error?: string; data: Bought };

interface Sdk {
  SingleAgentClient: new (
    agent: Json,
    config: Json,
  ) => Record<'createMediaBuy' | 'updateMediaBuy', (request: Json) => Promise<Result>>;
  GovernanceMiddleware: new (config: Json) => {
    checkProposed(tool: string, request: Json): Promise<{ result: { governanceContext: string } }>;
  };
}

const sdk = createRequire(join(officialSdkFolder(), 'package.json'))('@adcp/sdk') as Sdk;
const agentAt = (agent_uri: string, auth_token: string) => ({
  id: agent_uri,
  name: 'Agent',
  protocol: 'mcp',
  agent_uri,
  auth_token,
});

export async function checkGovernance(project: string, release: '3.1' | '3.2'): Promise<void> {
  await check(`the official buyer, governed, buys, raises and resumes on ${release}`, async () => {
    const { NODE_EXTRA_CA_CERTS } = process.env;
    const seller = await new SellerProcess(project, { NODE_EXTRA_CA_CERTS }).start();
    const governor = await new Governor(`${seller.url}/mcp`).start();
    const accounts = [{ account, governance_agents: governor.agents }];
    await succeed(seller.url, 'a', 'sync_governance', { idempotency_key: randomUUID(), accounts });

    let amount = 0;
    const campaign = {
      agent: agentAt(governor.url, credentials),
      planId: 'plan',
      callerUrl: 'https://buyer.example',
      resolveIntentDetails: () => ({ proposedCommitment: { amount, currency: 'USD' } }),
    };
    // On 3.1 the SDK's client sends no token on, so the buyer calls its middleware and attaches it.
    const middleware = release === '3.1' && new sdk.GovernanceMiddleware({ campaign });
    const config = middleware ? { adcpVersion: '3.1' } : { governance: { campaign } };
    const client = new sdk.SingleAgentClient(agentAt(`${seller.url}/mcp`, keyOf('a')), config);
    const send = async (method: keyof typeof client, rise: number, request: Json) => {
      amount = rise;
      if (middleware && request['paused'] !== true) {
        const tool = method === 'createMediaBuy' ? 'create_media_buy' : 'update_media_buy';
        const { result } = await middleware.checkProposed(tool, request);
        request['governance_context'] = result.governanceContext;
      }
      return client[method](request);
    };
    const made = async (...call: Parameters<typeof send>) => {
      const { success, error, data } = await send(...call);
      assert.ok(success, error);
      return data;
    };

    const { media_buy_id, packages } = await made(
      'createMediaBuy',
      1000,
      order({ plan_id: 'plan' }),
    );
    const budgeted = (budget: number) =>
      keyed({ media_buy_id, packages: [{ package_id: packages[0]!.package_id, budget }] });
    await made('updateMediaBuy', 1000, budgeted(2000));
    await made('updateMediaBuy', 0, keyed({ media_buy_id, paused: true }));
    await made('updateMediaBuy', 0, keyed({ media_buy_id, paused: false }));
    assert.match(
      (await send('updateMediaBuy', 7000, budgeted(9000))).error ?? '',
      /^GOVERNANCE_DENIED/,
    );
    assert.deepEqual(
      governor.checks.map(({ phase = 'intent' }) => phase),
      ['purchase', 'modification', 'modification', 'modification'].flatMap((phase) => [
        'intent',
        phase,
      ]),
    );
    await seller.kill();
  });
}
