import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type Migrations, openSellerState, ToolError } from 'adcp-codegen/runtime';
import { isInUse } from '../runtime/store/sqlite-connection.js';
import { sqliteFileOf } from '../runtime/store/sqlite-file.js';
import { kindsOf, migrationsOf, servicesOf } from './assemble.js';
import { SettingError } from './base/errors.js';
import type { AgentDefinition } from './model/definition.js';
import type { Seller } from './model/services.js';
import { commandsFor } from './operator/commands.js';
import { spec } from './spec/index.js';
import { type Command, type Commands, fits, printable } from './staff/command.js';
import { recorded, userName } from './staff/record.js';
import { copyCommands } from './staff/storage-commands.js';

type Shell = Seller & Awaited<ReturnType<typeof openSellerState>> & { migrations: Migrations };

const shellCommands: Commands<Shell> = {
  console: {
    takes: '',
    does: 'serve the staff console on CONSOLE_PORT (3001), until it is stopped',
    async run(seller) {
      const { serveConsole } = await import('./console/serve.js');
      const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
      const running = await serveConsole(seller, seller.env);
      await stopped;
      await running.close();
      return '';
    },
  },
  backup: {
    takes: 'FILE',
    does: 'copy a SQLite database, also while the server runs',
    copiesDatabase: true,
    async run(seller, [path = '']) {
      await seller.backUp(path).catch((error: Error) => {
        throw new SettingError(error.message);
      });
      return `Copied to ${path}.`;
    },
  },
  ...copyCommands,
};

/** Runs the operator's command on the seller's database, and returns its exit code. */
export async function runOperator(
  seller: AgentDefinition,
  args: string[],
  env: NodeJS.ProcessEnv,
): Promise<number> {
  const all = new Map<string, Command<Shell>>([
    ...commandsFor(kindsOf(seller)),
    ...Object.entries(shellCommands),
  ]);
  const nameLength = all.has(args.slice(0, 2).join(' ')) ? 2 : 1;
  const command = all.get(args.slice(0, nameLength).join(' '));
  const words = args.slice(nameLength);
  // No command has options, and `cancel ID --help` must not cancel with that as its reason.
  const hasOption = words.some((word) => /^(-h$|--[a-z][a-z-]*(=|$))/.test(word));
  const filled = words.filter((word) => word.trim());
  if (!command || hasOption || !fits(command, words) || !fits(command, filled)) {
    const meant = [...all].filter(([name, each]) =>
      command ? each === command : name.startsWith(`${args[0]} `),
    );
    console.error(usage(meant.length > 0 ? new Map(meant) : all));
    return 2;
  }
  const file = command.copiesDatabase && sqliteFileOf(env.DATABASE_URL || undefined);
  if (file && !existsSync(file)) {
    console.error(`Nothing was copied. There is no database at ${file}. Check DATABASE_URL.`);
    return 1;
  }
  if (file && command.movesDatabase && isInUse(file)) {
    console.error(`Nothing was copied. ${file} is in use. Stop the server and the console first.`);
    return 1;
  }

  const open = async () => openSellerState(spec, { migrations: migrationsOf(seller, env), env });
  const state = await open().catch((error: Error) => console.error(error.message));
  if (!state) return 1;
  try {
    const shell = {
      ...state,
      services: servicesOf(seller, state, env),
      staff: userName(env),
      env,
      migrations: migrationsOf(seller, env),
    };
    const run = () => command.run(shell, words);
    const text = await (command.isAction ? recorded(shell, args, run) : run());
    // A CSV brings its own last line ending.
    if (text) console.log(text.replace(/\n$/, ''));
    return 0;
  } catch (error) {
    if (!(error instanceof ToolError || error instanceof SettingError)) throw error;
    // A refusal may quote a buyer, or its governance agent.
    console.error(error instanceof ToolError ? printable(error.message) : error.message);
    return 1;
  } finally {
    await state.close();
  }
}

function usage(all: Map<string, Command<Shell>>): string {
  const rows = Array.from(all, ([name, { takes, does }]) => [`${name} ${takes}`, does] as const);
  const width = Math.max(...rows.map(([form]) => form.length));
  return [
    'Usage:',
    ...rows.map(([form, does]) => `  operator ${form.padEnd(width)}   ${does}`),
    '',
    'It works on the database in DATABASE_URL. The running server calls the ad server and sends the webhooks.',
  ].join('\n');
}
