import { createRequire } from 'node:module';
import type { Worker } from 'node:worker_threads';
import type { JSONSchema, Options } from 'json-schema-to-typescript';
import { runsFromSource } from '../../package-root.js';

// The code is text because a thread cannot load TypeScript when we run from source.
const threadCode = `
  const { parentPort, workerData } = require('node:worker_threads');
  const { compile } = require(workerData.library);
  parentPort.on('message', ({ id, schema, name, claim }) => {
    if (Atomics.exchange(claim, 0, 1)) return parentPort.postMessage({ id });
    compile(schema, name, workerData.options).then(
      (text) => parentPort.postMessage({ id, text }),
      (error) => parentPort.postMessage({ id, error }),
    );
  });`;

type Answer = { id: number; text?: string } | { id: number; error: unknown };

/** json-schema-to-typescript on a thread of its own, which never keeps an idle process alive. */
export class PrinterThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<
    number,
    { resolve(text?: string): void; reject(error: unknown): void }
  >();
  #lastId = 0;

  constructor(options: Partial<Options>) {
    // The build leaves a one-file copy of the library beside the CLI.
    const name = runsFromSource ? 'json-schema-to-typescript' : './type-printer.js';
    const library = createRequire(import.meta.url).resolve(name);
    const threads = process.getBuiltinModule('node:worker_threads');
    this.#worker = new threads.Worker(threadCode, {
      eval: true,
      execArgv: [],
      workerData: { library, options },
    });
    this.#worker.on('message', (answer: Answer) => {
      if ('error' in answer) this.#waiting.get(answer.id)?.reject(answer.error);
      else this.#waiting.get(answer.id)?.resolve(answer.text);
      this.#waiting.delete(answer.id);
      if (this.#waiting.size === 0) this.#worker.unref();
    });
  }

  /** Gives nothing if another thread has set `claim` first. */
  print(schema: JSONSchema, name: string, claim: Int32Array): Promise<string | undefined> {
    const id = ++this.#lastId;
    this.#worker.ref();
    this.#worker.postMessage({ id, schema, name, claim });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}
