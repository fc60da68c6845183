import type { Run } from './command.js';

export interface Flag {
  /** What the value stands for in the help. A flag without one is a switch. */
  value?: string;
  multiple?: true;
  help: string;
}

export interface Command {
  summary: string;
  arguments: string;
  /** The least and the most arguments that it takes. */
  arity: [number, number];
  flags: Record<string, Flag>;
  load(): Promise<{ run: Run }>;
}

const schemas: Flag = { value: 'DIR', help: 'the schema tree (default: schemas/cache)' };

export const commands = new Map<string, Command>(
  Object.entries<Command>({
    generate: {
      summary: 'Write types, validators, tools, handler stubs, a server and a client',
      arguments: '',
      arity: [0, 0],
      flags: {
        schemas,
        out: { value: 'DIR', help: 'where generated code goes (default: generated)' },
        handlers: { value: 'DIR', help: 'where your handlers are (default: handlers)' },
        check: { help: 'write nothing; exit 1 if the output is not up to date' },
        watch: { help: 'generate again whenever a schema or the config changes' },
      },
      load: () => import('./generate.js'),
    },
    sync: {
      summary: 'Fill schemas/cache from the lock, or move to another version',
      arguments: '[VERSION]',
      arity: [0, 1],
      flags: {
        from: { value: 'SOURCE', help: 'a URL, a .tgz file, a folder or npm:SPEC' },
        force: { help: 'replace a tree that was placed or edited by hand' },
      },
      load: () => import('./sync.js'),
    },
    validate: {
      summary: 'Check JSON or JSON Lines files, or standard input, against a schema',
      arguments: 'SCHEMA [FILE...]',
      arity: [1, Infinity],
      flags: { schemas, json: { help: 'print the result as JSON' } },
      load: () => import('./validate.js'),
    },
    diff: {
      summary: 'Say what changed between two versions, and whom it breaks',
      arguments: 'OLD NEW',
      arity: [2, 2],
      flags: {
        format: { value: 'FORMAT', help: 'text (default), markdown or json' },
        'fail-on': {
          value: 'LEVEL',
          help: 'exit 1 on a "breaking" change, or also an "unknown" one',
        },
        all: { help: 'report on every tool, not only the implemented ones' },
      },
      load: () => import('./diff.js'),
    },
    init: {
      summary: 'Scaffold a seller in a new folder',
      arguments: 'DIR',
      arity: [1, 1],
      flags: {
        specialism: { value: 'ID', multiple: true, help: 'such as sales-guaranteed; repeatable' },
        schemas: { value: 'DIR', help: 'a schema tree to use in place of the pinned one' },
        stubs: { help: 'write stubs in place of the working seller' },
      },
      load: () => import('./init.js'),
    },
  }),
);
