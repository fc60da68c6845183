import { ControllerError, type ScenarioContext } from 'adcp-codegen/runtime';
import {
  isAccountStatus,
  isCreativeStatus,
  isMediaBuyStatus,
  type CreativeStatus,
} from '../spec/index.js';
import { findAccount, lockAccounts } from '../accounts/store.js';
import { saveBuy } from '../buys/save.js';
import { TRANSITIONS } from '../buys/status.js';
import { setCreativeStatus } from '../buys/creative-status.js';
import { setAccountStatus } from '../operator/account-status.js';
import { ACCOUNT_TRANSITIONS } from '../accounts/status.js';
import { now } from '../base/time.js';
import { checked, idParam, notFound, type Params, textParam } from './params.js';
import { lockedBuy, lockedCreative } from './targets.js';

const CREATIVE_TRANSITIONS: Record<CreativeStatus, CreativeStatus[]> = {
  processing: ['pending_review', 'rejected'],
  pending_review: ['approved', 'rejected'],
  approved: ['pending_review', 'suspended', 'rejected', 'archived'],
  suspended: ['approved', 'rejected'],
  rejected: ['processing'],
  archived: ['approved', 'pending_review'],
};

export function forceAccountStatus(params: Params, context: ScenarioContext) {
  const id = idParam(params, 'account_id');
  const status = checked('status', params.status, isAccountStatus);
  return context.transaction(async (db) => {
    await lockAccounts(db, context.caller.id);
    const account = await findAccount(db, context.caller.id, { id });
    if (!account?.sandbox) notFound('account');
    const reply = transition(ACCOUNT_TRANSITIONS, account.status, status);
    await setAccountStatus(context, account, status);
    return reply;
  });
}

export function forceMediaBuyStatus(params: Params, context: ScenarioContext) {
  const status = checked('status', params.status, isMediaBuyStatus);
  return context.transaction(async () => {
    const buy = await lockedBuy(params, context);
    const reply = transition(TRANSITIONS, buy.status, status);
    if (status === buy.status) return reply;

    buy.status = status;
    if (status === 'active' || status === 'paused') buy.paused = status === 'paused';
    if (status === 'rejected') buy.rejectionReason = textParam(params, 'rejection_reason');
    if (status === 'canceled') buy.cancellation = { canceled_at: now(), canceled_by: 'seller' };
    await saveBuy(context, buy, { action: status });
    // The clock still counts: a buy whose flight has begun does not stay in `pending_start`.
    return { ...reply, current_state: buy.status };
  });
}

export function forceCreativeStatus(params: Params, context: ScenarioContext) {
  const status = checked('status', params.status, isCreativeStatus);
  const rejectionReason = status === 'rejected' ? textParam(params, 'rejection_reason') : undefined;
  return context.transaction(async () => {
    const { creative, owner } = await lockedCreative(params, context);
    const reply = transition(CREATIVE_TRANSITIONS, creative.status, status);
    if (status === creative.status) return reply;

    await setCreativeStatus(context, owner, creative, { status, rejectionReason });
    return reply;
  });
}

function transition<Status extends string>(
  machine: Record<Status, readonly Status[]>,
  from: Status,
  to: Status,
) {
  if (from !== to && !machine[from].includes(to)) {
    throw new ControllerError('INVALID_TRANSITION', `${from} cannot become ${to}.`, {
      details: { current_state: from },
    });
  }
  return { previous_state: from, current_state: to };
}
