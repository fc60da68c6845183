import { formatBytes } from './limits.js';

/** Progress goes to stderr, because `diff` and `validate` print their results on stdout. */
export function report(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** A counter that redraws in place on a terminal, and stays silent in a log. */
export function byteCounter(total: number): { show(received: number): void; clear(): void } {
  const draw = (text: string) => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1B[K${text}`);
  };
  return {
    show: (received) =>
      draw(`  ${formatBytes(received)}${total ? ` of ${formatBytes(total)}` : ''}`),
    clear: () => draw(''),
  };
}
