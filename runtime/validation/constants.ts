/**
 * For each value that can never change, the checks and field tables that it has passed. The server
 * enters the deeply frozen items of its replies here, so that it need not check them again.
 */
const records = new WeakMap<object, Set<object>>();
let hasRecords = false;

interface Recall {
  /** Set only while a reply is checked, so that no other check pays for the look-up. */
  active: WeakMap<object, Set<object>> | undefined;
}

function sharedRecall(): Recall {
  const holder = globalThis as Record<symbol, Recall | undefined>;
  return (holder[Symbol.for('adcp-codegen.recall')] ??= { active: undefined });
}

/** Generated validators have their own copy of this code, and must see what the server sets. */
export const recall = /* @__PURE__ */ sharedRecall();

/** The caller vouches that `value` is plain JSON and frozen at every depth. */
export function markConstant(value: object): void {
  records.set(value, new Set());
  hasRecords = true;
}

export function passedBy(value: object): Set<object> | undefined {
  return hasRecords ? records.get(value) : undefined;
}

/** Runs a validator so that it skips the constant list items that have passed before. */
export function recalling<Result>(validate: (value: unknown) => Result, value: unknown): Result {
  const outer = recall.active;
  if (hasRecords) recall.active = records;
  try {
    return validate(value);
  } finally {
    recall.active = outer;
  }
}
