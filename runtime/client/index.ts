import { createRequestSigner } from '../signing/sign.js';
import { clientMakers } from './methods.js';

export * from '../signing/index.js';
export * from './portable.js';
export { createWebhookVerifier } from './webhook-verifier.js';
export type { ReceivedWebhook, WebhookVerifierOptions } from './webhook-verifier.js';

export const { createAdcpClient, createToolClient } = clientMakers(createRequestSigner);
