import type { Migrations } from 'adcp-codegen/runtime';
import { releasedMigrations } from './released.js';
import { accountMigrations } from './accounts.js';
import { deliveryMigrations } from './delivery.js';
import { ledgerMigrations } from './ledger.js';
import { signalMigrations } from './signals.js';
import { staffMigrations } from './staff.js';

export { markSimulatedBuys } from './released.js';

/** Each step runs once, in order of name. A released step never changes. */
export const coreMigrations: Migrations = {
  ...releasedMigrations,
  ...deliveryMigrations,
  ...ledgerMigrations,
  ...accountMigrations,
  ...staffMigrations,
  ...signalMigrations,
};
