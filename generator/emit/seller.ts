import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Files, Model, ToolModel } from '../model/types.js';
import { checkCoreRelease, coreFolder, coreTools } from '../seller-core.js';
import { withHeader } from './header.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { quote } from './source.js';

const core = 'adcp-codegen/agents';

export interface SellerCore {
  files: Files;
  /** The first text of a tool's handler, if the core answers that tool. */
  handlerOf(tool: ToolModel, outPath: string): string | undefined;
}

/** The core is in the package. These files give it the project's spec, and the project its names. */
export function emitSellerCore(model: Model): SellerCore {
  checkCoreRelease(model.adcp?.version);
  const answered = coreTools();
  const files: Files = new Map();
  const add = (name: string, ...lines: string[]) => {
    const path = `${layout.seller}/${name}.ts`;
    files.set(path, withHeader(path, 'the seller core', `${lines.join('\n')}\n`));
  };
  add('spec', ...specBinding(model));
  for (const name of ['index', 'operator'])
    add(name, "import './spec.js';", '', `export * from '${core}/${name}';`);
  for (const name of ['model/ad-server', 'model/rules'])
    add(name, `export type * from '${core}/${name}';`);
  for (const { name, module, exportName } of model.tools) {
    if (!answered.includes(name)) continue;
    add(
      `handlers/${module}`,
      `import handler from '${core}/handlers/${module}';`,
      `import { bind } from '${core}/bind';`,
      `import { ${exportName} } from '../../tools/${module}.js';`,
      "import '../spec.js';",
      '',
      `export default bind(${exportName}, handler);`,
    );
  }
  return {
    files,
    handlerOf(tool, outPath) {
      if (!answered.includes(tool.name)) return undefined;
      return render('seller-handler.ts.hbs', {
        exportName: tool.exportName,
        coreModule: quote(`${outPath}/${layout.seller}/handlers/${tool.module}.js`),
        toolModule: quote(`${outPath}/${layout.tool(tool).replace(/ts$/, 'js')}`),
      });
    },
  };
}

function specBinding({ tools, documents }: Model): string[] {
  const quotedIn = (file: string) =>
    readFileSync(join(coreFolder, 'spec', file), 'utf8').split("'");
  const [names, paths] = [quotedIn('tools.ts'), quotedIn('validators.ts')];
  const used = tools.filter(({ name }) => names.includes(name));
  const checked = documents.filter(({ path }) => paths.includes(path));
  const from = (path: string) => quote(`../${path.replace(/ts$/, 'js')}`);
  return [
    `import { useSpec } from '${core}/bind';`,
    "import { spec } from '../spec.js';",
    ...used.map((tool) => `import { ${tool.exportName} } from ${from(layout.tool(tool))};`),
    ...checked.map((it) => `import { validate${it.name} } from ${from(layout.validators(it))};`),
    '',
    'useSpec({',
    '  spec,',
    '  differences: {},',
    '  decisions: {},',
    '  unknownFields: {},',
    '  tools: [',
    ...used.map(({ exportName }) => `    ${exportName},`),
    '  ],',
    '  validators: {',
    ...checked.map(({ path, name }) => `    ${quote(path)}: validate${name},`),
    '  },',
    '});',
  ];
}
