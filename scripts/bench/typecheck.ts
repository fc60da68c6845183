// Times `tsc` on the same small seller, written on this package and on the official SDK, and on
// the far larger seller that `init` makes. It uses the package that `npm run build` made.
import { appendFileSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configFile, loadConfig } from '../../generator/config.js';
import { generate } from '../../generator/generate.js';
import { ensureCache } from '../../generator/sync/index.js';
import { installPeers, officialSdkFolder, repoRoot } from '../peers.js';
import { inRounds, printTable, timeNode, type Measured } from './timing.js';
import { officialSeller, ourSeller, tools } from './typecheck/sellers.js';

const tsconfig = {
  compilerOptions: {
    target: 'es2023',
    lib: ['es2023'],
    module: 'nodenext',
    types: ['node'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ['src', 'handlers', 'generated'],
};

/** The folder is inside this repository, so that `@types/node` and our dependencies resolve. */
function writeProject(name: string, sources: Record<string, string>): string {
  const root = join(repoRoot, '.cache/bench/typecheck', name);
  rmSync(root, { recursive: true, force: true });
  const files = {
    'package.json': JSON.stringify({ private: true, type: 'module' }),
    'tsconfig.json': JSON.stringify(tsconfig),
    ...sources,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

const own = loadConfig(repoRoot);
await ensureCache(own);
async function generateProject(name: string, sources: Record<string, string>, config: object) {
  const settings = JSON.stringify({ schemas: own.schemas, ...config });
  const root = writeProject(name, { ...sources, [configFile]: settings });
  if ('seller' in config) {
    cpSync(join(repoRoot, 'templates/seller/src'), join(root, 'src'), { recursive: true });
    cpSync(join(repoRoot, 'templates/seller/catalogue.json'), join(root, 'catalogue.json'));
  }
  for (const path of ['package.json', 'dist/runtime', 'dist/agents']) {
    cpSync(join(repoRoot, path), join(root, 'node_modules/adcp-codegen', path), {
      recursive: true,
    });
  }
  await generate(loadConfig(root));
  return root;
}

const ours = await generateProject('ours', ourSeller, { tools });
const whole = await generateProject('whole', {}, { seller: true, tools: [] });

const official = writeProject('official', officialSeller);
mkdirSync(join(official, 'node_modules/@adcp'), { recursive: true });
symlinkSync(officialSdkFolder(), join(official, 'node_modules/@adcp/sdk'), 'junction');

const compilers = { '7': repoRoot, '5.9': installPeers('typescript@5.9') };

function afterEdit(tsc: string[], project: string, file: string): Measured {
  appendFileSync(join(project, file), '// Edited.\n');
  return timeNode([...tsc, '--incremental'], project);
}

function row(label: string, mine: Measured, theirs: Measured): string[] {
  const times = [mine, theirs].map(({ seconds }) => `${seconds.toFixed(2)} s`);
  return [label, ...times, `${(theirs.seconds / mine.seconds).toFixed(2)}x`];
}

const rows = Object.entries(compilers).flatMap(([version, folder]) => {
  const tsc = [join(folder, 'node_modules/typescript/bin/tsc')];
  // The first round fills the incremental state; the median leaves it out.
  const times = inRounds(3, {
    whole: () => timeNode(tsc, whole),
    ours: () => timeNode(tsc, ours),
    official: () => timeNode(tsc, official),
    oursAgain: () => afterEdit(tsc, ours, 'handlers/get-products.ts'),
    officialAgain: () => afterEdit(tsc, official, 'src/main.ts'),
  });
  return [
    row(`${version}, from nothing`, times.ours, times.official),
    row(`${version}, \`incremental\`, after an edit`, times.oursAgain, times.officialAgain),
    row(`${version}, from nothing, our whole scaffolded seller`, times.whole, times.official),
  ];
});
printTable(['TypeScript', 'adcp-codegen', '@adcp/sdk', 'Ratio'], rows);
