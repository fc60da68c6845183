import type { AdcpSpec, Handler, ToolDefinition } from '../../definition.js';
import { ToolError } from '../../dispatch/error.js';
import { pruneUndeclared } from '../../fields/index.js';
import { isRecord, recordOf } from '../../json.js';
import { RETRY_WINDOW_SECONDS } from '../../webhooks/delivery.js';
import { BRAND_PATH } from '../../signing/published.js';
import { webhookProfile } from '../../signing/profile.js';
import type { Reply } from '../protocol/envelope.js';
import type { Route } from '../protocol/route.js';
import type { IdempotencySettings } from '../idempotency/replies.js';
import { signingCapability, type SigningPolicy } from '../signatures/policy.js';
import { protocolOf } from '../tasks/store.js';
import type { AdcpContext } from '../api/types.js';
import type { Release, ServedReleases } from '../protocol/versions.js';

export const CAPABILITIES = 'get_adcp_capabilities';

/** What is true of this server, whatever the seller declares. */
export interface ServerFacts {
  /** The newest of `releases`. */
  release: Release;
  releases: ServedReleases;
  idempotency: IdempotencySettings;
  protocols: string[];
  /** The tools whose handlers are no stubs. */
  implemented?: string[];
  /** In snake case. */
  specialisms: string[];
  /** The test controller's, when it is served. */
  scenarios: string[] | undefined;
  signing: SigningPolicy | undefined;
}

/** Tools that only an agent of that protocol has. A seller's `sync_creatives` says nothing. */
const ENTRY_TOOLS: Record<string, string[]> = {
  media_buy: ['get_products', 'create_media_buy'],
  signals: ['get_signals'],
  governance: [
    'check_governance',
    'create_property_list',
    'create_collection_list',
    'list_content_standards',
  ],
  sponsored_intelligence: ['si_initiate_session'],
  creative: ['build_creative'],
  brand: ['get_brand_identity'],
};

export const snakeCase = (id: string) => id.replaceAll('-', '_');

export function supportedProtocols(
  spec: AdcpSpec,
  specialisms: readonly string[],
  served: readonly ToolDefinition[],
): string[] {
  const known = Object.keys(ENTRY_TOOLS);
  const claimed = specialisms.map((id) => snakeCase(spec.specialisms[id]!.protocol));
  const certain = known.filter(
    (protocol) =>
      claimed.includes(protocol) ||
      served.some(({ name }) => ENTRY_TOOLS[protocol]!.includes(name)),
  );
  if (certain.length > 0) return certain;
  return known.filter((protocol) =>
    served.some((tool) => snakeCase(protocolOf(tool)) === protocol),
  );
}

function derivedFields(tool: ToolDefinition, facts: ServerFacts, publicUrl: string): Reply {
  const { release, idempotency, specialisms, scenarios, signing } = facts;
  const origin = /^https:\/\/[^/]+/.exec(publicUrl)?.[0];
  const fields = {
    adcp: {
      major_versions: [release.major],
      supported_versions: facts.releases.names,
      idempotency: {
        supported: true,
        replay_ttl_seconds: idempotency.replayTtlSeconds,
        in_flight_max_seconds: Math.ceil(idempotency.leaseMs / 1000),
      },
    },
    supported_protocols: facts.protocols,
    webhook_signing: {
      supported: true,
      profile: webhookProfile.tag,
      algorithms: ['ed25519'],
      legacy_hmac_fallback: true,
      delivery_retry_horizon_seconds: RETRY_WINDOW_SECONDS,
    },
    ...(specialisms.length > 0 && {
      specialisms: specialisms.map((id) => id.replaceAll('_', '-')),
    }),
    ...(signing && { request_signing: signingCapability(signing) }),
    ...(scenarios && { compliance_testing: { scenarios } }),
    ...(origin && {
      identity: {
        brand_json_url: publicUrl + BRAND_PATH,
        key_origins: { webhook_signing: origin, ...(signing && { request_signing: origin }) },
      },
    }),
  };
  // Each release declares a different part of these.
  return pruneUndeclared(tool.response.fields, fields).value as Reply;
}

/** The seller's fields under the derived ones. Only its own `identity` takes precedence. */
export function capabilitiesOf(
  tool: ToolDefinition,
  facts: ServerFacts,
  declared: object,
  publicUrl: string,
): Reply {
  const { adcp, identity, ...derived } = derivedFields(tool, facts, publicUrl);
  const reply: Reply = { ...declared };
  for (const name of ['specialisms', 'compliance_testing', 'request_signing']) delete reply[name];
  reply['adcp'] = { ...(reply['adcp'] as object), ...(adcp as object) };
  if (isRecord(identity)) {
    const own = recordOf(reply['identity']);
    const origins = { ...(identity['key_origins'] as object), ...(own['key_origins'] as object) };
    reply['identity'] = { ...identity, ...own, key_origins: origins };
  }
  if (isRecord(reply['media_buy'])) reply['media_buy'] = withServedTools(reply['media_buy'], facts);
  return { ...reply, ...derived };
}

/** Buyers choose their way to buy by this list, so it must not name a stub. */
function withServedTools(mediaBuy: Reply, { implemented }: ServerFacts): Reply {
  const { lifecycle_tools: listed, ...rest } = mediaBuy;
  if (!Array.isArray(listed) || !implemented) return mediaBuy;
  const served = listed.filter((tool: string) => implemented.includes(tool));
  return served.length > 0 ? { ...rest, lifecycle_tools: served } : rest;
}

export function capabilitiesRoute(
  definition: ToolDefinition,
  facts: ServerFacts,
  declared: object,
  own: Handler | undefined,
): Route {
  async function run(request: { protocols?: string[] }, context: AdcpContext): Promise<Reply> {
    if (facts.protocols.length === 0) {
      const message = 'This agent has not implemented any tool yet.';
      throw new ToolError('CONFIGURATION_ERROR', message, { recovery: 'terminal' });
    }
    const fromHandler = own && !own.isStub && (await own.run(request as never, context as never));
    const fields = isRecord(fromHandler) ? { ...declared, ...fromHandler } : declared;
    const reply = capabilitiesOf(definition, facts, fields, context.publicUrl);
    for (const protocol of Object.keys(ENTRY_TOOLS)) {
      if (request.protocols && !request.protocols.includes(protocol)) delete reply[protocol];
    }
    return reply;
  }
  return { definition, isStub: false, skipsAccount: true, run };
}
