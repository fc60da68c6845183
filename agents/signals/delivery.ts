import { AdcpError, type Delivery, OutboxRetry } from 'adcp-codegen/runtime';
import type { Activation, ActivationRef, WantedActivation } from '../model/signals.js';
import { abandon, confirm } from './activation.js';
import { checkedKey, hostOf } from './destinations.js';
import { signalsOf } from './offer.js';
import { activationsById, lockActivations } from './store.js';

const ASK_AGAIN_MS = 60_000;
const MAX_REASON_LENGTH = 500;

/** Brings a destination to what the database holds, and then tells the buyer. */
export const activationDelivery: Delivery<ActivationRef> = {
  async deliver({ buyer, id }, context) {
    const read = async () => (await activationsById(context.db, buyer, [id]))[0]!;
    const { destinations } = signalsOf(context.services);
    if (!destinations) throw new Error('This activation is real, and no adapter is set.');
    const sent = await read();
    const placement = await destinations.put(wantedOf(sent), { signal: context.signal });
    if ('pending' in placement) throw new OutboxRetry('The destination is at work.', ASK_AGAIN_MS);
    // Only a new activation can be refused. An end is retried until it lands.
    if ('refused' in placement && (!sent.isActive || sent.isSettled)) {
      throw new Error(`Refused, though the buyer relies on it: ${placement.refused}`);
    }

    await context.transaction(async (db) => {
      await lockActivations(db, buyer);
      const current = await read();
      if (current.revision !== sent.revision || current.isSettled) return;
      if ('refused' in placement) {
        const reason = placement.refused.slice(0, MAX_REASON_LENGTH);
        const message = `The ${hostOf(sent.destination)} refused the signal. ${reason}`;
        const error = new AdcpError('PERMISSION_DENIED', message, { field: 'destinations' });
        await abandon(context, current, error, 'failed');
      } else await confirm(context, current, sent.isActive ? checkedKey(placement.key) : undefined);
    });
  },
};

function wantedOf(activation: Activation): WantedActivation {
  const { id, revision, isActive, signalId, destination, price, buyer, account } = activation;
  return { id, revision, isActive, signalId, destination, price, buyer, account };
}
