import type { Migrations } from 'adcp-codegen/runtime';

/**
 * Your own tables. Each step runs once, in order of name, so start at `100-` to come after the
 * core's. To change a table, add a step: never edit an old one.
 */
export const migrations: Migrations = {};
