import type { Migrations } from 'adcp-codegen/runtime';

export const staffMigrations: Migrations = {};
