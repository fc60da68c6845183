import type { ToolDefinition } from '../../definition.js';
import { assertKnown } from '../../dispatch/routes.js';
import type { DispatchEnvironment } from '../../dispatch/types.js';
import { isRecord, parseObject, recordOf } from '../../json.js';
import { requestProfile, type SigningProfile } from '../../signing/profile.js';
import type { BuyerKeys, RequestSigningOptions } from '../api/request-signing.js';

export interface SigningPolicy {
  mode: string;
  profile: SigningProfile;
  buyers: Readonly<Record<string, BuyerKeys>>;
  /** Tools and JSON-RPC methods. */
  requiredFor: readonly string[];
  warnFor: readonly string[];
  supportedFor: readonly string[];
  allowsBearer: boolean;
  maxNoncesPerKey: number;
}

/** The option and the variables as one policy, or `undefined` if signing is off. */
export function readSigningPolicy(
  options: RequestSigningOptions = {},
  env: DispatchEnvironment['env'],
  tools: readonly ToolDefinition[],
  oldestRelease: string,
  anonymous: readonly string[] = [],
): SigningPolicy | undefined {
  const mode = env['ADCP_REQUEST_SIGNING']?.trim() || (options.mode ?? 'off');
  if (!['off', 'accepted', 'required'].includes(mode)) {
    throw new Error(`Request signing must be "off", "accepted" or "required", not "${mode}".`);
  }
  if (mode === 'off') return undefined;
  const buyers = { ...options.buyers, ...parseBuyers(env['ADCP_BUYER_KEYS']?.trim() || '{}') };
  for (const [id, source] of Object.entries(buyers)) checkBuyer(id, source);

  const names = tools.map(({ name }) => name);
  const mutating = tools.filter(({ adcp }) => adcp?.mutating).map(({ name }) => name);
  const { warnFor = [], contentDigest = 'required', profile = oldestRelease } = options;
  // From 3.2 on the spec counts `get_products` as mutating, and it must stay open to all.
  const exempt = [...warnFor, ...anonymous];
  const { requiredFor = mutating.filter((name) => !exempt.includes(name)) } = options;
  for (const name of [...requiredFor, ...warnFor]) {
    if (!isMethod(name)) assertKnown('tool in requestSigning', name, names);
  }
  const base = requestProfile(profile);
  if (base.encoding === 'base64' && contentDigest !== 'required') {
    throw new Error('From AdCP 3.2 on, requestSigning.contentDigest must be "required".');
  }
  return {
    mode,
    profile: { ...base, contentDigest },
    buyers,
    requiredFor: mode === 'required' ? requiredFor : [],
    warnFor,
    supportedFor: [...new Set([...mutating, ...requiredFor, ...warnFor])],
    allowsBearer: options.allowBearer ?? false,
    maxNoncesPerKey: options.maxNoncesPerKey ?? 1_000_000,
  };
}

/** `tasks/cancel`, as opposed to a tool's name. */
export function isMethod(name: string): boolean {
  return name.includes('/');
}

/** The `request_signing` block of the capabilities. */
export function signingCapability(policy: SigningPolicy): object {
  const { supportedFor, requiredFor, warnFor } = policy;
  const lists = { supported_for: supportedFor, required_for: requiredFor, warn_for: warnFor };
  const entries = Object.entries(lists).flatMap(([field, names]): [string, string[]][] => [
    [field, names.filter((name) => !isMethod(name))],
    [`protocol_methods_${field}`, names.filter(isMethod)],
  ]);
  return {
    supported: true,
    covers_content_digest: policy.profile.contentDigest,
    ...Object.fromEntries(entries),
  };
}

function parseBuyers(text: string): Record<string, BuyerKeys> {
  const buyers = parseObject(text);
  if (buyers) return buyers as Record<string, BuyerKeys>;
  throw new Error('ADCP_BUYER_KEYS must be JSON, such as {"acme":{"agentUrl":"https://…"}}.');
}

function checkBuyer(id: string, source: unknown): void {
  const { keys, agentUrl, brandJsonUrl = agentUrl } = recordOf(source);
  const isPublicKey = (key: unknown) =>
    isRecord(key) && typeof key['kid'] === 'string' && !key['d'];
  const isValid = Array.isArray(keys)
    ? keys.every(isPublicKey)
    : [agentUrl, brandJsonUrl].every((url) => URL.canParse(String(url)));
  if (id && isValid) return;
  throw new Error(`The signing buyer "${id}" needs an agentUrl, or keys: public JWKs with a kid.`);
}
