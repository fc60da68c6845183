/** What calls must learn before their first request. Calls that start together share the work. */
export class Handshake<Outcome> {
  readonly #run: () => Promise<Outcome>;
  #pending: Promise<Outcome> | undefined;
  outcome: Outcome | undefined;

  constructor(run: () => Promise<Outcome>) {
    this.#run = run;
  }

  /** An abort ends this caller's wait only. A handshake that fails is tried again by the next. */
  get(signal: AbortSignal | undefined): Outcome | Promise<Outcome> {
    if (this.outcome !== undefined) return this.outcome;
    const pending = (this.#pending ??= this.#run()
      .then((outcome) => (this.outcome = outcome))
      .finally(() => (this.#pending = undefined)));
    return new Promise((resolve, reject) => {
      const onAbort = () => reject(signal?.reason);
      signal?.addEventListener('abort', onAbort);
      pending.finally(() => signal?.removeEventListener('abort', onAbort)).then(resolve, reject);
    });
  }
}
