import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, watch } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Config } from '../config.js';
import { isWithin } from '../is-within.js';
import { packageRoot } from '../package-root.js';

/** An editor saves a file in several steps, and `codegen` writes many. */
const settleMs = 30;
const standbyScript = join(packageRoot, 'templates/dev/standby.js');
const notSource = /^(\.|(node_modules|data|dist|schemas|vendor|tests)$)/;

/**
 * Runs a program, and again after each change to the project's code or `.env`, until a signal.
 * Loading generated/ is most of a start, so the next process has always done that already.
 */
export async function runOnChange(config: Config, entry: string, args: string[]): Promise<void> {
  const prepare = () => {
    const child = fork(standbyScript, [resolve(entry), ...args], { execArgv: ['--import', 'tsx'] });
    child.send(unchangingModules(config));
    return child;
  };
  let running: ChildProcess | undefined;
  let standby: ChildProcess | undefined;
  let isStandbyStale = false;

  async function restart(): Promise<void> {
    const isStale = isStandbyStale || !standby?.connected;
    isStandbyStale = false;
    await Promise.all([stop(running), isStale && stop(standby)]);
    running = isStale ? prepare() : standby!;
    running.send('run');
    standby = prepare();
  }

  let work = restart();
  let timer: NodeJS.Timeout | undefined;
  const watchers = watchProject(config.root, (path) => {
    isStandbyStale ||= isWithin(path, config.out) && !isWithin(path, config.handlers);
    clearTimeout(timer);
    timer = setTimeout(() => void (work = work.then(restart)), settleMs);
  });
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  clearTimeout(timer);
  for (const watcher of watchers) watcher.close();
  await work;
  await Promise.all([stop(running), stop(standby)]);
}

/** SIGINT closes a server at once, where SIGTERM would first wait for a load balancer. */
async function stop(child: ChildProcess | undefined): Promise<void> {
  if (child?.kill('SIGINT')) await once(child, 'exit');
}

/** The generated modules that import no file of the user's. */
function unchangingModules({ out, formats }: Config): string[] {
  if (typeof formats === 'object' || !existsSync(out)) return [];
  return readdirSync(out, { recursive: true, encoding: 'utf8' })
    .filter((path) =>
      /^(tools|validators[/\\]v\d.*|releases[/\\].+|(seller|signals)[/\\]handlers)[/\\][^/\\]+\.ts$/.test(
        path,
      ),
    )
    .map((path) => join(out, path));
}

function watchProject(root: string, onChange: (path: string) => void) {
  const follow = (folder: string, recursive: boolean, names: RegExp) =>
    watch(folder, { recursive }, (_event, name) => {
      if (name && names.test(name)) onChange(join(folder, name));
    });
  const folders = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !notSource.test(entry.name))
    .map(({ name }) => follow(join(root, name), true, /\.([cm]?[jt]sx?|json)$/));
  return [follow(root, false, /^\.env$|\.[cm]?[jt]s$/), ...folders];
}
