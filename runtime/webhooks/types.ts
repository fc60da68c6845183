/** Where a buyer wants webhooks: a `push_notification_config` or a notification config. */
export interface WebhookTarget {
  url: string;
  /** Selects the legacy Bearer or HMAC-SHA256 scheme in place of an RFC 9421 signature. */
  authentication?: { schemes: readonly string[]; credentials?: string };
}

export interface Webhooks {
  /** Queues a webhook in the current transaction, adding an `idempotency_key` if it has none. */
  send(target: WebhookTarget, payload: object): Promise<void>;
  /** Why nothing would be sent to this URL, judged without DNS, or `undefined`. */
  refusal(url: string): string | undefined;
}
