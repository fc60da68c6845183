import { accountQualifiers, accountView, settingsProblems } from './accounts/identity.js';
import { assignmentSteps, creativeProblem, creativeView } from './creatives/operations.js';
import { readBrief } from './discovery/brief.js';
import { matchProducts, productFilters } from './discovery/filters.js';
import { search } from './discovery/search.js';
import { completeOrder } from './lifecycle/commitment.js';
import { startUpdate } from './lifecycle/controls.js';
import { checkChange } from './lifecycle/envelope.js';
import { finishLine, readPackage, startBuy } from './lifecycle/purchase.js';
import { selectFormats } from './lifecycle/selectors.js';
import { confirmationView, packageView, statusView, summaryView } from './lifecycle/views.js';
import type { Release } from './model/release.js';
import type { ProtocolRules } from './model/rules.js';
import { planProposal } from './proposals/accept.js';
import { draftPlan } from './proposals/draft.js';
import { sharedRules } from './rules.js';
import { lifecycleScenarios } from './sandbox/lifecycle.js';
import { checkTargeting } from './targeting/check.js';

export { capabilitiesOf } from './release-capabilities.js';

/** AdCP's rules, as they apply unless you replace one. */
export const coreRules: ProtocolRules = {
  ...sharedRules,
  matchProducts,
  selectFormats,
  checkTargeting,
  readBrief,
  draftPlan,
};

/** What AdCP 3.2 adds to the core. */
export const release: Release = {
  anonymous: ['list_products'],
  scenarios: lifecycleScenarios,
  search,
  productFilters,
  unsupportedCreativeFilters: ['indicator_types', 'format_kinds', 'asset_types'],
  planProposal,
  startBuy,
  readPackage,
  finishLine,
  startUpdate,
  checkChange,
  completeOrder,
  accountQualifiers,
  settingsProblems,
  assignmentSteps,
  creativeProblem,
  accountView,
  creativeView,
  summaryView,
  confirmationView,
  statusView,
  packageView,
};
