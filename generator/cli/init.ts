import { resolve } from 'node:path';
import { counted } from '../../runtime/validation/messages.js';
import { scaffold } from '../scaffold/index.js';
import type { Run } from './command.js';

export const run: Run = async ({ positionals: [folder = '.'], flags }) => {
  const target = resolve(folder);
  const { version, specialisms, tools, kits } = await scaffold(target, {
    specialisms: [flags.specialism ?? []].flat().flatMap((ids) => String(ids).split(',')),
    schemas: typeof flags.schemas === 'string' ? flags.schemas : undefined,
    stubsOnly: flags.stubs === true,
  });

  const stubs =
    tools.length > 0 ? [`${counted(tools.length, 'handler')} to write (see TODO.md)`] : [];
  const contents = [...kits.map(({ title }) => `a working ${title}`), ...stubs].join(' and ');
  const steps = target === process.cwd() ? [] : [`cd ${shellWord(folder)}`];
  steps.push('npm install', 'npm run dev');
  console.log(`Created ${folder}: AdCP ${version}, ${specialisms.join(', ')}.`);
  console.log(`It has ${contents}. A key for buyers is in .env.`);
  console.log(`\nNext:\n  ${steps.join('\n  ')}`);
  return 0;
};

function shellWord(text: string): string {
  return /^[\w./:\\-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
