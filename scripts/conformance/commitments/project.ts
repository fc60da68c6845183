import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialSdk } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';
import { salesSpecialisms, scaffoldLinked } from '../seller/linked.js';
import { DAILY_IMPRESSIONS, GUARANTEED_CPM, OPEN, SLOT, VOLUME } from './oracle.js';

const CLI = 'node_modules/adcp-codegen/dist/generator/cli/main.js';

/** The scaffold's `operator.ts`, for one command after another: a process for each is slow. */
const SHELL = `import { runOperator } from '../generated/seller/operator.js';
import { seller } from './seller.js';

let printed = '';
console.log = (text) => (printed = String(text));
console.error = (text) => (printed ||= String(text));
process.on('message', (words: string[]) => {
  printed = '';
  void runOperator(seller, words, process.env).then(() => process.send!(printed));
});
`;

/** The scaffold on AdCP 3.2, which also serves 3.1 and 3.0. */
export async function buildProject(folder = join(tempFolder(), 'seller')): Promise<string> {
  const project = await scaffoldLinked(folder, ...salesSpecialisms);
  await run(project, 'node', CLI, 'sync', '3.2', '--from', `npm:${officialSdk}`);
  await run(project, 'node', CLI, 'generate');
  writeFileSync(join(project, 'src/shell.ts'), SHELL);
  // A key that a killed replica had claimed is free again after this long.
  const main = readFileSync(join(project, 'src/main.ts'), 'utf8');
  const quick = main.replace(/sellerOptions\(.*?\)/, '{ ...$&, handlerTimeoutMs: 5000 }');
  writeFileSync(join(project, 'src/main.ts'), quick);
  await run(project, 'node', CLI, 'build', 'src/main.ts', 'src/shell.ts');
  return project;
}

/** A copy of the built project in which one function begins with this statement. */
export function mutated(project: string, name: string, statement: string): string {
  const copy = tempFolder();
  for (const each of ['dist', 'package.json'])
    cpSync(join(project, each), join(copy, each), { recursive: true });
  symlinkSync(join(project, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const opening = new RegExp(`^(async )?function ${name}\\([^]*?\\) \\{$`, 'm');
  const files = readdirSync(join(copy, 'dist'), { recursive: true, encoding: 'utf8' })
    .map((file) => join(copy, 'dist', file))
    .filter((file) => file.endsWith('.js') && opening.test(readFileSync(file, 'utf8')));
  assert.equal(files.length, 1, `The built seller should have one function ${name}.`);
  writeFileSync(files[0]!, readFileSync(files[0]!, 'utf8').replace(opening, `$& ${statement}`));
  return copy;
}

export function startOperator(project: string, env: NodeJS.ProcessEnv) {
  const child = fork('dist/src/shell.js', { cwd: project, env, execArgv: [] });
  let last: Promise<string> = Promise.resolve('');
  const operator = (...words: string[]) =>
    (last = last.then(async () => {
      child.send(words);
      return (await once(child, 'message'))[0] as string;
    }));
  return { operator, stop: () => child.kill() };
}

interface Product {
  product_id: string;
  reporting_capabilities: object;
}

/** Writes the catalogue with the open product at this price, or without it. */
export function writeCatalogue(project: string, path: string, price: number): void {
  const text = readFileSync(join(project, 'catalogue.json'), 'utf8');
  const catalogue = JSON.parse(text) as { products: Product[] };
  const like = ({ product_id }: typeof OPEN, fixed_price: number) => {
    const product = catalogue.products.find((each) => each.product_id === product_id)!;
    const pricing = { pricing_option_id: 'fixed', pricing_model: 'cpm', currency: 'USD' };
    return {
      ...product,
      pricing_options: [{ ...pricing, fixed_price }],
      reporting_capabilities: { ...product.reporting_capabilities, expected_delay_minutes: 0 },
    };
  };
  const guaranteed = like(VOLUME, GUARANTEED_CPM);
  const products = [
    guaranteed,
    { ...guaranteed, product_id: SLOT.product_id, exclusivity: 'exclusive' },
    // The seller must always have a product of each kind that it claims to sell.
    {
      ...like(OPEN, Math.min(price, 99)),
      product_id: price < Infinity ? OPEN.product_id : 'other',
    },
  ];
  const inventory = { [VOLUME.product_id]: { impressions_per_day: DAILY_IMPRESSIONS } };
  writeFileSync(
    `${path}.new`,
    JSON.stringify({ ...catalogue, products, inventory, countries: undefined }),
  );
  renameSync(`${path}.new`, path);
}
