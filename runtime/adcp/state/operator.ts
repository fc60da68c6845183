import type { AdcpSpec } from '../../definition.js';
import type { DispatchEnvironment } from '../../dispatch/types.js';
import type { SellerState, StateOptions } from '../api/types.js';

export interface OperatorOptions extends StateOptions {
  /** Default: `process.env`. */
  env?: DispatchEnvironment['env'];
}

export interface OperatorState extends SellerState {
  /** Copies a SQLite database to a new file, also while a server is using it. */
  backUp(path: string): Promise<void>;
  close(): Promise<void>;
}

/**
 * Opens a seller's database from a process that is not its server, such as a command that approves
 * a buy. What is put in the outbox here is sent by the server.
 */
export async function openSellerState(
  spec: AdcpSpec,
  { migrations, env = process.env }: OperatorOptions = {},
): Promise<OperatorState> {
  const [{ openState }, { default: pino }] = await Promise.all([
    import('./state.js'),
    import('pino'),
  ]);
  const log = pino(process.stderr);
  return openState(spec, { migrations, env, log, mode: 'production' });
}
