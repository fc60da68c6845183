// The runtime is compiled without a spec, so here `tsc` holds the names in its own replies to the
// locked one's. At run time the outbound guard checks them against the user's.
import type { ProtocolEnvelope } from '../../../generated/types/core/protocol-envelope.js';
import type { GetTaskStatusResponse } from '../../../generated/types/protocol/get-task-status-response.js';
import type { ListTasksResponse } from '../../../generated/types/protocol/list-tasks-response.js';
import type { WireError } from '../../../runtime/adcp/protocol/envelope.js';
import type { listTasks } from '../../../runtime/adcp/tasks/list.js';
import type { getTaskStatus } from '../../../runtime/adcp/tasks/status.js';
import type { FieldOf, ItemOf } from '../../../runtime/exact/parts.js';

/** Fails to compile, with both types in the message, unless `Actual` is an `Expected`. */
type MustBe<Expected, Actual extends Expected> = Actual;

/** The names in `Own`, at any depth, that `Spec` does not declare. */
type Undeclared<Own, Spec> = Own extends readonly (infer Item)[]
  ? Undeclared<Item, ItemOf<Spec>>
  : Own extends object
    ? string extends keyof Own
      ? never
      : {
          [Key in keyof Own]-?: [FieldOf<Spec, Key>] extends [never]
            ? Key
            : Undeclared<Own[Key], FieldOf<Spec, Key>>;
        }[keyof Own]
    : never;

export type Checks = [
  MustBe<never, Undeclared<Awaited<ReturnType<typeof getTaskStatus>>, GetTaskStatusResponse>>,
  MustBe<never, Undeclared<Awaited<ReturnType<typeof listTasks>>, ListTasksResponse>>,
  MustBe<never, Undeclared<{ adcp_error: WireError }, ProtocolEnvelope>>,
];
