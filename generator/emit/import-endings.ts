import { withBody } from './header.js';
import type { Output } from './index.js';

/** A whole line that ends an import or export statement. A schema's text never starts a line. */
const relativeImport =
  /^((?:(?:(?:import|export) [^'"=\n]*|\} )from|import) '\.[^'\n]*\.[cm]?)js';$/gm;

/** Emitters and templates write `.js` endings. This gives a whole output `.ts` endings instead. */
export function withTsEndings({ files, stubs }: Output): Output {
  const change = (text: string) => text.replaceAll(relativeImport, "$1ts';");
  return {
    files: new Map(Array.from(files, ([path, text]) => [path, withBody(path, text, change)])),
    stubs: stubs.map((stub) => ({ ...stub, text: change(stub.text) })),
  };
}
