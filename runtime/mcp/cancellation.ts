import type { Reply, Sender } from '../rpc/exchange.js';

type Answer = (sender: Sender) => Promise<Reply> | Reply;

/** Request ids are unique only within a session, so without one nothing can be cancelled by id. */
function keyOf({ caller, headers }: Sender, id: unknown): string | undefined {
  const session = headers['mcp-session-id'];
  return session === undefined ? undefined : JSON.stringify([caller?.id, session, id]);
}

/** The running calls that `notifications/cancelled` can reach. */
export class Cancellation {
  readonly #running = new Map<string, () => void>();

  cancel(sender: Sender, id: unknown): void {
    const key = keyOf(sender, id);
    if (key !== undefined) this.#running.get(key)?.();
  }

  run(sender: Sender, id: unknown, answer: Answer): Promise<Reply> | Reply {
    const key = keyOf(sender, id);
    return key === undefined ? answer(sender) : this.#track(key, sender, answer);
  }

  async #track(key: string, sender: Sender, answer: Answer): Promise<Reply> {
    let isCancelled = false;
    let listener: (() => void) | undefined;
    const onCancel = (cancel: () => void) => {
      if (isCancelled) return cancel();
      listener = cancel;
      sender.onCancel?.(cancel);
    };
    this.#running.set(key, () => {
      isCancelled = true;
      listener?.();
    });
    try {
      const reply = await answer({ ...sender, onCancel });
      // The client has forgotten a request that it cancelled, and must not get a reply to it.
      return isCancelled ? { status: 202 } : reply;
    } finally {
      this.#running.delete(key);
    }
  }
}
