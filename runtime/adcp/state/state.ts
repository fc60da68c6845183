import type { Logger } from 'pino';
import type { AdcpSpec } from '../../definition.js';
import type { DispatchEnvironment } from '../../dispatch/types.js';
import { openStore } from '../../store/open.js';
import type { Store } from '../../store/store.js';
import type { Migrations } from '../../store/types.js';
import { type Reach, readReach } from '../../webhooks/address-filter.js';
import { createOutbox } from '../../webhooks/outbox.js';
import type { Protocol } from '../protocol/envelope.js';
import { TaskStore } from '../tasks/store.js';
import type { SellerState } from '../api/types.js';
import { releaseOf } from '../protocol/versions.js';

export interface StateSettings {
  migrations: Migrations | undefined;
  env: DispatchEnvironment['env'];
  mode: DispatchEnvironment['mode'];
  log: Logger;
  onWebhookQueued: () => void;
  handlerTimeoutMs?: number;
}

const MIN_STATEMENT_TIMEOUT_MS = 30_000;

export interface State extends SellerState {
  readonly store: Store;
  readonly tasks: TaskStore;
  readonly reach: Reach;
  close(): Promise<void>;
}

export async function openState(spec: AdcpSpec, settings: StateSettings): Promise<State> {
  const { migrations, env, mode, log, handlerTimeoutMs = 0 } = settings;
  const protocol: Protocol = { spec, release: releaseOf(spec) };
  const reach = readReach(env);
  const url = env['DATABASE_URL'] || undefined;
  const store = await openStore(url, {
    migrations,
    isTemporary: !url && mode === 'test',
    statementTimeoutMs: Math.ceil(Math.max(MIN_STATEMENT_TIMEOUT_MS, handlerTimeoutMs)),
  });
  const webhooks = createOutbox(store, reach, settings.onWebhookQueued);
  return {
    store,
    reach,
    webhooks,
    dialect: store.dialect,
    tasks: new TaskStore({ store, webhooks, protocol, log, isStrict: mode !== 'production' }),
    get db() {
      return store.db;
    },
    transaction: (work) => store.transaction(work),
    close: () => store.close(),
  };
}
