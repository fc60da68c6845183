import { diffForProject } from '../core/report.js';
import { formatMarkdown } from '../diff/format/markdown.js';
import { formatText } from '../diff/format/text.js';
import type { Report, Verdict } from '../diff/types.js';
import { InputError } from '../problems.js';
import { didYouMean } from '../suggest.js';
import { openSource } from '../sync/index.js';
import type { Run } from './command.js';

const formats = new Map<string, (report: Report) => string>([
  ['text', formatText],
  ['markdown', formatMarkdown],
  ['json', (report) => JSON.stringify(report, null, 2)],
]);

const failures = new Map<string, Verdict[]>([
  ['breaking', [true]],
  ['unknown', [true, 'unknown']],
]);

export const run: Run = async ({ positionals: [before = '', after = ''], flags, config }) => {
  const format = choose(flags.format, 'format', formats) ?? formatText;
  const failOn = choose(flags.failOn, 'fail-on', failures) ?? [];
  const sources = { old: await openSource(before, config), new: await openSource(after, config) };
  const report = await diffForProject(sources, config, flags.all === true);
  for (const warning of report.leftOut ?? []) console.error(warning);
  console.log(format(report));
  return report.changes.some(({ breaking }) => failOn.includes(breaking)) ? 1 : 0;
};

function choose<Value>(given: unknown, flag: string, choices: Map<string, Value>) {
  if (typeof given !== 'string') return undefined;
  const choice = choices.get(given);
  if (choice !== undefined) return choice;
  const hint = didYouMean(given, choices.keys()) || ` Use ${[...choices.keys()].join(' or ')}.`;
  throw new InputError(`error: "${given}" is not a value of --${flag}.${hint}`);
}
