import type { Pattern } from '../../model/types.js';
import { quote } from '../source.js';
import { constant, helper, type Code } from './code.js';

/** An escape, a character class, or the start of a group that captures. */
const tokens = /\\.|\[(?:\\.|[^\]\\])*\]|\((?!\?)/gs;
const backReference = /\\[1-9k]/;
/** Tokens that neither TypeScript nor a linter has an opinion on. */
const plainToken = /^(?:\(|\\[dswDSW$()*+./?[\\\]^{|}]|\[(?!\^\])(?:\\[dsw]|[^\\])+\])$/;

/** A constant that holds the pattern. */
export function regex({ source: written, flags }: Pattern): Code {
  // Nothing reads the groups, and capturing them takes a fifth of the time.
  const source = backReference.test(written)
    ? written
    : written.replaceAll(tokens, (token) => (token === '(' ? '(?:' : token));
  // The engine's own rendering has slashes escaped.
  const text = new RegExp(source, flags).toString();
  const isPlain =
    flags === 'u' &&
    /^[ -~]*$/.test(text) &&
    (source.match(tokens) ?? []).every((token) => plainToken.test(token));
  const built = `/* @__PURE__ */ v.expression(${quote(source)}, ${quote(flags)})`;
  return constant('pattern', isPlain ? text : built);
}

/** `^[...]{least,most}$`, where the class holds only ASCII. */
const countedRun = /^\^(\[(?!\^)[ -[^-~]+\])\{(\d{1,9}),(\d{1,9})\}\$$/;

export function patternCheck(pattern: Pattern, value: string, report: string | undefined): Code {
  const [, characters, least, most] = countedRun.exec(pattern.source) ?? [];
  if (characters === undefined) return helper('pattern', value, regex(pattern), report);
  // Engines count repeats slowly, and the string knows its length.
  const run = regex({ source: `^${characters}*$`, flags: pattern.flags });
  return helper('countedPattern', value, run, String(Number(least)), String(Number(most)), report);
}
