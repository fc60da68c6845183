import type { JSONSchema, Options } from 'json-schema-to-typescript';
import { PrinterThread } from './printer-thread.js';

const options: Partial<Options> = {
  bannerComment: '',
  unreachableDefinitions: true,
  // Outlines have no `default`. This stops it from adding `?: never` to arms, which is wrong for
  // those that only narrow a shared part.
  removeOptionalIfDefaultExists: true,
  style: { singleQuote: true, bracketSpacing: true, objectWrap: 'collapse', printWidth: 100 },
};

/** Outlines of this many characters take about as long to print as a thread takes to start. */
const maxPrintedHere = 100_000;

let pendingSize = 0;
let thread: PrinterThread | undefined;
/** Each sends a waiting outline on its way. */
const pending: (() => void)[] = [];

/** The declarations for an outline, whose JSON is about `size` characters long. */
export function printTypes(schema: JSONSchema, name: string, size: number): Promise<string> {
  return new Promise((resolve) => {
    pending.push(() =>
      resolve(thread ? printOnEither(thread, schema, name) : printHere(schema, name)),
    );
    pendingSize += size;
    // Printing is a third of a large run, so there it goes on beside the other emitters.
    if (pendingSize > maxPrintedHere) thread ??= new PrinterThread(options);
    // A run asks for all of its outlines in one go, so by the next turn its size is known.
    if (thread) sendPending();
    else queueMicrotask(sendPending);
  });
}

function sendPending(): void {
  pendingSize = 0;
  for (const send of pending.splice(0)) send();
}

/** Each prints an outline here, unless the thread has begun it. */
const unclaimed: (() => void)[] = [];

/** The thread starts with the first outline. Once this one is idle, it helps from the last. */
function printOnEither(other: PrinterThread, schema: JSONSchema, name: string): Promise<string> {
  const claim = new Int32Array(new SharedArrayBuffer(4));
  return new Promise((resolve, reject) => {
    other.print(schema, name, claim).then((text) => text !== undefined && resolve(text), reject);
    unclaimed.push(() => {
      if (!Atomics.exchange(claim, 0, 1)) printHere(schema, name).then(resolve, reject);
    });
    setImmediate(() => unclaimed.pop()?.());
  });
}

async function printHere(schema: JSONSchema, name: string): Promise<string> {
  const { compile } = await import('json-schema-to-typescript');
  return compile(schema, name, options);
}
