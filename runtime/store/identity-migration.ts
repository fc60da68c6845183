/** Buyers and their keys. SQL that both databases accept. */
export const identityMigration: string[] = [
  `create table adcp_buyers (
    id text primary key, is_suspended integer not null default 0,
    is_revoked integer not null default 0, was_revoked integer not null default 0)`,
  `create table adcp_buyer_keys (
    digest text primary key, buyer_id text not null, created_at bigint not null, revoked_at bigint)`,
  `create table adcp_buyer_operators (
    buyer_id text not null, operator text not null, primary key (buyer_id, operator))`,
  `create table adcp_buyer_subjects (
    subject text primary key, buyer_id text, label text, created_at bigint not null)`,
];
