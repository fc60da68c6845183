import { InputError } from '../problems.js';
import { officialSource, parseSource, type Source } from '../sync/source.js';
import { changeServed, syncFrom, syncToLock } from '../sync/sync.js';
import type { Run } from './command.js';

export const run: Run = async ({ positionals: [version], flags, config }) => {
  const listed = (flag: unknown) => (flag ?? []) as string[];
  const options = { force: flags.force === true, drop: listed(flags.drop) };
  const serve = listed(flags.serve);
  const from = typeof flags.from === 'string' ? parseSource(flags.from, config.root) : undefined;
  if (serve.length > 0 && version !== undefined) {
    throw new InputError(`Move to ${version} first, and then add releases with --serve.`);
  }
  if (serve.length > 0 || (options.drop.length > 0 && !from && version === undefined)) {
    await changeServed(config, { ...options, serve, from });
    return 0;
  }
  const source = from
    ? withVersion(from, version)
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
