#!/usr/bin/env node
import { createRequire } from 'node:module';
import { describeFailure, InputError } from '../problems.js';
import { commands } from './commands.js';
import { commandHelp, overview } from './help.js';

const asksForHelp = (word: string) => word === '--help' || word === '-h';

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) throw new InputError(overview());
  if (name === '--version' || name === '-v') {
    const { version } = createRequire(import.meta.url)('adcp-codegen/package.json') as {
      version: string;
    };
    return print(version);
  }
  if (name === 'help' && args[0] !== undefined) return main([args[0], '--help']);
  if (name === 'help' || asksForHelp(name)) return print(overview());
  const command = commands.get(name);
  if (!command) {
    const { didYouMean } = await import('../suggest.js');
    const hint = didYouMean(name, commands.keys()) || `\n${overview()}`;
    throw new InputError(`error: "${name}" is not a command.${hint}`);
  }
  if (args.some(asksForHelp)) return print(commandHelp(name, command));
  const { parseInvocation } = await import('./arguments.js');
  const invocation = parseInvocation(name, command, args);
  return (await command.load()).run(invocation);
}

function print(text: string): 0 {
  console.log(text);
  return 0;
}

// A reader such as `head` may close the pipe before we are done.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  console.error(describeFailure(error));
  process.exitCode = 2;
}
