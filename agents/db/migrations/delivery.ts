import type { Migrations } from 'adcp-codegen/runtime';

export const deliveryMigrations: Migrations = {};
