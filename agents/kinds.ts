export type {
  AgentDefinition,
  OwnServices,
  SellerDefinition,
  SignalsDefinition,
} from './model/definition.js';
export type {
  Destinations,
  Placement,
  Signal,
  SignalCatalogue,
  SignalDecisions,
  SignalsPart,
  WantedActivation,
} from './model/signals.js';
export { sellerOptions, signalsOptions } from './options.js';
