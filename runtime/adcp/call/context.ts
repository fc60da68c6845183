import { randomUUID } from 'node:crypto';
import type { ToolDefinition } from '../../definition.js';
import { Context } from '../../dispatch/invocation.js';
import type { Execution } from './execution.js';
import { digest } from '../protocol/digest.js';
import type { Account, AccountContext, AccountReference, AdcpContext } from '../api/types.js';
import type { ScenarioContext, SellerState, TaskKey, Tasks } from '../api/types.js';

/** Getters, so that a call pays only for what its handler uses, and methods can be destructured. */
export class CallContext extends Context implements AdcpContext, AccountContext {
  readonly #execution: Execution;
  #callerState: SellerState | undefined;

  constructor(execution: Execution) {
    super(execution.invocation, execution.agent.services);
    this.#execution = execution;
  }

  /** The test controller finds the account by its own rules. */
  forScenario(account: Account | undefined, accountReference: AccountReference): ScenarioContext {
    this.#execution.account = account;
    return Object.assign(this, { accountReference });
  }

  get #state(): SellerState {
    return (this.#callerState ??= this.#execution.agent.state.forCaller(this.caller.id));
  }

  get tool() {
    return this.#execution.tool.name;
  }

  get sent() {
    return this.#execution.invocation.call.input as Record<string, unknown>;
  }

  get release() {
    return this.#execution.release.name;
  }

  get account() {
    return this.#execution.account;
  }

  get db() {
    return this.#execution.agent.state.store.dbFor(this.caller.id);
  }

  get dialect() {
    return this.#execution.agent.state.dialect;
  }

  get buyers() {
    return this.#execution.agent.state.buyers;
  }

  get webhooks() {
    return this.#state.webhooks;
  }

  get outbox() {
    return this.#state.outbox;
  }

  get outbound() {
    return this.#execution.agent.state.outbound;
  }

  get pushTarget() {
    return this.#execution.pushTarget;
  }

  get downstreamKey() {
    return digest('downstream', (this.#execution.id ??= randomUUID()));
  }

  get transaction() {
    return this.#execution.transaction.bind(this.#execution);
  }

  get commit() {
    return this.#execution.commit.bind(this.#execution);
  }

  get submit() {
    return this.#execution.submit.bind(this.#execution);
  }

  /** These can also end the task that this very call submitted, which is not stored yet. */
  get tasks(): Tasks {
    const execution = this.#execution;
    const { tasks } = execution.agent.state;
    return {
      async complete(key: TaskKey, tool: ToolDefinition, result: unknown) {
        await execution.storeTask(key.taskId);
        await tasks.complete(key, tool, result);
      },
      async fail(key, error, status) {
        await execution.storeTask(key.taskId);
        await tasks.fail(key, error, status);
      },
    };
  }
}
