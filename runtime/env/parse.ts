import { parse } from 'dotenv';

const space = String.raw`[^\S\n]`;
const quoted = /"(?:\\"|[^"])*"|'[^']*'|`[^`]*`/.source;
const bare = /[^\s#"'`“”‘’](?:[^#\n]*[^#\s])?/.source;
const name = String.raw`(?:export${space}+)?[A-Za-z_][\w.-]*${space}*=`;

/** One setting, comment or blank line. A comment needs a space before it: `pa#ss` is ambiguous. */
const statement = new RegExp(
  `${space}*(?:${name}${space}*(?:(${quoted}|${bare})${space}*)?)?(?:(?<!\\S)#[^\\n]*)?\\n`,
  'y',
);
/** Inside a value, this is a later setting that an unclosed quote has swallowed. */
const swallowed = /\n\s*(export\s+)?(PORT|HOST|[A-Z]+_[A-Z_]+)\s*=/;

/**
 * The settings in a `.env` file. dotenv skips a line that it cannot read, which could switch keys
 * off unnoticed, so such a line is refused. Errors never repeat a value: it may be a secret.
 */
export function parseEnvFile(content: string, file: string): Map<string, string> {
  const text = `${content.replaceAll(/\r\n?/g, '\n')}\n`;
  const settings = new Map<string, string>();
  for (let start = 0; start < text.length;) {
    const refuse = (cause: string) =>
      new Error(`${file}:${text.slice(0, start).split('\n').length}: error: ${cause}`);
    statement.lastIndex = start;
    const [source, value = ''] = statement.exec(text) ?? [];
    if (source === undefined || swallowed.test(value) || /[\0\uFFFD]/.test(value)) {
      throw refuse(causeOf(text.slice(start, text.indexOf('\n', start))));
    }
    for (const [key, parsed] of Object.entries(parse(source))) {
      if ((settings.get(key) ?? parsed) !== parsed) {
        throw refuse(`${key} has another value on an earlier line. Keep one of them.`);
      }
      settings.set(key, parsed);
    }
    start += source.length;
  }
  return settings;
}

function causeOf(line: string): string {
  if (/[\0\uFFFD]/.test(line)) return 'This line is not UTF-8. Save the file as UTF-8.';
  if (!new RegExp(`^\\s*${name}`).test(line)) return 'Write NAME=value, or # before a comment.';
  if (/^[^=]*=\s*["'`“”‘’]/.test(line)) {
    return 'A quoted value needs the same straight quote at both ends, and nothing after it.';
  }
  return 'Put quotes around a value that holds #, or a space before a comment.';
}
