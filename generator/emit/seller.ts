import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Files, Model, ToolModel } from '../model/types.js';
import { coreFolder, coreSources, coreTools } from '../seller-core.js';
import { withHeader } from './header.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { quote } from './source.js';

export interface SellerCore {
  files: Files;
  /** The first text of a tool's handler, if the core answers that tool. */
  handlerOf(tool: ToolModel, outPath: string): string | undefined;
}

/** AdCP's rules for a seller. They are plain TypeScript, which `tsc` holds to the user's spec. */
export function emitSellerCore({ adcp }: Model): SellerCore {
  const sources = coreSources(adcp?.version);
  const answered = coreTools(sources.keys());
  const files: Files = new Map();
  for (const [name, source] of sources) {
    const path = `${layout.seller}/${name}`;
    const text = readFileSync(join(coreFolder, source), 'utf8').replaceAll('\r\n', '\n');
    files.set(path, withHeader(path, 'the seller core', text));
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
