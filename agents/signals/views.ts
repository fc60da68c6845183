import type { Activation } from '../model/signals.js';
import type { Deployment, Destination } from '../spec/index.js';
import { plainDestination, seatOf } from './destinations.js';

/** While its task waits for another destination, an activation may still be undone. */
export function deploymentOf({ destination, live, task, isActive }: Activation): Deployment {
  if (!live || (task && isActive)) return { ...destination, is_live: false };
  return { ...destination, is_live: true, activation_key: live.key, deployed_at: live.since };
}

/** One for each destination, in order. Only the holder's own activations show a key. */
export function deploymentsAt(destinations: Destination[], held: Activation[]): Deployment[] {
  const bySeat = new Map(held.map((activation) => [seatOf(activation.destination), activation]));
  return destinations.map((destination) => {
    const activation = bySeat.get(seatOf(destination));
    return activation
      ? deploymentOf(activation)
      : { ...plainDestination(destination), is_live: false };
  });
}
