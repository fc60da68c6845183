// Progress goes to stderr, because `diff` and `validate` print their results on stdout.

/** Says how far an activity has come: `120 of 800 files`. */
export type ShowDetail = (detail: string) => void;

/** What is going on. A terminal shows the latest on its last line, and a log shows none. */
const activities: { name: string; detail?: string }[] = [];
const redrawMs = 100;
let drawnAt = 0;

function draw(): void {
  const { isTTY, columns } = process.stderr;
  if (!isTTY || process.env['TERM'] === 'dumb') return;
  const latest = activities.at(-1);
  const text = latest ? `${latest.name}... ${latest.detail ?? ''}` : '';
  // A line that wraps cannot be erased.
  process.stderr.write(`\r\x1B[K${text.slice(0, (columns || 80) - 1)}`);
  drawnAt = performance.now();
}

/** A line that stays, also in a log. */
export function report(line: string): void {
  const hidden = activities.splice(0);
  if (hidden.length > 0) draw();
  process.stderr.write(`${line}\n`);
  if (activities.push(...hidden) > 0) draw();
}

/** Names the work for as long as it runs. Most of it holds the thread, so no timer could. */
export function during<Result>(name: string, work: (show: ShowDetail) => Result): Result {
  const activity: (typeof activities)[number] = { name };
  const end = () => {
    activities.splice(activities.indexOf(activity), 1);
    draw();
  };
  activities.push(activity);
  draw();
  let result: Result | undefined;
  try {
    result = work((detail) => {
      activity.detail = detail;
      if (performance.now() - drawnAt >= redrawMs) draw();
    });
    return result instanceof Promise ? (result.finally(end) as Result) : result;
  } finally {
    if (!(result instanceof Promise)) end();
  }
}
