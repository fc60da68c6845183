import { createRequestSigner } from '../signing/sign.js';
import { clientMakers } from './methods.js';
import { grantedTokens } from './tokens.js';

export type { KeySource } from '../signing/agent-keys.js';
export { signingKey } from '../signing/keys.js';
export type { NonceStore } from '../signing/nonces.js';
export { SignatureError } from '../signing/profile.js';
export { createRequestSigner, type RequestSignerOptions } from '../signing/sign.js';
export * from './portable.js';
export { createWebhookVerifier } from './webhook-verifier.js';
export type { ReceivedWebhook, WebhookVerifierOptions } from './webhook-verifier.js';

export const { createAdcpClient, createToolClient } = clientMakers((options, release) => ({
  sign: options.signing && createRequestSigner({ ...options.signing, release }),
  tokens: options.clientCredentials && grantedTokens(options.clientCredentials, options),
}));
