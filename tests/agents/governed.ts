// A buyer whose account has a governance agent, and who signs each request as its release wants.
import assert from 'node:assert/strict';
// oxlint-disable-next-line folders/one-direction -- The path is from where the suite is copied to.
import { bindingsOf, Governor, LIST } from '../../../../scripts/conformance/identity/governor.js';
import { spec } from '../generated/spec.js';
import { closeLater } from './outside.js';
import { auction, brand, buyerOf, inDays, keyed } from './support.js';

export { bindingsOf, LIST };
export const isFrom32 = !spec.version.startsWith('3.1.');

export async function startGovernor() {
  const governor = await new Governor('http://localhost/mcp').start();
  closeLater(governor.close);
  return governor;
}

export async function governedBuyer(server, governor, buyer = buyerOf(server)) {
  const { account } = buyer;
  const { accounts } = await buyer.client.syncGovernance(
    keyed({ accounts: [{ account, governance_agents: governor.agents }] }),
  );
  assert.equal(accounts[0].status, 'synced');

  const adcp_version = (await buyer.client.getAdcpCapabilities({})).adcp_version;

  /** `amount` is the ceiling. The rest change the token. */
  async function signed(tool, fields, { amount = 1e6, claims = {}, header = {}, key } = {}) {
    const request = keyed({ adcp_version, account, ...fields });
    const bindings = isFrom32 && bindingsOf(tool, request, { amount, currency: 'USD' });
    const governance_context = await governor.sign({ ...bindings, ...claims }, header, key);
    return { ...request, governance_context };
  }
  async function send(tool, input, agentUrl?) {
    const outcome = await server.call({ tool, input, caller: { id: buyer.id, agentUrl } });
    if (outcome.ok) return JSON.parse(outcome.json);
    throw Object.assign(new Error(), outcome.structured.value.adcp_error);
  }
  const order = { brand, start_time: 'asap', end_time: inDays(10), packages: [auction] };
  const orderOf = (fields?, token?) =>
    signed('create_media_buy', { ...order, plan_id: 'plan', ...fields }, token);
  return {
    ...buyer,
    signed,
    send,
    orderOf,
    call: async (tool, fields, token?) => send(tool, await signed(tool, fields, token)),
    place: async (fields?, token?) => send('create_media_buy', await orderOf(fields, token)),
  };
}
