import type { Address } from '../diff/bridge/places.js';
import type { BridgePlan, Gap } from '../diff/bridge/types.js';
import { type Direction, opposite, type Side } from '../diff/types.js';
import type { Imports } from '../emit/imports.js';
import { layout } from '../emit/layout.js';
import { commentText, importPath, propertyKey, quote } from '../emit/source.js';
import type { NamedNode } from '../model/types.js';

/** What the layout needs for the type of the user's bridge file. `file` is where it is declared. */
export function functionsType(plan: BridgePlan, imports: Imports, file: string) {
  const typeOf = (node: Pick<NamedNode, 'name' | 'document'>) =>
    imports.type(node.name, importPath(file, layout.types(node.document)));
  const typeAt = ({ base, path }: Address) => {
    if (path.length === 0) return typeOf(base);
    const at = imports.type('At', 'adcp-codegen/runtime');
    return `${at}<${typeOf(base)}, [${path.map(quote).join(', ')}]>`;
  };
  const member = ({ place, reasons, tools }: Gap, from: Side) => {
    const { base, path } = place[from];
    const value = `${typeAt(place[from])}${path.length > 0 ? ' | undefined' : ''}`;
    const types = [value, typeAt(place[opposite(from)])];
    if (path.length > 0) types.push(typeAt({ base, path: path.slice(0, -1) }));
    const lines = [
      ...[...reasons].map((reason) => `It ${reason}.`),
      `In ${[...tools].join(', ')}.`,
    ];
    return {
      key: propertyKey(place.name),
      lines: lines.flatMap((line) => commentText(line).split('\n')),
      type: `${imports.type('Decision', 'adcp-codegen/runtime')}<${types.join(', ')}>`,
    };
  };
  const section = (direction: Direction, from: Side) =>
    plan.gaps.filter((gap) => gap.direction === direction).map((gap) => member(gap, from));
  return {
    requests: section('request', 'old'),
    replies: section('response', 'new'),
    tools: plan.tools.map((tool) => {
      const messages = [tool.new.request, tool.new.response, tool.old.response];
      const types = messages.map((document) => typeOf({ name: document.name, document }));
      return { key: propertyKey(tool.new.name), types: types.join(', ') };
    }),
  };
}
