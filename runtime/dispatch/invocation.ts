import type { Logger } from 'pino';
import type { HandlerContext, Services } from './context.js';
import type { Call, Caller, DispatchEnvironment } from './types.js';

export const ANONYMOUS: Caller = Object.freeze({ id: '' });

/** One call in progress. Most handlers use neither the logger nor the signal, so both are lazy. */
export class Invocation {
  /** Replaced once, when its arguments have been read. */
  call: Call;
  readonly caller: Caller;
  readonly environment: DispatchEnvironment;
  #logger: Logger | undefined;
  #controller: AbortController | undefined;
  #abortReason: Error | undefined;
  #timeout: Error | undefined;
  #expiry: Promise<never> | undefined;
  #expire: ((timeout: Error) => void) | undefined;

  constructor(call: Call, environment: DispatchEnvironment) {
    this.call = call;
    this.caller = call.caller ?? ANONYMOUS;
    this.environment = environment;
    call.onCancel?.(() => this.#abort(new DOMException('The call was cancelled.', 'AbortError')));
  }

  get log(): Logger {
    return (this.#logger ??= this.environment.log.child({
      tool: this.call.tool,
      caller: this.caller.id,
    }));
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#abortReason) this.#controller.abort(this.#abortReason);
    return this.#controller.signal;
  }

  /** Whether an undeclared field fails the call, and the caller is told what was wrong. */
  get isStrict(): boolean {
    return this.call.strict === true || this.environment.mode !== 'production';
  }

  get isAborted(): boolean {
    return this.#abortReason !== undefined;
  }

  /** Rejects when the call's time is up. A cancelled call may still finish, so that does not. */
  get timedOut(): Promise<never> {
    if (!this.#expiry) {
      this.#expiry = new Promise((_resolve, reject) => (this.#expire = reject));
      this.#expiry.catch(() => {});
      if (this.#timeout) this.#expire?.(this.#timeout);
    }
    return this.#expiry;
  }

  timeOut(): void {
    this.#timeout = new DOMException('The handler ran out of time.', 'TimeoutError');
    this.#abort(this.#timeout);
    this.#expire?.(this.#timeout);
  }

  throwIfTimedOut(): void {
    if (this.#timeout) throw this.#timeout;
  }

  #abort(reason: Error): void {
    this.#abortReason ??= reason;
    this.#controller?.abort(this.#abortReason);
  }
}

/** The part of an invocation that handlers see. */
export class Context implements HandlerContext {
  readonly #invocation: Invocation;
  readonly caller: Caller;
  readonly services: Services;

  constructor(invocation: Invocation, services: Services) {
    this.#invocation = invocation;
    this.caller = invocation.caller;
    this.services = services;
  }

  get log(): Logger {
    return this.#invocation.log;
  }

  get signal(): AbortSignal {
    return this.#invocation.signal;
  }

  get publicUrl(): string {
    return this.#invocation.environment.publicUrl();
  }
}
