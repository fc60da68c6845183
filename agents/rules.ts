import {
  checkAccountStatus,
  lookUpAccount,
  newAccount,
  resolveAccount,
} from './accounts/resolve.js';
import { mustWait } from './accounts/admission.js';
import { resolveAction } from './buys/actions.js';
import { checkDates, checkFlight, checkGoals, checkMeasurement } from './buys/checks.js';
import { checkImpressions, checkOffer, checkPrice } from './buys/prices.js';
import { readBrief } from './discovery/brief.js';
import { selectFormats } from './buys/format-selection.js';
import { draftPlan } from './proposals/draft.js';
import { statusAt } from './buys/status.js';
import { findPricing, matchProducts, offerFor } from './catalogue/offer.js';
import { assetProblem } from './creatives/assets.js';
import { reviewFor } from './creatives/review.js';
import { checkInvoiceRecipient } from './accounts/billing.js';
import { checkTargeting } from './targeting/check.js';
import type { ProtocolRules } from './model/rules.js';
import { checkGovernance } from './governance/check.js';

/** AdCP's rules, as they apply unless you replace one. */
export const coreRules: ProtocolRules = {
  resolveAccount,
  lookUpAccount,
  newAccount,
  checkAccountStatus,
  mustWait,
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
  checkOffer,
  readBrief,
  draftPlan,
  statusAt,
  resolveAction,
  assetProblem,
  reviewFor,
  forecast: () => ({}),
};
