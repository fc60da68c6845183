import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { isTargeting, type Targeting } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { catalogueIdOf, CONFIGURED } from '../base/ids.js';
import { limits } from '../base/limits.js';

/*
 * A search with targeting gives products whose ids carry that targeting. Nothing is stored, and
 * nothing needs signing: a purchase checks it just as if the buyer had sent it.
 */

const DAY_MS = 86_400_000;

export interface Configuration {
  targeting: Targeting;
  expiresAt: string;
}

/** The end of tomorrow, so that all pages of a search agree. */
export function configurationExpiry(): string {
  return new Date((Math.floor(Date.now() / DAY_MS) + 2) * DAY_MS).toISOString();
}

export function idSuffixOf({ targeting, expiresAt }: Configuration): string {
  return CONFIGURED + deflateRawSync(JSON.stringify([expiresAt, targeting])).toString('base64url');
}

/** Nothing for a product of the catalogue itself. */
export function configurationOf(productId: string, field: string): Configuration | undefined {
  const suffix = productId.slice(catalogueIdOf(productId).length);
  if (!suffix) return undefined;
  const [expiresAt, targeting] = decode(suffix.slice(CONFIGURED.length));
  if (typeof expiresAt !== 'string' || !isTargeting(targeting))
    refuse('PRODUCT_NOT_FOUND', 'There is no such product.', field);
  return { targeting, expiresAt };
}

function decode(text: string): unknown[] {
  try {
    const maxOutputLength = 2 * limits.maxSearchTargetingBytes;
    return [
      ...(JSON.parse(
        inflateRawSync(Buffer.from(text, 'base64url'), { maxOutputLength }).toString(),
      ) as unknown[]),
    ];
  } catch {
    return [];
  }
}

/** Each dimension of the patch replaces the one there is, and `null` clears it. */
export function patched(
  targeting: Targeting | undefined,
  patch: object | undefined,
): Targeting | undefined {
  if (!targeting && !patch) return undefined;
  const entries = Object.entries({ ...targeting, ...patch }).filter(
    ([, value]) => value !== null && value !== undefined,
  );
  return Object.fromEntries(entries);
}
