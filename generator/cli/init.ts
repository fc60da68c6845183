import { resolve } from 'node:path';
import { scaffold } from '../scaffold/index.js';
import type { Run } from './command.js';

export const run: Run = async ({ positionals: [folder = '.'], flags }) => {
  const target = resolve(folder);
  const { version, specialisms, tools, requiredStubs, otherStubs } = await scaffold(target, {
    specialisms: [flags.specialism ?? []].flat().flatMap((ids) => String(ids).split(',')),
    schemas: typeof flags.schemas === 'string' ? flags.schemas : undefined,
    stubsOnly: flags.stubs === true,
  });

  const stubs = requiredStubs.length + otherStubs.length;
  const state = stubs > 0 ? `${stubs} still to write (see TODO.md)` : 'all working';
  const steps = target === process.cwd() ? [] : [`cd ${shellWord(folder)}`];
  steps.push('npm install', 'npm run dev');
  console.log(`Created ${folder}: AdCP ${version}, ${specialisms.join(', ')}.`);
  console.log(`Handlers: ${tools.length}, ${state}. A key for buyers is in .env.`);
  console.log(`\nNext:\n  ${steps.join('\n  ')}`);
  return 0;
};

function shellWord(text: string): string {
  return /^[\w./:\\-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
