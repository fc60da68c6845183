import { AdcpError, type SellerState, type ToolError } from 'adcp-codegen/runtime';
import { now } from '../base/time.js';
import type { Activation } from '../model/signals.js';
import { activateSignal, type ActivationKey } from '../spec/index.js';
import { activationsById, saveActivation } from './store.js';
import { deploymentOf } from './views.js';

/* How an activation changes. Each of these runs under `lockActivations`. */

/** The next revision. The simulator takes it at once. */
export function switched(activation: Activation, isActive: boolean): Activation {
  const { task: _task, isHeld: _isHeld, revision, ...kept } = activation;
  const next = { ...kept, isActive, revision: revision + 1, isSettled: false };
  if (!next.isSimulated) return next;
  return settled(
    next,
    isActive ? { type: 'segment_id', segment_id: `simulated_${next.id}` } : undefined,
  );
}

function settled(activation: Activation, key: ActivationKey | undefined): Activation {
  return { ...activation, isSettled: true, live: key && { key, since: now() } };
}

/** The destination has taken the revision. Its task ends once all of its destinations have. */
export async function confirm(state: SellerState, activation: Activation, key?: ActivationKey) {
  await saveActivation(state, settled(activation, key));
  const { buyer, task } = activation;
  if (!task) return;
  const members = await activationsById(state.db, buyer, task.members);
  const own = members.filter((each) => each.task?.id === task.id);
  if (own.some((each) => !each.isSettled)) return;

  for (const member of own) await saveActivation(state, Object.assign(member, { task: undefined }));
  const result = { deployments: members.map(deploymentOf) };
  await state.tasks.complete({ callerId: buyer, taskId: task.id }, activateSignal, result);
}

/**
 * Ends the task that waits for this activation. A request succeeds or fails as a whole, so all that
 * it switched on is switched off: even a call that timed out may have reached its destination.
 */
export async function abandon(
  state: SellerState,
  activation: Activation,
  error: ToolError,
  status: 'failed' | 'canceled',
): Promise<void> {
  const { buyer, task } = activation;
  // No task waits for one that comes back after a suspension.
  if (!task) return saveActivation(state, switched(activation, false));
  for (const member of await activationsById(state.db, buyer, task.members)) {
    if (member.task?.id !== task.id) continue;
    // The buyer was never told that it is live.
    const undone = member.isActive ? { ...switched(member, false), live: undefined } : member;
    await saveActivation(state, { ...undone, task: undefined });
  }
  await state.tasks.fail({ callerId: buyer, taskId: task.id }, error, status);
}

/** Cancels each task that waits for one of these. Returns them as they are afterwards. */
export async function interrupt(state: SellerState, activations: Activation[], reason: string) {
  const [first] = activations;
  if (!first) return [];
  const byTask = new Map(activations.flatMap((each) => (each.task ? [[each.task.id, each]] : [])));
  for (const activation of byTask.values()) {
    await abandon(state, activation, new AdcpError('INVALID_STATE', reason), 'canceled');
  }
  return activationsById(
    state.db,
    first.buyer,
    activations.map(({ id }) => id),
  );
}
