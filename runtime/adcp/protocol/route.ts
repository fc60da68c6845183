import type { Handler } from '../../definition.js';

export interface Route extends Handler {
  /** Set on the runtime's own tools that have no account, or that find it themselves. */
  readonly skipsAccount?: boolean;
  readonly skipsReplay?: boolean;
}
