import type { Logger } from 'pino';
import { StoredBuyers } from '../../buyers/records.js';
import type { AdcpSpec } from '../../definition.js';
import type { DispatchEnvironment } from '../../dispatch/types.js';
import { readReach } from '../../outbound/address-filter.js';
import { FilteredOutbound } from '../../outbound/outbound.js';
import { outboxFor, StoredOutbox } from '../../outbox/outbox.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';
import type { Migrations } from '../../store/types.js';
import { queueWebhooks } from '../../webhooks/queue.js';
import type { SellerState } from '../api/types.js';
import type { Protocol, Reply } from '../protocol/envelope.js';
import { releaseOf } from '../protocol/release-name.js';
import { guardWebhook } from '../protocol/webhook-guard.js';
import { TaskStore } from '../tasks/store.js';

export interface StateSettings {
  migrations: Migrations | undefined;
  env: DispatchEnvironment['env'];
  mode: DispatchEnvironment['mode'];
  log: Logger;
  /** Known only to the server, which then refuses any other. */
  outboxKinds?: ReadonlySet<string>;
  handlerTimeoutMs?: number;
}

const MIN_STATEMENT_TIMEOUT_MS = 30_000;

export interface State extends SellerState {
  readonly store: Store;
  readonly buyers: StoredBuyers;
  readonly tasks: TaskStore;
  readonly outbox: StoredOutbox;
  readonly outbound: FilteredOutbound;
  /** The same state, with its work counted against one caller's share. */
  forCaller(caller: string): SellerState;
  backUp(path: string): Promise<void>;
  close(): Promise<void>;
}

export async function openState(spec: AdcpSpec, settings: StateSettings): Promise<State> {
  const { migrations, env, mode, log, handlerTimeoutMs = 0 } = settings;
  const protocol: Protocol = { spec, release: releaseOf(spec) };
  const outbound = new FilteredOutbound(readReach(env));
  const url = env['DATABASE_URL'] || (mode === 'test' ? 'file::memory:' : undefined);
  const store = await openStore(url, {
    migrations,
    statementTimeoutMs: Math.ceil(Math.max(MIN_STATEMENT_TIMEOUT_MS, handlerTimeoutMs)),
  });
  const buyers = await openBuyers(store, env);
  const outbox = new StoredOutbox(store, settings.outboxKinds);
  const strictness = { log, isStrict: mode !== 'production' };
  // A task's result is guarded when it is stored, and the rest of its webhook is the runtime's own.
  const tasks = new TaskStore({
    store,
    webhooks: queueWebhooks({ outbox, outbound }),
    protocol,
    ...strictness,
  });
  const guard = (payload: Reply) => guardWebhook(payload, protocol, strictness);
  const webhooksOf = (caller?: string) => queueWebhooks({ outbox, outbound, guard }, caller);
  const shared = { dialect: store.dialect, buyers, tasks, outbound };
  return {
    ...shared,
    store,
    outbox,
    webhooks: webhooksOf(),
    get db() {
      return store.db;
    },
    transaction: (work) => store.transaction(work),
    forCaller: (caller) => ({
      ...shared,
      outbox: outboxFor(outbox, caller),
      webhooks: webhooksOf(caller),
      db: store.dbFor(caller),
      transaction: (work) => store.transaction(work, { caller }),
    }),
    backUp: (path) => store.backUp(path),
    close: () => store.close(),
  };
}

async function openBuyers(store: Store, env: StateSettings['env']): Promise<StoredBuyers> {
  try {
    const buyers = new StoredBuyers(store, env);
    await buyers.refresh();
    return buyers;
  } catch (error) {
    await store.close();
    throw error;
  }
}
