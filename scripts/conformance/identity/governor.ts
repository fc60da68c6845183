// A governance agent on loopback that signs real tokens, as AdCP 3.1 or 3.2 has them.
import { hash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import canonicalize from 'canonicalize';
import { CompactSign, decodeJwt, exportJWK, generateKeyPair } from 'jose';
import { createToolServer } from '../../../runtime/internal.js';
import { plainTool } from '../mcp/plain-tool.js';

type Json = Record<string, unknown>;

export interface Check {
  caller: string;
  plan_id?: string;
  tool?: string;
  payload?: Json & { packages?: { budget: number }[] };
  target_agent?: string;
  proposed_commitment?: Json;
  governance_context?: string;
  phase?: string;
  planned_delivery?: { total_budget: number; media_buy_id?: string };
  execution_commitment?: Json;
}

export const credentials = 'g'.repeat(32);
export const LIST = '/.well-known/governance-revocations.json';
const BINDINGS = ['authorized_commitment', 'authorized_task', 'authorized_payload_hash'];
const pair = await generateKeyPair('EdDSA');
const usage = { use: 'sig', key_ops: ['verify'], adcp_use: 'governance-signing' };
const publicKey = { ...(await exportJWK(pair.publicKey)), kid: 'one', ...usage };

export class Governor {
  url = '';
  /** The largest budget that it allows. */
  most = 6000;
  readonly checks: Check[] = [];
  /** By path: a status, or a JSON body. */
  readonly documents: Record<string, number | Json> = {
    '/.well-known/jwks.json': { keys: [publicKey] },
  };
  /** Changes or replaces an answer to the seller. */
  amend = (reply: Json): Json | Promise<Json> => reply;
  close = () => {};
  readonly #seller: string;

  /** `seller` is the audience, where a check does not name one. */
  constructor(seller: string) {
    this.#seller = seller;
  }

  /** Serves with the certificate that this process trusts. */
  async start(): Promise<this> {
    const handlers = {
      check: plainTool('check_governance', { type: 'object' }).implement((check) =>
        this.#answer(check as Check),
      ),
      outcome: plainTool('report_plan_outcome', { type: 'object' }).implement(() => ({
        outcome_id: randomUUID(),
        outcome_state: 'accepted',
      })),
    };
    const env = { ADCP_API_KEYS: `anyone:${credentials}`, LOG_LEVEL: 'silent' };
    const agent = createToolServer({ tools: [], handlers }, { env });
    const path = process.env['NODE_EXTRA_CA_CERTS']!;
    const tls = { cert: readFileSync(path), key: readFileSync(join(dirname(path), 'key.pem')) };
    const server = createServer(tls, (request, response) =>
      agent.middleware(request, response, () => {
        const document = this.documents[request.url!] ?? 404;
        response
          .writeHead(typeof document === 'number' ? document : 200)
          .end(JSON.stringify(document));
      }),
    ).listen(0, '127.0.0.1');
    // The SDK can hold this process for seconds, and would then write to a socket as it is closed.
    server.keepAliveTimeout = 0;
    await once(server, 'listening');
    this.url = `https://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
    this.documents[LIST] = await this.list();
    this.close = () => server.close().closeAllConnections();
    return this;
  }

  /** What `sync_governance` takes. */
  get agents() {
    return [{ url: this.url, authentication: { schemes: ['Bearer'], credentials } }];
  }

  /** A token of 3.1's kind for the plan "plan", unless the claims say otherwise. */
  sign(claims: Json = {}, header: Json = {}, key = pair.privateKey): Promise<string> {
    const iat = Math.floor(Date.now() / 1000);
    const payload = {
      iss: this.url,
      sub: 'plan',
      aud: this.#seller,
      iat,
      exp: iat + 900,
      jti: randomUUID(),
      phase: 'intent',
      caller: 'https://buyer.example',
      check_id: 'c',
      plan_hash: 'h',
      ...claims,
    };
    const bound = BINDINGS.filter((name) => claims[name] !== undefined);
    const markers = Object.fromEntries(bound.map((name) => [name, true]));
    const critical = bound.length > 0 && { crit: bound, ...markers };
    const known = Object.fromEntries([...BINDINGS, 'novel'].map((name) => [name, true]));
    return new CompactSign(Buffer.from(JSON.stringify(payload)))
      .setProtectedHeader({ alg: 'EdDSA', kid: 'one', typ: 'adcp-gov+jws', ...critical, ...header })
      .sign(key, { crit: known });
  }

  /** Its revocation list, which is empty unless the claims say otherwise. */
  async list(claims: Json = {}, key = pair.privateKey): Promise<Json> {
    const next_update = new Date(Date.now() + 1_800_000).toISOString();
    const empty = { issuer: this.url, next_update, revoked_kids: [], revoked_jtis: [] };
    const jws = await this.sign({ ...empty, ...claims }, { typ: 'adcp-gov-revocation+jws' }, key);
    const [header, payload, signature] = jws.split('.');
    return { payload, signatures: [{ protected: header, signature }] };
  }

  async #answer(check: Check): Promise<Json> {
    this.checks.push(check);
    const { tool, payload, planned_delivery: delivery, plan_id } = check;
    const isModern = Boolean(check.target_agent ?? check.execution_commitment);
    const reply = {
      status: 'completed',
      check_id: randomUUID(),
      explanation: 'By the plan.',
      ...(isModern ? { check_type: tool ? 'intent' : 'execution' } : { plan_id }),
    };
    if (delivery && delivery.total_budget > this.most) {
      const findings = [{ category_id: 'budget', severity: 'critical', explanation: 'Too much.' }];
      return { ...reply, verdict: 'denied', findings };
    }
    const claims = delivery
      ? executionClaims(check)
      : isModern && {
          ...bindingsOf(tool!, payload!, check.proposed_commitment ?? budgetOf(check)),
          aud: check.target_agent,
        };
    const governance_context = await this.sign({ caller: check.caller, ...claims });
    const expires_at = new Date(Date.now() + 900_000).toISOString();
    const approval = { ...reply, verdict: 'approved', expires_at, governance_context };
    return delivery ? this.amend(approval) : approval;
  }
}

/** What a token of 3.2's kind has in addition. */
export function bindingsOf(tool: string, request: Json, commitment: Json): Json {
  const { governance_context: _token, context: _echoed, ...payload } = request;
  return {
    sub: randomUUID(),
    authorized_task: tool,
    authorized_payload_hash: hash('sha256', canonicalize(payload)!, 'base64url'),
    authorized_commitment: commitment,
  };
}

function budgetOf({ payload }: Check): Json {
  const amount = payload!.packages!.reduce((sum, { budget }) => sum + budget, 0);
  return { amount, currency: 'USD' };
}

function executionClaims({ governance_context, caller, phase, ...check }: Check): Json {
  const { sub, aud } = decodeJwt(governance_context!);
  if (caller !== aud) throw new Error('The caller is not the audience of its token.');
  const { media_buy_id } = check.planned_delivery!;
  return { sub, aud, phase, media_buy_id, authorized_commitment: check.execution_commitment };
}
