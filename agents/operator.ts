import { userInfo } from 'node:os';
import { type Migrations, openSellerState, ToolError } from 'adcp-codegen/runtime';
import { migrationsOf, servicesOf } from './assemble.js';
import { SettingError } from './base/errors.js';
import type { AgentDefinition } from './model/definition.js';
import type { Seller } from './model/services.js';
import { commands } from './operator/commands.js';
import { spec } from './spec/index.js';
import type { Command, Commands } from './staff/command.js';
import { recorded } from './staff/record.js';
import { copyCommands } from './staff/storage-commands.js';

type Shell = Seller & Awaited<ReturnType<typeof openSellerState>> & { migrations: Migrations };

const shellCommands: Commands<Shell> = {
  backup: {
    takes: 'FILE',
    does: 'copy a SQLite database, also while the server runs',
    words: [1, 1],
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
  const all = new Map<string, Command<Shell>>([...commands, ...Object.entries(shellCommands)]);
  const nameLength = all.has(args.slice(0, 2).join(' ')) ? 2 : 1;
  const command = all.get(args.slice(0, nameLength).join(' '));
  const words = args.slice(nameLength);
  if (!command || words.length < command.words[0] || words.length > command.words[1]) {
    console.error(usage(all));
    return 2;
  }

  const open = async () => openSellerState(spec, { migrations: migrationsOf(seller, env), env });
  const state = await open().catch((error: Error) => console.error(error.message));
  if (!state) return 1;
  try {
    const shell = {
      ...state,
      services: servicesOf(seller, state, env),
      staff: nameIn(env),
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
    console.error(error.message);
    return 1;
  } finally {
    await state.close();
  }
}

function nameIn(env: NodeJS.ProcessEnv): string {
  try {
    return env.STAFF_NAME?.trim() || userInfo().username;
  } catch {
    // A container may run as a user that has only a number.
    return `user ${process.getuid?.()}`;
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
