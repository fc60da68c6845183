import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { format } from 'prettier';
import { TOOLS_BY_CAPABILITY } from '../../runtime/adcp/capabilities/boot-check.js';
import { unbundled } from '../bundle/index.js';
import { render } from '../emit/render.js';
import type { KitName } from '../kits.js';
import { readJsonFile } from '../load/files/json-file.js';
import { manifest } from '../manifest.js';
import { packageRoot } from '../package-root.js';
import type { Plan } from './plan.js';
import { tarballPath } from './vendor.js';

const templates = join(packageRoot, 'templates');
const modes = new Map([
  ['.env', 0o600],
  ['.githooks/pre-commit', 0o755],
]);

/** Writes all of a project that is neither generated from the schemas nor vendored. */
export async function writeProjectFiles(root: string, name: string, plan: Plan): Promise<void> {
  const values = templateValues(name, plan);
  const { hasKit, seller, signals, isComplete } = values;
  // A later layer's file takes the place of an earlier one's.
  const layouts = new Map([
    ...layer('stubs', !hasKit),
    ...layer('seller', seller),
    ...layer('signals', signals),
    ...layer('agent', signals || (seller && !isComplete)),
    ...layer('project', true),
  ]);
  if (isComplete) for (const path of ['TODO.md', 'src/declared.ts']) layouts.delete(path);

  const style = readJsonFile(join(templates, 'project/_prettierrc.json')) as object;
  for (const [path, layout] of layouts) {
    let content = layout.endsWith('.hbs')
      ? render(layout, values)
      : readFileSync(join(templates, layout));
    if (typeof content === 'string' && /\.(ts|json|md)$/.test(path)) {
      content = await format(content, { ...style, filepath: path });
    }
    write(root, path, content);
  }
  for (const path of filesUnder(join(packageRoot, '.githooks'))) {
    write(root, `.githooks/${path}`, readFileSync(join(packageRoot, '.githooks', path)));
  }
}

/** Template by project path. npm drops some dot files from a package, so `_` stands for the dot. */
function layer(folder: string, isUsed: boolean): [path: string, layout: string][] {
  return (isUsed ? filesUnder(join(templates, folder)) : []).map((file) => [
    file.replace(/^_/, '.').replace(/\.hbs$/, ''),
    `${folder}/${file}`,
  ]);
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
}

function write(root: string, path: string, content: string | Buffer): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content, { mode: modes.get(path) });
}

function templateValues(name: string, plan: Plan) {
  const ranges = { ...manifest.devDependencies, ...manifest.dependencies };
  const pick = (...names: string[]) => Object.fromEntries(names.map((id) => [id, ranges[id]]));
  const has = (kit: KitName) => plan.kits.some((each) => each.name === kit);
  const catalogues = [has('seller') && 'catalogue.json', has('signals') && 'signals.json'];
  return {
    ...plan,
    hasKit: plan.kits.length > 0,
    seller: has('seller'),
    signals: has('signals'),
    core: `generated/${has('seller') ? 'seller' : 'signals'}`,
    catalogues: catalogues.filter(Boolean),
    name,
    node: manifest.engines.node,
    apiKey: randomBytes(32).toString('hex'),
    isComplete: plan.tools.length === 0,
    ...promises(plan),
    toolsByCapability: TOOLS_BY_CAPABILITY,
    specialismIds: JSON.stringify(plan.specialisms),
    toolNames: JSON.stringify(plan.tools.map((tool) => tool.name)),
    dependencies: JSON.stringify(
      pick(...(plan.kits.length > 0 ? ['jsonc-parser'] : []), ...unbundled),
    ),
    devDependencies: JSON.stringify({
      ...pick('@types/node'),
      'adcp-codegen': `file:${tarballPath}`,
      ...pick('esbuild', 'prettier', 'tsx', 'typescript'),
    }),
  };
}

/** Which capabilities the storyboards demand of the stubs. TODO.md says what each one promises. */
function promises({ version, specialisms, tools }: Plan) {
  const stubs = tools.map((tool) => tool.name);
  return {
    isBefore32: /^3\.[01]\./.test(version),
    // Only AdCP 3.1 leaves the form of creatives to a capability.
    declaresCreativeForm: version.startsWith('3.1.') && stubs.includes('create_media_buy'),
    buildsCreatives:
      !version.startsWith('3.0.') && specialisms.some((id) => id.startsWith('creative-')),
    billsForCreatives: specialisms.includes('creative-ad-server'),
    hasTransformers: stubs.includes('list_transformers'),
  };
}
