import { randomUUID } from 'node:crypto';
import type { ToolDefinition } from '../../definition.js';
import type { Services } from '../../dispatch/context.js';
import { ToolError } from '../../dispatch/error.js';
import { guardPruned, RefusedReply } from '../../dispatch/guard.js';
import type { Invocation } from '../../dispatch/invocation.js';
import { succeed } from '../../dispatch/success.js';
import type { Outcome } from '../../dispatch/types.js';
import { isRecord } from '../../json.js';
import type { TaskRow } from '../../store/schema.js';
import type { TransactionOptions, Work } from '../../store/store.js';
import type { PushTarget } from '../../webhooks/types.js';
import { namesAccount } from './accounts.js';
import { CallContext } from './context.js';
import { withToolInCursor } from '../protocol/cursors.js';
import { digest } from '../protocol/digest.js';
import { isFailure, pruneEnveloped, type Reply, withEnvelope } from '../protocol/envelope.js';
import { type Claim, type KeyedCall, type Replies, requestHash } from '../idempotency/replies.js';
import type { Lowering } from '../protocol/lowering.js';
import { type CheckedRequest, readPushConfig, type Request } from '../protocol/request.js';
import type { Route } from '../protocol/route.js';
import type { State } from '../state/state.js';
import { taskRow } from '../tasks/store.js';
import type {
  Account,
  AccountReference,
  AdcpOptions,
  SubmitOptions,
  Submitted,
} from '../api/types.js';
import type { Release } from '../protocol/versions.js';

/** What all calls of a started server share. */
export interface RunningAgent {
  /** The one that handlers are written against. */
  release: Release;
  lowering: Lowering;
  state: State;
  replies: Replies;
  services: Services;
  resolveAccount: NonNullable<AdcpOptions['resolveAccount']>;
}

type JudgedReply = (Outcome & { ok: true }) | RefusedReply;

const SUBMITTED_FIELDS = new Set(['status', 'task_id', 'message']);
const MAX_TASK_MESSAGE_LENGTH = 2000;

/** One valid request on its way through account, idempotency, handler, guard and storage. */
export class Execution {
  readonly agent: RunningAgent;
  readonly invocation: Invocation;
  readonly tool: ToolDefinition;
  /** The one in which the buyer is served. */
  readonly release: Release;
  account: Account | undefined;
  /** Tells this request, and its retries, from all others. */
  id: string | undefined;
  readonly #route: Route;
  readonly #request: Request;
  readonly #sent: Request;
  #claim: Claim | undefined;
  #task: TaskRow | undefined;
  /** Gives the verdict on the committed reply, or `undefined` if the commit failed. */
  #committed: Promise<JudgedReply | undefined> | undefined;

  constructor(agent: RunningAgent, route: Route, checked: CheckedRequest, invocation: Invocation) {
    this.agent = agent;
    this.#route = route;
    this.tool = route.definition;
    this.#request = checked.request;
    this.#sent = checked.sent;
    this.release = checked.release;
    this.invocation = invocation;
  }

  async run(): Promise<Outcome> {
    const route = this.#route;
    const context = new CallContext(this);
    if (!route.skipsAccount && namesAccount(this.#reference)) {
      const stored = await this.#resolve(context);
      if (stored !== undefined) return this.#replay(stored);
    }
    if (this.tool.adcp?.mutating && !route.isStub) this.#checkWebhook();
    const keyed = this.#keyedCall(this.account?.id);
    if (!keyed) return this.#answer(context);

    const { replies } = this.agent;
    this.id = keyed.id;
    const claim = await replies.claim(keyed);
    if (typeof claim === 'string') return this.#replay(claim);
    this.#claim = claim;
    this.invocation.timedOut.catch(() => this.#release());
    return this.#answer(context).finally(() => replies.forget(claim));
  }

  get #reference(): unknown {
    return this.tool.request.accountIn?.(this.#request) ?? this.#request['account'];
  }

  async #answer(context: CallContext): Promise<Outcome> {
    let reply: unknown;
    try {
      this.invocation.throwIfTimedOut();
      reply = await this.#route.run(this.#request as never, context as never);
    } catch (error) {
      await this.#handlerFailed(error);
    }
    const verdict = (this.#committed && (await this.#committed)) ?? this.#judge(reply);
    if (!this.#committed && (this.#claim || this.#task)) await this.#recordAlone(reply, verdict);
    if (verdict instanceof RefusedReply) throw verdict;
    return verdict;
  }

  get pushTarget(): PushTarget | undefined {
    const config = readPushConfig(this.#request, this.agent.state.webhooks);
    if (!config) return undefined;
    const { context } = this.#request;
    const origin = { caller: this.invocation.caller.id, release: this.release.name };
    const { a2aWebhook } = this.invocation.call;
    const asA2aTask = isRecord(a2aWebhook) && a2aWebhook['url'] === config.url;
    return {
      ...config,
      ...origin,
      ...(asA2aTask && { asA2aTask }),
      ...(isRecord(context) && { context }),
    };
  }

  transaction<Result>(work: Work<Result>): Promise<Result> {
    return this.agent.state.store.transaction(work, this.#transactionOptions);
  }

  get #transactionOptions(): TransactionOptions {
    return { caller: this.invocation.caller.id, abandoned: this.invocation.timedOut };
  }

  async commit<Result>(work: Work<Result>): Promise<Result> {
    if (this.#committed) throw new Error('commit() was already called, and a call has one reply.');
    if (this.agent.state.store.currentTransaction) {
      throw new Error('commit() cannot be called inside a transaction.');
    }
    const done = this.transaction(async (db) => {
      const reply = await work(db);
      const verdict = this.#judge(reply);
      await this.#record(reply, verdict);
      return { reply, verdict };
    });
    this.#committed = done.then(
      ({ verdict }) => verdict,
      () => (this.#committed = undefined),
    );
    return (await done).reply;
  }

  submit({ message, taskId = `task_${randomUUID()}` }: SubmitOptions = {}): Submitted {
    const { tool, invocation } = this;
    const request = this.#sent;
    if (!invocation.call.caller) throw needsCredentials();
    message = message?.slice(0, MAX_TASK_MESSAGE_LENGTH);
    const push = this.pushTarget;
    const owner = { callerId: invocation.caller.id, account: this.account };
    this.#task = taskRow({ ...owner, taskId, tool, request, push, message });
    return { status: 'submitted', task_id: taskId, ...(message && { message }) };
  }

  /** Stores the task that this call submitted, if it has this id. */
  async storeTask(taskId: unknown): Promise<void> {
    if (this.#task && this.#task.task_id === taskId)
      await this.agent.state.tasks.insert(this.#task);
  }

  /** Frees the key and rethrows, unless a reply was committed, which then stands. */
  async #handlerFailed(error: unknown): Promise<void> {
    if (!(await this.#committed)) {
      await this.#release();
      throw error;
    }
    this.invocation.log.error({ err: error }, 'The handler failed after its reply was committed');
  }

  /** An account may be suspended after a call. A retry of that call still gets its stored reply. */
  async #resolve(context: CallContext): Promise<string | undefined> {
    if (!this.invocation.call.caller) throw needsCredentials();
    const reference = this.#reference as AccountReference;
    try {
      this.account = await this.agent.resolveAccount(reference, context);
    } catch (error) {
      const keyed = error instanceof ToolError && this.#keyedCall(reference.account_id);
      const stored = keyed && (await this.agent.replies.findRetried(keyed));
      if (stored) return stored;
      throw error;
    }
    if (this.account || this.#route.isStub) return undefined;
    throw new ToolError('ACCOUNT_NOT_FOUND', 'There is no such account.', { field: 'account' });
  }

  /** Before the handler has done anything, so that a buyer can fix the URL and retry. */
  #checkWebhook(): void {
    const push = readPushConfig(this.#request, this.agent.state.webhooks);
    if (push?.authentication) this.invocation.log.info('A webhook uses legacy authentication');
  }

  #keyedCall(accountId: string | undefined): KeyedCall | undefined {
    const { tool, invocation } = this;
    const key = this.#request['idempotency_key'];
    if (typeof key !== 'string' || !invocation.call.caller || this.#route.skipsReplay)
      return undefined;
    const caller = invocation.caller.id;
    const scope = JSON.stringify([caller, accountId]);
    // A stub's reply must not be replayed once the tool is implemented.
    const stub = this.#route.isStub ? tool.name : null;
    const hash = requestHash(tool.name, this.#sent);
    const isWrite = tool.adcp?.mutating ?? false;
    const retryId = () => (isWrite ? digest(caller, key, hash, stub).slice(0, 32) : null);
    return { id: digest(scope, key, stub), scope, caller, requestHash: hash, retryId, isWrite };
  }

  /** A reply keeps the release that it was made in, also after the server has moved on. */
  #replay(stored: string): Outcome {
    const made = JSON.parse(stored) as Reply;
    const reply = this.#enveloped(made) as Reply;
    if (made['adcp_version'] !== undefined) reply['adcp_version'] = made['adcp_version'];
    if (this.#toolAsServed.adcp?.envelope.includes('replayed')) reply['replayed'] = true;
    return succeed(reply);
  }

  #enveloped(reply: unknown): unknown {
    return withEnvelope(this.#toolAsServed, reply, this.#request['context'], this.release);
  }

  /** The tool with the envelope that its replies have in the buyer's release. */
  get #toolAsServed(): ToolDefinition {
    const { tool } = this;
    const envelope = this.release.bridge?.tool(tool.name)?.envelope;
    return envelope && tool.adcp ? { ...tool, adcp: { ...tool.adcp, envelope } } : tool;
  }

  #judge(reply: unknown): JudgedReply {
    const { tool, agent, invocation } = this;
    const request = this.#request;
    // The runtime made this reply, and some tools keep its schema apart from their response's.
    if (this.#isOwnTask(reply) && Object.keys(reply).every((key) => SUBMITTED_FIELDS.has(key))) {
      return succeed(this.#enveloped(reply));
    }
    try {
      const pruned = pruneEnveloped(
        tool,
        withToolInCursor(tool.name, reply),
        request['context'],
        agent.release,
      );
      const guarded = guardPruned(tool, pruned, invocation);
      return succeed(agent.lowering.reply(tool.name, guarded, this.release, invocation));
    } catch (error) {
      if (error instanceof RefusedReply) return error;
      // A getter or a `toJSON` in the reply threw. The handler's work is done all the same.
      invocation.log.error({ err: error }, `${tool.name}: reply refused. It could not be read.`);
      return new RefusedReply();
    }
  }

  #isOwnTask(reply: unknown): reply is Reply {
    if (!this.#task || !isRecord(reply)) return false;
    return reply['status'] === 'submitted' && reply['task_id'] === this.#task.task_id;
  }

  async #record(reply: unknown, verdict: JudgedReply): Promise<void> {
    const { replies } = this.agent;
    if (this.#isOwnTask(reply)) await this.storeTask(reply['task_id']);
    if (!this.#claim) return;
    if (verdict instanceof RefusedReply) await replies.settle(this.#claim, null);
    else if (isFailure(this.tool, verdict.value)) await replies.release(this.#claim);
    else await replies.settle(this.#claim, verdict.json);
  }

  /** For a handler that did not use `commit`, whose work is done whether or not this succeeds. */
  async #recordAlone(reply: unknown, verdict: JudgedReply): Promise<void> {
    if (this.#isOwnTask(reply)) {
      const record = () => this.#record(reply, verdict);
      return this.agent.state.store.atomically(record, this.#transactionOptions);
    }
    // An error would make the buyer retry, and the handler run again.
    await this.#record(reply, verdict).catch((err: unknown) => {
      this.invocation.log.error({ err }, 'The reply could not be stored for retries');
    });
  }

  async #release(): Promise<void> {
    if (!this.#claim) return;
    await this.agent.replies.release(this.#claim).catch((err: unknown) => {
      this.invocation.log.warn({ err }, 'The key stays claimed until its time is up');
    });
  }
}

function needsCredentials(): ToolError {
  return new ToolError('AUTH_MISSING', 'This request needs credentials.');
}
