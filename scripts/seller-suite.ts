// Runs the seller core's tests, which need a project around them, on the sources of this checkout.
// Usage: tsx scripts/seller-suite.ts [--schemas TREE|3.2] [--name PROJECT] [NAME...]
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { loadConfig } from '../generator/config.js';
import { generate } from '../generator/generate.js';
import { repoRoot, sdkTree } from './peers.js';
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
const suite = join(repoRoot, 'tests/agents');

for (const folder of ['src', 'tests'])
  rmSync(join(project, folder), { recursive: true, force: true });
cpSync(join(repoRoot, 'templates/seller'), project, { recursive: true });
// The scaffold's own tests join the suite.
for (const name of readdirSync(join(project, 'tests'))) {
  const path = join(project, 'tests', name);
  writeFileSync(path, readFileSync(path, 'utf8').replace("'node:test'", "'./harness.js'"));
}
const signals = join(repoRoot, 'templates/signals/signals.json');
if (existsSync(signals)) cpSync(signals, join(project, 'signals.json'));
cpSync(suite, join(project, 'tests'), { recursive: true });
const files = {
  'package.json': { type: 'module' },
  'adcp-codegen.config.json': {
    seller: true,
    signals: true,
    tools: [],
    schemas: values.schemas === '3.2' ? sdkTree('3.2.0-beta.5') : resolve(values.schemas),
    descriptions: false,
  },
  'tsconfig.json': {
    extends: join(repoRoot, 'tsconfig.json'),
    include: ['src', 'handlers', 'generated', 'tests'],
    exclude: readdirSync(suite).map((name) => `tests/${name}`),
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
const imports = tests.map((file) => `import './tests/${file}';\n`).join('');
writeFileSync(
  join(project, 'all.ts'),
  `${imports}import { run } from './tests/harness.js';\nrun();\n`,
);
const args = ['--import', 'tsx', 'all.ts'];
// A governance agent must be served over TLS, and Node reads what it trusts only when it starts.
const env: NodeJS.ProcessEnv = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: join(loopbackCertificate(), 'cert.pem'),
};
// Tests move the clock, so a run beside this one would expire its rows.
if (env['TEST_DATABASE_URL']) {
  const name = `suite_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client(env['TEST_DATABASE_URL']);
  await admin.connect();
  await admin.query(`create database ${name}`).finally(() => admin.end());
  env['TEST_DATABASE_URL'] = Object.assign(new URL(env['TEST_DATABASE_URL']), {
    pathname: name,
  }).href;
}
process.exitCode =
  spawnSync(process.execPath, args, { cwd: project, env, stdio: 'inherit' }).status ?? 1;
