export const envelope = {
  adcp_version: 'honoured',
  adcp_major_version: 'honoured',
  idempotency_key: 'honoured',
  account: 'honoured',
  governance_context: 'honoured',
  context: 'honoured',
  push_notification_config: 'honoured',
  // Vendors' extensions. The spec has a seller pass over those that it does not know.
  ext: 'ignored',
} as const;
