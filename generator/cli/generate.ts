import { counted } from '../../runtime/validation/messages.js';
import { usesCache, type Config } from '../config.js';
import { generate, type Report } from '../generate.js';
import { formatProblem, shownPath } from '../problems.js';
import { describeEdit, ensureCache, takePreviousTree } from '../sync/index.js';
import { configWithFlags } from './config-with-flags.js';
import type { Run } from './command.js';

export const run: Run = async ({ config, flags }) => {
  if (flags['check']) return check(config);
  if (!flags['watch']) return write(config);
  const { watch } = await import('./watch.js');
  return watch(() => configWithFlags(flags), config, write);
};

async function generateAndWarn(config: Config, options: { check: boolean }): Promise<Report> {
  if (usesCache(config)) await ensureCache(config);
  const report = await generate(config, options);
  for (const warning of report.warnings) console.error(formatProblem(warning));
  return report;
}

async function write(config: Config): Promise<0> {
  const { changes, schemaCount, handlerCount } = await generateAndWarn(config, { check: false });
  const written = changes.filter(({ text }) => text !== undefined).length;
  const removed = changes.filter(({ kind, keep }) => kind === 'left-over' && !keep).length;
  const outcome = `${counted(written, 'file')} written${removed ? `, ${removed} removed` : ''}`;
  const subject = `${counted(schemaCount, 'schema')}, ${counted(handlerCount, 'tool')}`;
  console.log(
    `${shownPath(config.out)}: ${subject}; ${written + removed ? outcome : 'up to date'}.`,
  );

  const previous = usesCache(config) ? takePreviousTree(config) : undefined;
  if (previous) {
    const { shortReport } = await import('../core/report.js');
    console.log(`\n${await shortReport(previous, config)}`);
  }
  return 0;
}

async function check(config: Config): Promise<0 | 1> {
  const { changes } = await generateAndWarn(config, { check: true });
  for (const { kind, path } of changes) console.log(`${kind.padEnd(11)}  ${shownPath(path)}`);
  const edit = usesCache(config) ? describeEdit(config) : undefined;
  if (edit) console.log(edit);
  if (changes.length === 0) {
    if (edit) return 1;
    console.log(`${shownPath(config.out)}: up to date.`);
    return 0;
  }
  console.log(`${counted(changes.length, 'file')} out of date. Run "adcp-codegen generate".`);
  return 1;
}
