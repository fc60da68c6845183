// The two servers that editors talk to: TypeScript 7's language server, and tsserver.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader } from 'vscode-jsonrpc/node';

/** Lines and characters count from 0. */
export interface Cursor {
  file: string;
  line: number;
  character: number;
}

export interface Editor {
  isTsserver?: true;
  complete(cursor: Cursor): Promise<string[]>;
  hover(cursor: Cursor): Promise<string>;
  close(): void;
}

/** `folder` holds the `node_modules` that TypeScript 7 is in. */
export async function languageServer(folder: string, root: string): Promise<Editor> {
  const tsc = join(folder, 'node_modules/typescript/bin/tsc');
  const server = spawn(process.execPath, [tsc, '--lsp', '--stdio'], { cwd: root });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.onRequest(() => null);
  connection.listen();
  const rootUri = pathToFileURL(root).href;
  await connection.sendRequest('initialize', { processId: process.pid, rootUri, capabilities: {} });
  await connection.sendNotification('initialized', {});
  const opened = new Set<string>();
  const ask = async <Answer>(method: string, { file, ...position }: Cursor) => {
    const uri = pathToFileURL(file).href;
    if (!opened.has(uri)) {
      opened.add(uri);
      const text = readFileSync(file, 'utf8');
      const textDocument = { uri, languageId: 'typescript', version: 1, text };
      await connection.sendNotification('textDocument/didOpen', { textDocument });
    }
    return connection.sendRequest<Answer | null>(method, { textDocument: { uri }, position });
  };
  return {
    async complete(cursor) {
      const list = await ask<{ items: { label: string }[] }>('textDocument/completion', cursor);
      // The label of an optional field ends in `?`.
      return list?.items.map(({ label }) => label.replace(/\?$/, '')) ?? [];
    },
    async hover(cursor) {
      const hover = await ask<{ contents: { value: string } }>('textDocument/hover', cursor);
      return hover?.contents.value ?? '';
    },
    close() {
      connection.dispose();
      server.stdin.end();
    },
  };
}

/** `folder` holds the `node_modules` that TypeScript 5 is in. */
export function tsserver(folder: string, root: string): Editor {
  const program = join(folder, 'node_modules/typescript/lib/tsserver.js');
  const flags = ['--disableAutomaticTypingAcquisition', '--suppressDiagnosticEvents'];
  const server = spawn(process.execPath, [program, ...flags], { cwd: root });
  const waiting = new Map<number | undefined, (body: never) => void>();
  // Its answers are framed like the language server's, but its requests are plain lines.
  new StreamMessageReader(server.stdout).listen((message) => {
    const { request_seq, body } = message as { request_seq?: number; body?: unknown };
    waiting.get(request_seq)?.(body as never);
  });
  let seq = 0;
  const send = (command: string, details: object) => {
    const request = { seq: ++seq, type: 'request', command, arguments: details };
    server.stdin.write(`${JSON.stringify(request)}\n`);
  };
  const ask = <Answer>(command: string, { file, line, character }: Cursor) => {
    send('open', { file });
    send(command, { file, line: line + 1, offset: character + 1 });
    return new Promise<Answer | undefined>((resolve) => waiting.set(seq, resolve));
  };
  return {
    isTsserver: true,
    async complete(cursor) {
      const list = await ask<{ entries: { name: string }[] }>('completionInfo', cursor);
      return list?.entries.map(({ name }) => name) ?? [];
    },
    async hover(cursor) {
      return (await ask<{ documentation: string }>('quickinfo', cursor))?.documentation ?? '';
    },
    close: () => void server.stdin.end(),
  };
}
