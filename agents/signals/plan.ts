import { isDeepStrictEqual } from 'node:util';
import type { SellerState } from 'adcp-codegen/runtime';
import { refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { now } from '../base/time.js';
import type { Activation, Signal } from '../model/signals.js';
import type { Destination, VendorPricingOption } from '../spec/index.js';
import { interrupt, switched } from './activation.js';
import { seatOf } from './destinations.js';
import { type Holder, holderKey } from './store.js';

/** For one holder and one signal, counting those that have ended. */
const MAX_ACTIVATIONS = 200;

/** The activations that a request names: those that it changes, and all of them. */
export interface Plan {
  changed: Activation[];
  members: Activation[];
}

export interface Purchase {
  signal: Signal;
  price: VendorPricingOption | undefined;
  holder: Holder;
}

export function priceOf({ pricing_options: prices }: Signal, id: string | undefined) {
  const price = prices?.find((each) => each.pricing_option_id === id);
  if (price || (!prices && id === undefined)) return price;
  const ids = prices?.map((each) => each.pricing_option_id).join(', ');
  const message = ids ? `Name one of the signal's prices: ${ids}.` : 'The signal has no prices.';
  refuse('INVALID_REQUEST', message, 'pricing_option_id');
}

/** What an activation commits to at once. Other prices depend on use that is yet to come. */
export function feeOf({ pricing_options: prices }: Signal, id: string | undefined) {
  const price = prices?.find((each) => each.pricing_option_id === id);
  if (!price?.currency) return undefined;
  return { amount: price.model === 'flat_fee' ? price.amount : 0, currency: price.currency };
}

export function planActivation(
  purchase: Purchase,
  destinations: Destination[],
  held: Activation[],
): Plan {
  const { price } = purchase;
  const found = destinations.map((each) => findAt(each, held) ?? blank(purchase, each));
  if (new Set([...held, ...found]).size > MAX_ACTIVATIONS) {
    const message = `An account may use a signal on at most ${MAX_ACTIVATIONS} destinations.`;
    refuse('INVALID_REQUEST', message, 'destinations');
  }
  const members = found.map((activation) => {
    const { task, isActive, isSettled, price: before } = activation;
    if (task) {
      const message = `Task ${task.id} is still at work on one of these destinations.`;
      refuse('INVALID_STATE', message, 'destinations', { task_id: task.id });
    }
    if (isActive && before?.pricing_option_id !== price?.pricing_option_id) {
      refuse(
        'INVALID_STATE',
        'It is active at another price. Deactivate it first.',
        'pricing_option_id',
      );
    }
    if (isActive && isSettled) return activation;
    return switched(atPrice(activation, price), true);
  });
  return { members, changed: members.filter((each) => !found.includes(each)) };
}

function atPrice(activation: Activation, price: Activation['price']): Activation {
  const { agreedPrices } = activation;
  const last = agreedPrices.find(
    (each) => each.price.pricing_option_id === price?.pricing_option_id,
  );
  const added = price && !isDeepStrictEqual(last?.price, price) ? [{ price, since: now() }] : [];
  return { ...activation, price, agreedPrices: [...added, ...agreedPrices] };
}

/** It takes the place of any task that is at work on the same destinations. */
export async function planDeactivation(
  state: SellerState,
  destinations: Destination[],
  held: Activation[],
): Promise<Plan> {
  const named = destinations.flatMap((each) => findAt(each, held) ?? []);
  const found = await interrupt(state, named, 'A later call deactivated the signal.');
  const members = found.map((each) =>
    each.isActive || each.isHeld || !each.isSettled ? switched(each, false) : each,
  );
  return { members, changed: members.filter((each) => !found.includes(each)) };
}

function findAt(destination: Destination, held: Activation[]): Activation | undefined {
  const seat = seatOf(destination);
  return held.find((each) => seatOf(each.destination) === seat);
}

function blank({ signal, holder }: Purchase, destination: Destination): Activation {
  const { buyer, account, isSimulated } = holder;
  const signalId = signal.signal_agent_segment_id;
  return {
    id: `act_${digest(buyer, holderKey(holder), signalId, seatOf(destination))}`,
    revision: 0,
    isActive: false,
    isSettled: true,
    isSimulated,
    signalId,
    destination,
    buyer,
    account: account && { id: account.id, brand: account.brand, operator: account.operator },
    agreedPrices: [],
  };
}
