import type { IncomingHttpHeaders } from 'node:http';

/** The choices that AdCP makes on top of RFC 9421. */
export interface SigningProfile {
  /** Starts each error code. */
  subject: 'request' | 'webhook';
  tag: string;
  /** `base64` is the RFC's. A `base64url` verifier takes either. */
  encoding: 'base64' | 'base64url';
  contentDigest: 'required' | 'either' | 'forbidden';
  /** The values of `adcp_use` that a key may have. */
  keyUses: readonly string[];
}

export const MAX_VALID_SECONDS = 300;
export const CLOCK_SKEW_SECONDS = 60;
export const MIN_NONCE_BYTES = 16;

export const webhookProfile: SigningProfile = {
  subject: 'webhook',
  tag: 'adcp/webhook-signing/v1',
  encoding: 'base64url',
  contentDigest: 'required',
  keyUses: ['request-signing', 'webhook-signing'],
};

/** For a release such as `3.1` or `3.2.0`. From 3.2 on, the encoding is the RFC's. */
export function requestProfile(release: string): SigningProfile {
  return {
    subject: 'request',
    tag: 'adcp/request-signing/v1',
    encoding: /^3\.[01]\b/.test(release) ? 'base64url' : 'base64',
    contentDigest: 'required',
    keyUses: ['request-signing'],
  };
}

export interface HttpMessage {
  method: string;
  /** The whole URL, as the sender addressed it. */
  url: string;
  headers: Headers | IncomingHttpHeaders;
}

/** `code` is AdCP's, such as `webhook_signature_invalid`. Answer 401 with `challenge`. */
export class SignatureError extends Error {
  override name = 'SignatureError';
  readonly code: string;
  /** The value for `WWW-Authenticate`. */
  readonly challenge: string;

  constructor({ subject }: Pick<SigningProfile, 'subject'>, fault: string, cause?: unknown) {
    super(`The ${subject} was refused: ${subject}_${fault}.`, { cause });
    this.code = `${subject}_${fault}`;
    this.challenge = `Signature error="${this.code}"`;
  }
}
