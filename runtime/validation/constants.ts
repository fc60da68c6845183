/**
 * For each value that can never change, the checks and field tables that it has passed. The server
 * enters the deeply frozen items of its replies here, so that it need not check them again.
 */
const records = new WeakMap<object, Set<object>>();
let hasRecords = false;

/** Set only while a reply is checked, so that no other check pays for the look-up. */
export let recall: typeof records | undefined;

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
  const outer = recall;
  if (hasRecords) recall = records;
  try {
    return validate(value);
  } finally {
    recall = outer;
  }
}
