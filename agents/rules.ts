import {
  checkAccountStatus,
  lookUpAccount,
  newAccount,
  resolveAccount,
} from './accounts/resolve.js';
import { resolveAction } from './buys/actions.js';
import {
  checkDates,
  checkFlight,
  checkGoals,
  checkImpressions,
  checkMeasurement,
  checkPrice,
} from './buys/checks.js';
import { selectFormats } from './buys/format-selection.js';
import { statusAt } from './buys/status.js';
import { findPricing, matchProducts, offerFor } from './catalogue/offer.js';
import { assetProblem } from './creatives/assets.js';
import { reviewFor } from './creatives/review.js';
import { checkInvoiceRecipient } from './accounts/billing.js';
import { checkTargeting } from './buys/targeting.js';
import type { SharedRules } from './model/rules.js';
import { checkGovernance } from './governance/check.js';

/** The rules of every release. `release.ts` makes `coreRules` of them. */
export const sharedRules: SharedRules = {
  resolveAccount,
  lookUpAccount,
  newAccount,
  checkAccountStatus,
  offerFor,
  matchProducts,
  findPricing,
  selectFormats,
  checkFlight,
  checkPrice,
  checkImpressions,
  checkDates,
  checkGoals,
  checkMeasurement,
  checkTargeting,
  checkInvoiceRecipient,
  checkGovernance,
  creativeDeadline: (buy) => buy.flight.end,
  answersWithTask: () => false,
  statusAt,
  resolveAction,
  assetProblem,
  reviewFor,
  forecast: () => ({}),
};
