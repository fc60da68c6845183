// Runs the seller core's tests, which need a project around them, on the sources of this checkout.
// Usage: tsx scripts/seller-suite.ts [--schemas TREE] [--name PROJECT] [NAME...]
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadConfig } from '../generator/config.js';
import { generate } from '../generator/generate.js';
import { repoRoot } from './peers.js';
import { loopbackCertificate } from './certificate.js';

const { values, positionals: names } = parseArgs({
  options: {
    schemas: { type: 'string', default: join(repoRoot, 'schemas/cache') },
    name: { type: 'string' },
  },
  allowPositionals: true,
});
// Inside the checkout, so that it finds the packages; kept, so that the next run generates little.
const project = join(repoRoot, '.cache/seller-suite', values.name ?? basename(values.schemas));
const suite = join(repoRoot, 'tests/seller/suite');

for (const folder of ['src', 'tests'])
  rmSync(join(project, folder), { recursive: true, force: true });
cpSync(join(repoRoot, 'templates/seller'), project, { recursive: true });
cpSync(suite, join(project, 'tests'), { recursive: true });
const files = {
  'package.json': { type: 'module' },
  'adcp-codegen.config.json': {
    seller: true,
    tools: [],
    schemas: resolve(values.schemas),
    descriptions: false,
  },
  'tsconfig.json': {
    extends: join(repoRoot, 'tsconfig.json'),
    include: ['src', 'handlers', 'generated', 'tests'],
    exclude: ['tests/*.suite.ts', 'tests/outside.ts', 'tests/trader.ts'],
  },
};
for (const [name, value] of Object.entries(files))
  writeFileSync(join(project, name), JSON.stringify(value));
await generate(loadConfig(project));

const hasLifecycle = existsSync(join(project, 'generated/tools/buy-products.ts'));
const tests = readdirSync(join(project, 'tests'))
  .filter((file) => /\.(suite|test)\.ts$/.test(file))
  .filter((file) => hasLifecycle || !file.includes('.3.2.'))
  .filter((file) => names.length === 0 || names.includes(file.split('.')[0]!));
// One process for all files: loading the seller takes longer than most tests do.
writeFileSync(join(project, 'all.ts'), tests.map((file) => `import './tests/${file}';\n`).join(''));
const args = ['--import', 'tsx', '--test-reporter=spec', 'all.ts'];
// A governance agent must be served over TLS, and Node reads what it trusts only when it starts.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: join(loopbackCertificate(), 'cert.pem') };
process.exitCode =
  spawnSync(process.execPath, args, { cwd: project, env, stdio: 'inherit' }).status ?? 1;
