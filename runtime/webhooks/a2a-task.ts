const FAILED_STATES = ['failed', 'rejected', 'canceled'];

/** An A2A 0.3 task whose one data part is AdCP's webhook payload. */
export function inA2aTask(payload: object): object {
  const {
    idempotency_key,
    task_id: id = idempotency_key,
    status,
    timestamp,
  } = payload as Record<string, unknown>;
  return {
    kind: 'task',
    id,
    contextId: id,
    status: { state: FAILED_STATES.find((state) => state === status) ?? 'completed', timestamp },
    artifacts: [{ artifactId: 'result', parts: [{ kind: 'data', data: payload }] }],
  };
}
