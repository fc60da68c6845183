import type { Account, AccountContext } from 'adcp-codegen/runtime';
import type {
  ActivationKey,
  Destination,
  GetSignalsResponseSignalsItem,
  VendorPricingOption,
} from '../spec/index.js';

/** A signal as `get_signals` lists it. In the catalogue its `deployments` are empty. */
export type Signal = GetSignalsResponseSignalsItem;

export interface SignalCatalogue {
  signals: Signal[];
  /** Where signals can be activated. Without it, anywhere that your adapter takes. */
  destinations?: Destination[];
}

/** Who is asking. There may be no account. */
export interface SignalVisit extends Pick<AccountContext, 'db' | 'caller'> {
  account: Account | undefined;
}

/** What only you can decide. Do not change the signals: copy them. */
export interface SignalDecisions {
  /** The signals and prices for this buyer. Return the list itself where all get the same. */
  priceSignals(signals: Signal[], visit: SignalVisit): Signal[] | Promise<Signal[]>;
  /** Puts the best answers to a buyer's description first. */
  rankSignals(signals: Signal[], description: string): Signal[] | Promise<Signal[]>;
}

/** One account's use of one signal on one destination, as it should be now. */
export interface WantedActivation {
  /** The same for every revision. */
  id: string;
  /** Rises with each change. A call may arrive late, so ignore one below the last that you took. */
  revision: number;
  isActive: boolean;
  /** The signal's `signal_agent_segment_id`. */
  signalId: string;
  destination: Destination;
  price?: VendorPricingOption;
  buyer: string;
  account?: Pick<Account, 'id' | 'brand' | 'operator'>;
}

/** `key` is what the buyer targets by, and an active one needs it. `pending` is asked again. */
export type Placement = { key?: ActivationKey } | { pending: true } | { refused: string };

/** Your side of the platforms that take signals. */
export interface Destinations {
  /** Makes the destination agree with `activation`. It must be safe to repeat. A throw is retried. */
  put(activation: WantedActivation, call: { signal: AbortSignal }): Promise<Placement>;
}

/** The part of an agent that sells signals. */
export interface SignalsPart {
  rules: SignalDecisions;
  /** Without one, `DESTINATIONS_URL` names it, or else it is simulated. */
  destinations?: Destinations;
  /** Default: the file that `SIGNALS_CATALOGUE` names, or `signals.json`. */
  catalogue?: SignalCatalogue;
}

export interface SignalServices extends SignalsPart {
  catalogue: SignalCatalogue;
}

/** What is stored for each `WantedActivation`. */
export interface Activation extends WantedActivation {
  isSimulated: boolean;
  /** Whether the destination has taken this revision. */
  isSettled: boolean;
  /** It is off only because its account or buyer is suspended, and comes back with them. */
  isHeld?: boolean;
  /** From when the destination confirms it, until it confirms the end. */
  live?: { key: ActivationKey; since: string };
  /** Newest first. Usage may be reported late, for a time that had an earlier price. */
  agreedPrices: { price: VendorPricingOption; since: string }[];
  /** The task that waits for this revision, with every activation that its request named. */
  task?: { id: string; members: string[] };
}

export interface ActivationRef {
  buyer: string;
  id: string;
}

declare module 'adcp-codegen/runtime' {
  interface OutboxPayloads {
    signal_activation: ActivationRef;
  }
}
