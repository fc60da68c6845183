/** Buyers and their keys. SQL that both databases accept. */
export const identityMigration: string[] = [];
