import type { AccountStatus } from '../spec/index.js';

/** The spec's state machine for accounts. */
export const ACCOUNT_TRANSITIONS: Record<AccountStatus, AccountStatus[]> = {
  pending_approval: ['active', 'rejected'],
  active: ['payment_required', 'suspended', 'closed'],
  payment_required: ['active', 'suspended', 'closed'],
  suspended: ['active', 'closed'],
  rejected: [],
  closed: [],
};
