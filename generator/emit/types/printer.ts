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
    pending.push(() => resolve(thread ? thread.print(schema, name) : printHere(schema, name)));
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

async function printHere(schema: JSONSchema, name: string): Promise<string> {
  const { compile } = await import('json-schema-to-typescript');
  return compile(schema, name, options);
}
