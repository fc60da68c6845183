// Signed requests and webhooks, against the official SDK's vectors, storyboard, buyer and verifiers.
import { checkSigningBuyer } from './signatures/buyer.js';
import { checkStoryboard } from './signatures/storyboard.js';
import { checkVectors } from './signatures/vectors.js';
import { checkWebhooks } from './signatures/webhooks.js';

for (const check of [checkVectors, checkWebhooks, checkStoryboard, checkSigningBuyer]) {
  console.log(`ok: ${await check()}`);
}
// The SDK keeps its connections open.
process.exit();
