import type { Migrations } from 'adcp-codegen/runtime';

export const ledgerMigrations: Migrations = {};
