import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { AnySchemaObject } from 'ajv';
import type { Fields } from '../../../agents/spec/paths.js';
import type { Model } from '../../../generator/model/types.js';
import { tempFolder } from '../../scratch.js';
import { ajvFor } from '../../validators/ajv.js';
import { run, withServer } from '../scaffold/shell.js';
import type { Tree } from './mutations.js';
import type { Mutant, Seller } from './trial.js';

const cli = 'node_modules/adcp-codegen/dist/generator/cli/main.js';
const decisionsFile = 'handlers/bridges/core.ts';
const buyers = Array.from(
  { length: 400 },
  (_, index) => `buyer${index}:${String(index).padEnd(40, 'k')}`,
);

/** Runs `codegen` in a project. Gives its warnings. */
export async function generateIn(cwd: string): Promise<string> {
  return (await promisify(execFile)('node', [cli, 'generate'], { cwd })).stderr;
}

/** A scaffolded seller, whose spec is replaced again and again. */
export class Project {
  #written = new Map<string, string>();
  #tree: Tree = new Map();

  constructor(
    readonly folder: string,
    readonly model: Model,
  ) {
    const config = { seller: true, tools: [], schemas: 'spec', descriptions: false };
    writeFileSync(join(folder, 'adcp-codegen.config.json'), JSON.stringify(config));
  }

  /** Gives what `codegen` says, as if the project had been on the unchanged spec until now. */
  moveTo(tree: Tree): Promise<string> {
    const texts = new Map(Array.from(tree, ([path, value]) => [path, JSON.stringify(value)]));
    const pathOf = (path: string) => join(this.folder, 'spec', path);
    for (const path of this.#written.keys()) if (!texts.has(path)) rmSync(pathOf(path));
    for (const [path, text] of texts) {
      mkdirSync(dirname(pathOf(path)), { recursive: true });
      if (this.#written.get(path) !== text) writeFileSync(pathOf(path), text);
    }
    [this.#written, this.#tree] = [texts, tree];
    for (const path of [decisionsFile, 'generated/seller/differences.ts'])
      rmSync(join(this.folder, path), { force: true });
    return generateIn(this.folder);
  }

  /** Writes a decision under each name that `codegen` gave for these mutants. Gives those mutants. */
  decide(report: string, mutants: Mutant[]): Set<Mutant> {
    const decided = new Set<Mutant>();
    const lines = new Map<string, string>();
    for (const [line, name = '', key = '', code] of report.matchAll(
      /^.*rite: '(.+?\.(\w+))': (.*)/gm,
    )) {
      const { 0: mutant } = mutants.filter(({ decisions = {}, lostValue }) => {
        return key in decisions || ('*' in decisions && line.includes(JSON.stringify(lostValue)));
      });
      // An offer is taken up only where the seller would otherwise say less than it did.
      if (!mutant || (line.includes('You may write') && !/catalogue|renamed/.test(line))) continue;
      const own =
        mutant.decisions![key] ?? mutant.decisions!['*']!.replace(/it\['\w+'\]/, `it['${key}']`);
      lines.set(name, code === "'honoured'" ? code : own);
      decided.add(mutant);
    }
    const file = join(this.folder, decisionsFile);
    const members = Array.from(lines, ([name, code]) => `\n  '${name}': ${code},`).join('');
    const text = readFileSync(file, 'utf8');
    if (members)
      writeFileSync(
        file,
        text.replace('default {}', () => `default {${members}\n}`),
      );
    return decided;
  }

  /**
   * Code of the user's own that reads a field must follow when its type changes. Gives the mutants
   * for which it must, and throws for any other error.
   */
  async compile(mutants: Mutant[]): Promise<Set<Mutant>> {
    const tsc = ['node_modules/typescript/bin/tsc', '--noErrorTruncation'];
    const { stdout } = await promisify(execFile)('node', tsc, {
      cwd: this.folder,
      maxBuffer: Infinity,
    }).catch((error: { stdout: string }) => error);
    const errors = stdout.split(/\n(?=\S)/).filter((text) => text.trim() !== '');
    return new Set(
      errors.map((error) => {
        const [, file = '', line] =
          /^((?:src|tests)\/.+?)\((\d+)/.exec(error) ?? assert.fail(error);
        const code = readFileSync(join(this.folder, file), 'utf8').split('\n')[Number(line) - 1];
        // The last line of an error is its cause.
        const [cause, whole] = [`${error.trimEnd().split('\n').at(-1)}\n${code}`, error];
        const isIn = (text: string) => (mutant: Mutant) =>
          [mutant.site.key, ...Object.keys(mutant.decisions ?? {})].some((name) =>
            text.includes(name),
          );
        const isLost = ({ lostValue }: Mutant) =>
          lostValue !== undefined && cause.includes(`Type '${JSON.stringify(lostValue)}' is not`);
        return (
          mutants.find(isLost) ??
          mutants.find(isIn(cause)) ??
          mutants.find(isIn(whole)) ??
          assert.fail(error.slice(0, 900))
        );
      }),
    );
  }

  async serve<Result>(use: (seller: Seller) => Promise<Result>): Promise<Result> {
    await run(this.folder, 'node', cli, 'build', 'src/main.ts');
    // The unchanged seller runs on beside the others.
    const built = `dist-${randomUUID()}`;
    renameSync(join(this.folder, 'dist'), join(this.folder, built));
    const faultIn = judgeOf(this.#tree, this.model);
    const keys = buyers.map((buyer) => buyer.split(':')[1]!);
    const nextKey = () => keys.pop() ?? assert.fail('No buyer is left.');
    const tools = this.model.tools.map(({ name }) => name);
    const env = {
      ADCP_API_KEYS: buyers.join(),
      ADCP_RATE_LIMIT: '0',
      ADCP_WEBHOOKS: 'loopback',
      DATABASE_URL: `file:${join(tempFolder(), 'seller.db')}`,
    };
    return withServer(
      this.folder,
      `node ${built}/src/main.js`,
      (url) => use({ url, nextKey, tools, faultIn }),
      env,
    );
  }
}

/** Ajv's verdict on a tool's message in this tree. */
export function judgeOf(tree: Tree, { tools }: Model): Seller['faultIn'] {
  const quick = { validateSchema: false, inlineRefs: false, code: { optimize: false } };
  const ajv = ajvFor(tree as Map<string, AnySchemaObject>, quick);
  return (tool, direction, message: Fields) => {
    const validate = ajv(tools.find(({ name }) => name === tool)![direction].path);
    return validate(message) ? undefined : JSON.stringify(validate.errors).slice(0, 400);
  };
}
