import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.js';
import type { CoreFacts } from '../core-facts.js';
import { withHeader } from '../emit/header.js';
import type { EmitOptions, Stub } from '../emit/index.js';
import { layout } from '../emit/layout.js';
import { render } from '../emit/render.js';
import { quote } from '../emit/source.js';
import { checkCoreRelease, coreFolder, kitsOf, kitTools } from '../kits.js';
import { type Loaded, loadModel, loadModelFromFiles } from '../load/index.js';
import { snakeCase } from '../model/names.js';
import type { Files, Model } from '../model/types.js';
import { releaseName } from '../sync/releases.js';
import {
  type Binding,
  corePackage,
  emitBinding,
  emitBoundHandler,
  emitInlined,
  inlinedModule,
} from './binding.js';
import { counterparts } from './counterparts.js';
import { compareWithCore, type Difference } from './differences.js';
import { asComment, emitReference } from './reference.js';
import { decisionsModule, folderOf, sentenceOf } from './review.js';
import { coreSources, wordsOf } from './source.js';

export interface BoundCore {
  files: Files;
  /** The first texts of the handlers that the core answers, and of the user's decisions. */
  stubs: Stub[];
  facts: CoreFacts;
}

/**
 * Loads a project's tools with its kits'. If a kit's specialism has come to need a tool that the
 * core lacks, that tool gets a stub, and the agent still starts with what it has.
 */
export function loadWithKits(config: Config): Loaded & { wanted: CoreFacts['wanted'] } {
  const own = kitTools(config);
  const load = (more: string[]) =>
    loadModel(config.schemas, { ...config, tools: config.tools?.concat(own, more) });
  const claims = kitsOf(config).flatMap(({ specialisms }) => specialisms.map(snakeCase));
  const claimed = ({ model }: Loaded) =>
    [...(model.adcp?.specialisms ?? [])].filter(([id]) => claims.includes(id));
  let loaded = load([]);
  const wanted = claimed(loaded).flatMap(([specialism, { requiredTools }]) =>
    requiredTools
      .filter((tool) => !own.includes(tool) && tool !== 'get_adcp_capabilities')
      .map((tool) => ({ tool, specialism })),
  );
  const tools = wanted.map(({ tool }) => tool);
  if (tools.length > 0) loaded = load(tools);
  for (const [, entry] of claimed(loaded))
    entry.requiredTools = entry.requiredTools.filter((tool) => !tools.includes(tool));
  return { ...loaded, wanted };
}

/** Compares the tools that the core answers in this model with the core's own. */
export function differencesIn({ tools, adcp }: Model, config: Config) {
  const [sources, core] = [coreSources(), loadCoreSpec()];
  const words = wordsOf(sources);
  const served = tools.filter(({ name }) => kitTools(config).includes(name));
  const compared = compareWithCore(core, served, words, expectedIn(adcp?.version ?? ''));
  return { ...compared, core, served, sources, words };
}

/** The core is in the package. These files give it the project's spec, and the project its names. */
export function bindCore(
  { model: project, wanted }: ReturnType<typeof loadWithKits>,
  config: Config,
  { handlersPath, outPath, rootPath }: EmitOptions,
): BoundCore {
  checkCoreRelease(project.adcp?.version);
  const { version } = project.adcp!;
  const folder = folderOf(config);
  const compared = differencesIn(project, config);
  const { served, sources } = compared;
  const notes = compared.differences.filter(({ level }) => level !== 'allows').map(noteOf);
  const decisionsFile = `${handlersPath.replace(/^(\.+\/)+/, '')}/${decisionsModule}.ts`;

  const files: Files = new Map();
  const add = (name: string, text: string) => {
    const path = `${folder}/${name}.ts`;
    files.set(path, withHeader(path, `AdCP ${version} and the core`, text));
  };
  const binding: Binding = {
    ...compared,
    project,
    own: counterparts(compared.core, project),
    decisionsPath: `../${handlersPath}/${decisionsModule}.js`.replace('/./', '/'),
    needs: (difference) => `${decisionsFile}: ${sentenceOf(noteOf(difference))}`,
  };
  add('spec', emitBinding(binding));
  const inlined = emitInlined(binding, rootPath);
  if (inlined) add(inlinedModule, inlined);
  add(
    'differences',
    `${asComment([legend, ...notes.map(({ text }) => text)].join('\n'))}\nexport {};\n`,
  );
  for (const name of ['index', 'operator'])
    add(name, `import './spec.js';\n\nexport * from '${corePackage}/${name}';\n`);
  for (const [name, text] of emitReference(sources)) add(name, text);
  for (const tool of served) add(`handlers/${tool.module}`, emitBoundHandler(tool));

  const stubs = served.map((tool): Stub => {
    const { name, module, exportName } = tool;
    const text = render('seller-handler.ts.hbs', {
      exportName,
      coreModule: quote(`${outPath}/${folder}/handlers/${module}.js`),
      toolModule: quote(`${outPath}/${layout.tool(tool).replace(/ts$/, 'js')}`),
    });
    return { tool: name, module, exportName, text };
  });
  const text = render('core-decisions.ts.hbs', { folder });
  stubs.push({ tool: 'the core', module: decisionsModule, exportName: 'Decisions', text });
  const decidable = compared.differences.map(({ name }) => name);
  return { files, stubs, facts: { version, notes, decidable, wanted } };
}

const legend = `Where your spec differs from the one that the core was written for. In a request, what is new to
the core is refused (a search or a report may warn instead), unless your \`fields\` say otherwise.
`;

function noteOf({ name, level, says, decision, request, response }: Difference) {
  const tools = [...new Set([...request, ...response].map((site) => site.split('.')[0]))];
  const where = tools.length > 2 ? `${tools.length} tools` : tools.join(', ');
  // A schema's text must not end the comment that it stands in.
  const text = `${name} (${where}) ${[...says].join('; ')}`.replaceAll(
    /[\p{C}\u2028\u2029]/gu,
    '?',
  );
  return { name, level, text, decision };
}

function readCoreFile<Value>(name: string): Record<string, Value> {
  const text = readFileSync(join(coreFolder, 'spec/generated', name), 'utf8');
  return JSON.parse(text) as Record<string, Value>;
}

function loadCoreSpec(): Model {
  return loadModelFromFiles(readCoreFile('schemas.json'), { descriptions: false }).model;
}

/** The ways in which an earlier release, or a pre-release, is known to differ from the core's spec. */
function expectedIn(version: string): Set<string> {
  const lists = readCoreFile<string[]>('expected.json');
  const release = releaseName(version);
  const prerelease = version.includes('-') ? lists[`${release}-pre`] : undefined;
  return new Set(prerelease ?? lists[release ?? '']);
}
