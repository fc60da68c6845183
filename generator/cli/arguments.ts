import { isAbsolute, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadConfig, type Config } from '../config.js';
import { InputError } from '../problems.js';
import { didYouMean } from '../suggest.js';
import type { Invocation } from './command.js';
import type { Command } from './commands.js';
import { usage } from './help.js';

export function parseInvocation(name: string, command: Command, args: string[]): Invocation {
  const refuse = (cause: string) => new InputError(`error: ${cause}\n${usage(name, command)}`);
  const declared = new Map(Object.entries(command.flags));
  const options = Object.fromEntries(
    [...declared].map(([flag, { value, multiple = false }]) => {
      return [flag, { type: value ? ('string' as const) : ('boolean' as const), multiple }];
    }),
  );
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = declared.get(token.name);
    if (!flag) {
      const known = [...declared.keys()].map((each) => `--${each}`);
      const hint = didYouMean(token.rawName, known) || ` Its options are ${known.join(', ')}.`;
      throw refuse(`${name} has no option ${token.rawName}.${hint}`);
    }
    if (flag.value && (!token.value || (!token.inlineValue && token.value.startsWith('--')))) {
      throw refuse(`${token.rawName} needs a value: ${token.rawName} ${flag.value}.`);
    }
    if (!flag.value && token.value !== undefined) throw refuse(`${token.rawName} takes no value.`);
  }
  const [least, most] = command.arity;
  if (positionals.length < least) throw refuse(`${name} needs ${command.arguments}.`);
  if (positionals.length > most) throw refuse(`Unexpected argument "${positionals[most]}".`);
  return { positionals, flags: values, config: configWithFlags(values) };
}

export function configWithFlags(flags: Invocation['flags']): Config {
  const config = loadConfig(process.cwd());
  // Handlers that live inside the output folder go where it goes.
  const inOut = relative(config.out, config.handlers);
  if (typeof flags['out'] === 'string' && !inOut.startsWith('..') && !isAbsolute(inOut)) {
    config.handlers = resolve(flags['out'], inOut);
  }
  for (const key of ['schemas', 'out', 'handlers'] as const) {
    const value = flags[key];
    if (typeof value === 'string') config[key] = resolve(value);
  }
  return config;
}
