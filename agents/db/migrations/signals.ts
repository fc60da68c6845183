import type { Migrations } from 'adcp-codegen/runtime';

export const signalMigrations: Migrations = {};
