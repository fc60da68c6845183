import { InputError } from '../problems.js';
import { officialSource, parseSource, type Source } from '../sync/source.js';
import { syncFrom, syncToLock } from '../sync/sync.js';
import type { Run } from './command.js';

export const run: Run = async ({ positionals: [version], flags, config }) => {
  const options = { force: flags.force === true };
  const source =
    typeof flags.from === 'string'
      ? withVersion(parseSource(flags.from, config.root), version)
      : version !== undefined && officialSource(version);
  if (!source) return (await syncToLock(config, options)) === 'edited' ? 1 : 0;
  await syncFrom(config, source, options);
  return 0;
};

function withVersion(source: Source, version?: string): Source {
  if (version && source.choice) {
    throw new InputError(`Both ${version} and #${source.choice} choose a tree. Give one of them.`);
  }
  return { ...source, choice: version ?? source.choice };
}
