import { openSellerState, ToolError } from 'adcp-codegen/runtime';
import { spec } from './spec/index.js';
import { migrationsOf, servicesOf } from './assemble.js';
import type { SellerDefinition } from './model/definition.js';
import { commands } from './operator/commands.js';
import { SettingError } from './base/errors.js';

/** Runs the operator's command on the seller's database, and returns its exit code. */
export async function runOperator(
  seller: SellerDefinition,
  [name = '', ...words]: string[],
  env: NodeJS.ProcessEnv,
): Promise<number> {
  const command = commands.get(name);
  const [least, most] = command?.words ?? [Infinity, 0];
  if (!command || words.length < least || words.length > most) {
    console.error(usage());
    return 2;
  }

  const open = async () => openSellerState(spec, { migrations: migrationsOf(seller, env), env });
  const state = await open().catch((error: Error) => console.error(error.message));
  if (!state) return 1;
  try {
    console.log(await command.run({ ...state, services: servicesOf(seller, state, env) }, words));
    return 0;
  } catch (error) {
    if (!(error instanceof ToolError || error instanceof SettingError)) throw error;
    console.error(error.message);
    return 1;
  } finally {
    await state.close();
  }
}

function usage(): string {
  const rows = Array.from(
    commands,
    ([name, { takes, does }]) => [`${name} ${takes}`, does] as const,
  );
  const width = Math.max(...rows.map(([form]) => form.length));
  return [
    'Usage:',
    ...rows.map(([form, does]) => `  operator ${form.padEnd(width)}   ${does}`),
    '',
    'It works on the database in DATABASE_URL. The running server calls the ad server and sends the webhooks.',
  ].join('\n');
}
