import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOOPBACK_ONLY } from './seller.js';

/** AdCP's own SDK. It is large, so it is kept out of the project's dependencies. */
const SDK_VERSION = '14.0.0-beta.7';

export interface Runner {
  folder: string;
  /** The release whose storyboards it runs. */
  version: string;
}

/** Installs the SDK on first use, unless `ADCP_SDK_DIR` names a copy of it. */
export function installRunner(specVersion: string): Runner {
  const folder = realpathSync(process.env.ADCP_SDK_DIR || install());
  const releases = readdirSync(join(folder, 'compliance/cache'));
  const line = /^\d+\.\d+\./.exec(specVersion)?.[0] ?? specVersion;
  const ofLine = releases.filter((release) => release.startsWith(line));
  const version = ofLine.find((release) => !release.includes('-')) ?? ofLine.at(-1);
  if (!version) {
    throw new Error(`There are storyboards for ${releases.join(', ')}, not for ${specVersion}.`);
  }
  return { folder, version };
}

function install(): string {
  const cache = join('.cache/comply', SDK_VERSION);
  const marker = join(cache, 'installed');
  if (!existsSync(marker)) {
    console.error(`Installing @adcp/sdk ${SDK_VERSION} in ${cache}. This happens once.`);
    mkdirSync(cache, { recursive: true });
    const manifest = { private: true, dependencies: { '@adcp/sdk': SDK_VERSION } };
    writeFileSync(join(cache, 'package.json'), JSON.stringify(manifest));
    execSync('npm install --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: cache,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    writeFileSync(marker, '');
  }
  return join(cache, 'node_modules/@adcp/sdk');
}

/** Runs the `adcp` command and gives its JSON. Its exit code does not say whether steps failed. */
export async function adcp(runner: Runner, args: string[], output: string): Promise<unknown> {
  const stdout = openSync(output, 'w');
  const command = [join(runner.folder, 'bin/adcp.js'), ...args];
  const child = spawn(
    process.execPath,
    [...LOOPBACK_ONLY, ...command, '--compliance-version', runner.version],
    { env: { ...process.env, ADCP_SKIP_VERSION_CHECK: '1' }, stdio: ['ignore', stdout, 'pipe'] },
  );
  let stderr = '';
  child.stderr!.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  await once(child, 'close');
  closeSync(stdout);
  try {
    return JSON.parse(readFileSync(output, 'utf8'));
  } catch {
    throw new Error(`The runner gave no result.\n${stderr}`);
  }
}
