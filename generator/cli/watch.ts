import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { configFile, type Config } from '../config.js';
import { openSource } from '../load/files/source-files.js';
import { isSourcePath, schemaEntries } from '../load/files/walk.js';
import { describeFailure, shownPath } from '../problems.js';

const interval = 250;

/**
 * Generates now and after every change. It polls, because file events miss a folder that is swapped
 * (as `sync` does), linked or mounted into a container.
 */
export async function watch(
  reloadConfig: () => Config,
  first: Config,
  generate: (config: Config) => Promise<unknown>,
): Promise<never> {
  let config = first;
  let seen: string | undefined;
  for (; ; await sleep(interval)) {
    const state = inputState(config);
    if (state === seen) continue;
    seen = state;
    try {
      await generate((config = reloadConfig()));
    } catch (error) {
      console.error(describeFailure(error));
    }
    console.log(`Watching ${shownPath(config.schemas)} for changes.`);
  }
}

function inputState({ root, lock, schemas, overlay, remotes }: Config): string {
  const folders = [schemas, overlay ?? [], Object.values(remotes)].flat();
  const files = [join(root, configFile), lock, ...folders.flatMap(filesIn)];
  return files
    .map((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return `${path} ${stats?.size} ${stats?.ctimeMs}`;
    })
    .join();
}

function filesIn(folder: string): string[] {
  try {
    const { texts, isOneFile, folder: around = '' } = openSource(folder);
    if (!isOneFile) return texts.map(({ origin }) => origin);
    // A single file may refer to those beside it.
    const beside = schemaEntries(around, isSourcePath).filter(({ isFolder }) => !isFolder);
    return beside.map(({ name }) => join(around, name));
  } catch {
    // Generating reports what is wrong with it.
    return [folder];
  }
}
