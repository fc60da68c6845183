/** Buyers send these to every tool, so even a closed request schema must let them pass. */
export const ENVELOPE_POINTERS = new Set([
  '/idempotency_key',
  '/context',
  '/context_id',
  '/governance_context',
  '/push_notification_config',
  '/adcp_version',
  '/adcp_major_version',
]);
