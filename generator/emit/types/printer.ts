import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { JSONSchema, Options } from 'json-schema-to-typescript';

// json-schema-to-typescript takes a third of a cold run, so it works beside the other emitters.
// The thread's code is text because a thread cannot load TypeScript when we run from source.
const threadCode = `
  const { parentPort, workerData } = require('node:worker_threads');
  const { compile } = require(workerData.library);
  parentPort.on('message', ({ id, schema, name }) => {
    compile(schema, name, workerData.options).then(
      (text) => parentPort.postMessage({ id, text }),
      (error) => parentPort.postMessage({ id, error }),
    );
  });`;

const options: Partial<Options> = {
  bannerComment: '',
  unreachableDefinitions: true,
  // Outlines have no `default`. This stops it from adding `?: never` to arms, which is wrong for
  // those that only narrow a shared part.
  removeOptionalIfDefaultExists: true,
  style: { singleQuote: true, bracketSpacing: true, objectWrap: 'collapse', printWidth: 100 },
};

type Answer = { id: number; text: string } | { id: number; error: unknown };

const waiting = new Map<number, { resolve(text: string): void; reject(error: unknown): void }>();
let thread: Worker | undefined;
let lastId = 0;

function startThread(): Worker {
  const library = createRequire(import.meta.url).resolve('json-schema-to-typescript');
  const started = new Worker(threadCode, {
    eval: true,
    execArgv: [],
    workerData: { library, options },
  });
  return started.on('message', (answer: Answer) => {
    if ('text' in answer) waiting.get(answer.id)?.resolve(answer.text);
    else waiting.get(answer.id)?.reject(answer.error);
    waiting.delete(answer.id);
    if (waiting.size === 0) started.unref();
  });
}

/** The declarations for an outline. */
export function printTypes(schema: JSONSchema, name: string): Promise<string> {
  const id = ++lastId;
  thread ??= startThread();
  thread.ref();
  thread.postMessage({ id, schema, name });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}
