import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { breathe } from '../../breathe.js';
import { invalidRequest } from '../../dispatch/issues.js';
import type { RuntimeTables } from '../../store/schema.js';
import { sql } from '../../store/sql.js';
import type { Store } from '../../store/store.js';

type Condition = (eb: ExpressionBuilder<RuntimeTables, 'adcp_tasks'>) => Expression<SqlBool>;

const MAX_TEXT_LENGTH = 256;
const BATCH = 32;
const MAX_BUSY_MS = 5;

/** The condition for a caller's tasks that hold `text` in their request or result. */
export async function tasksContaining(
  store: Store,
  caller: string,
  text: string,
): Promise<Condition> {
  if (text.length > MAX_TEXT_LENGTH) {
    const message = `must be at most ${MAX_TEXT_LENGTH} characters`;
    throw invalidRequest([{ pointer: '/filters/context_contains', keyword: 'maxLength', message }]);
  }
  const escaped = JSON.stringify(text).slice(1, -1);
  if (store.dialect === 'postgres') {
    const columns = ['request', 'result'] as const;
    return (eb) =>
      eb.or(columns.map((column) => eb(eb.fn('strpos', [column, eb.val(escaped)]), '>', 0)));
  }
  const ids = JSON.stringify(await scan(store, caller, escaped));
  return (eb) => {
    const listed = eb.fn<{ value: string }>('json_each', [eb.val(ids)]).as('listed');
    return eb('task_id', 'in', eb.selectFrom(listed).select('listed.value'));
  };
}

/** SQLite searches on the event loop, so it takes a few rows at a time and lets others in. */
async function scan(store: Store, caller: string, text: string): Promise<string[]> {
  const ids: string[] = [];
  for (let after = sql``; ;) {
    const rows = await store.rows<{ task_id: string; has_text: number | null }>(sql`select task_id,
        instr(request, ${text}) or instr(result, ${text}) as has_text
      from adcp_tasks where caller_id = ${caller} ${after} order by task_id limit ${BATCH}`);
    for (const row of rows) if (row.has_text) ids.push(row.task_id);
    if (rows.length < BATCH) return ids;
    after = sql`and task_id > ${rows.at(-1)!.task_id}`;
    await breathe(MAX_BUSY_MS);
  }
}
