import { commands, type Command } from './commands.js';

function table(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

export function overview(): string {
  return `Usage: adcp-codegen COMMAND [options]

${table([...commands].map(([name, { summary }]) => [name, summary]))}

Run "adcp-codegen COMMAND --help" for a command's options.
Exit codes: 0 fine, 1 a finding, 2 bad usage or unreadable input.`;
}

export function usage(name: string, command: Command): string {
  return `Usage: ${['adcp-codegen', name, command.arguments, '[options]'].filter(Boolean).join(' ')}`;
}

export function commandHelp(name: string, command: Command): string {
  const flags = Object.entries(command.flags).map(([flag, { value, help }]): [string, string] => {
    return [value ? `--${flag} ${value}` : `--${flag}`, help];
  });
  return `${usage(name, command)}\n\n${command.summary}.\n\n${table(flags)}`;
}
