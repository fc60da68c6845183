import { createRequestSigner } from '../signing/sign.js';
import { clientMakers } from './methods.js';
import { grantedTokens } from './tokens.js';

export * from '../signing/index.js';
export * from './portable.js';
export { createWebhookVerifier } from './webhook-verifier.js';
export type { ReceivedWebhook, WebhookVerifierOptions } from './webhook-verifier.js';

export const { createAdcpClient, createToolClient } = clientMakers((options, release) => ({
  sign: options.signing && createRequestSigner({ ...options.signing, release }),
  tokens: options.clientCredentials && grantedTokens(options.clientCredentials, options),
}));
