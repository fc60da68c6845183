import type { SellerDefinition } from '../generated/seller/index.js';
import {
  SUPPORTED_BILLING,
  SUPPORTED_FREQUENCY_CAPS,
  SUPPORTED_TARGETING,
  SUPPORTS_DAILY_CAPS,
} from './capabilities.js';
import { migrations } from './db/migrations.js';
import { firstStatus, needsApproval } from './rules/approvals.js';
import { priceProducts } from './rules/prices.js';
import { rankProducts } from './rules/ranking.js';
import { holdsCreatives, reviewCreative } from './rules/review.js';
import { adServers, createServices } from './services.js';
import { specialisms } from './specialisms.js';

export const seller: SellerDefinition = {
  specialisms,
  supported: {
    billing: SUPPORTED_BILLING,
    targeting: SUPPORTED_TARGETING,
    frequencyCaps: SUPPORTED_FREQUENCY_CAPS,
    dailyCaps: SUPPORTS_DAILY_CAPS,
    holdsCreatives,
  },
  // To replace one of AdCP's rules, add it here. generated/seller/model/rules.ts lists them.
  rules: { priceProducts, rankProducts, firstStatus, needsApproval, reviewCreative },
  adServers,
  services: createServices,
  migrations,
};
