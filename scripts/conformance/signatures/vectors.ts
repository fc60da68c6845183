import assert from 'node:assert/strict';
import type { JsonWebKey } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { RequestSignatures } from '../../../runtime/adcp/signatures/check.js';
import { canonicalTarget } from '../../../runtime/signing/components.js';
import { nonceMemory } from '../../../runtime/signing/nonces.js';
import { requestProfile, SignatureError } from '../../../runtime/signing/profile.js';
import { webhookProfile } from '../../../runtime/signing/profile.js';
import { type KnownKey, verifyHead } from '../../../runtime/signing/verify.js';
import { complianceFolder, readJson, vectorKeys } from './support.js';

interface Vector {
  signing_profile_version?: string;
  reference_now: number;
  request: { method: string; url: string; headers: Record<string, string>; body: string };
  verifier_capability: {
    covers_content_digest: 'required' | 'either' | 'forbidden';
    required_for: string[];
    protocol_methods_required_for?: string[];
  };
  jwks_ref?: string[];
  jwks_override?: Record<string, JsonWebKey | JsonWebKey[]>;
  test_harness_state?: {
    replay_cache_entries?: { keyid: string; nonce: string }[];
    replay_cache_per_keyid_cap_hit?: object;
    per_keyid_cap_filled_for?: string;
    revocation_list?: { revoked_kids: string[] };
    revoked_kids?: string[];
    revocation_list_stale_seconds?: number;
  };
  expected_outcome: { error_code?: string };
}

interface UrlCase {
  input_url: string;
  expected_target_uri?: string;
  expected_authority?: string;
}

const RELEASES = ['3.0.25', '3.1.18', '3.2.0-beta.5'];
const SIGNER = 'signer';

/** The keys, nonces and revocations that a vector asks its verifier to start with. */
async function setUp(vector: Vector, published: JsonWebKey[]) {
  const { jwks_override, jwks_ref = [], test_harness_state: state = {} } = vector;
  const keys = jwks_override
    ? Object.values(jwks_override).flat()
    : published.filter(({ kid }) => jwks_ref.includes(String(kid)));
  const isFull = state.replay_cache_per_keyid_cap_hit ?? state.per_keyid_cap_filled_for;
  const nonces = nonceMemory(isFull ? 0 : undefined);
  for (const { keyid, nonce } of state.replay_cache_entries ?? []) {
    await nonces.add(JSON.stringify([SIGNER, keyid]), nonce, 360_000);
  }
  const revokedKeys = state.revocation_list?.revoked_kids ?? state.revoked_kids ?? [];
  return { keys, nonces, revokedKeys, now: () => vector.reference_now * 1000 };
}

async function verifyRequest(vector: Vector, published: JsonWebKey[]): Promise<void> {
  const { keys, revokedKeys, ...parts } = await setUp(vector, published);
  const { request, verifier_capability: capability, signing_profile_version = '3.1' } = vector;
  const policy = {
    mode: 'required',
    profile: {
      ...requestProfile(signing_profile_version),
      contentDigest: capability.covers_content_digest,
    },
    buyers: { [SIGNER]: { keys, revokedKeys } },
    requiredFor: [...capability.required_for, ...(capability.protocol_methods_required_for ?? [])],
    warnFor: [],
    supportedFor: [],
    allowsBearer: true,
    maxNoncesPerKey: 0,
  };
  const fetch = () => assert.fail('The keys were given.');
  const check = new RequestSignatures({ ...parts, policy, fetch, log: pino({ enabled: false }) });
  const caller = request.headers['Authorization'] ? { id: SIGNER } : undefined;
  // Most vectors name the tool in the URL, where MCP has it in the message.
  const body = JSON.parse(request.body || '{}') as object;
  const params = { name: request.url.split('/').at(-1), arguments: body };
  const message = 'jsonrpc' in body ? body : { method: 'tools/call', params };
  await (await check.begin(request, caller)).finish(() => Buffer.from(request.body), message);
}

async function verifyWebhook(vector: Vector, published: JsonWebKey[]): Promise<void> {
  const { keys, revokedKeys, ...parts } = await setUp(vector, published);
  const usual = vector.test_harness_state?.revocation_list_stale_seconds ? 'stale' : 'good';
  const findKeys = async (id: string): Promise<KnownKey[]> =>
    keys
      .filter(({ kid }) => kid === id)
      .map((jwk) => ({
        signer: SIGNER,
        jwk,
        standing: revokedKeys.includes(id) ? 'revoked' : usual,
      }));
  const head = await verifyHead(vector.request, { ...parts, findKeys, profile: webhookProfile });
  await head.verifyBody(Buffer.from(vector.request.body));
}

async function runFolder(folder: string, verify: typeof verifyRequest): Promise<number> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /(positive|negative).+\.json$/.test(path),
  );
  for (const path of paths) {
    const vector = readJson<Vector>(folder, path);
    const code = await verify(vector, vectorKeys(folder)).catch((error: unknown) => {
      if (error instanceof SignatureError) return error.code;
      throw error;
    });
    const expected = vector.expected_outcome.error_code;
    assert.equal(code, expected, `${join(folder, path)}: ${String(code)}, not ${expected}`);
  }
  return paths.length;
}

function runUrls(folder: string): number {
  const path = join(folder, 'canonicalization.json');
  const { cases = [] } = existsSync(path) ? readJson<{ cases: UrlCase[] }>(path) : {};
  for (const { input_url, expected_target_uri: uri, expected_authority: authority } of cases) {
    assert.deepEqual(canonicalTarget(input_url), uri && { uri, authority }, input_url);
  }
  return cases.length;
}

export async function checkVectors(): Promise<string> {
  let [requests, webhooks, urls] = [0, 0, 0];
  for (const release of RELEASES) {
    const folder = (name: string) => join(complianceFolder, release, 'test-vectors', name);
    requests += await runFolder(folder('request-signing'), verifyRequest);
    // 3.1 reversed one of 3.0's rules for webhook keys, and our verifier follows 3.1.
    if (!release.startsWith('3.0'))
      webhooks += await runFolder(folder('webhook-signing'), verifyWebhook);
    urls += runUrls(folder('request-signing'));
  }
  assert.ok(requests > 0 && webhooks > 0 && urls > 0);
  return `${requests} request, ${webhooks} webhook and ${urls} URL vectors of ${RELEASES.join(', ')}`;
}
