import type { Address } from '../compare/places.js';
import type { BridgePlan, Gap } from '../compare/bridge/types.js';
import { type Direction, opposite, type Side } from '../compare/sides.js';
import type { Imports } from '../emit/imports.js';
import { layout } from '../emit/layout.js';
import { commentText, importPath, propertyKey, quote } from '../emit/source.js';
import type { NamedNode } from '../model/types.js';

const runtime = 'adcp-codegen/runtime/internal';

function argumentList(types: string[]): string {
  const flat = types.join(', ');
  return flat.length < 50 ? flat : `\n${types.map((type) => `      ${type}`).join(',\n')}\n    `;
}

/** What the layout needs for the type of the user's bridge file. `file` is where it is declared. */
export function functionsType(plan: BridgePlan, imports: Imports, file: string, hasTypes: boolean) {
  const typeOf = ({ name, document }: Pick<NamedNode, 'name' | 'document'>, side: Side) => {
    const module = importPath(file, layout.types(document));
    // The earlier release's types have the same names, so only their paths tell them apart.
    return side === 'new' ? imports.type(name, module) : `import(${quote(module)}).${name}`;
  };
  const typeAt = ({ base, path }: Address, side: Side) => {
    if (path.length === 0) return typeOf(base, side);
    return `${imports.type('At', runtime)}<${typeOf(base, side)}, [${path.map(quote).join(', ')}]>`;
  };
  const member = ({ place, reasons, tools }: Gap, from: Side) => {
    // Without the earlier release's types, the newest's stand in for what a function is given.
    const [given, made] = [hasTypes ? from : 'new', opposite(from)] as const;
    const { base, path } = place[given];
    const value = `${typeAt(place[given], given)}${path.length > 0 ? ' | undefined' : ''}`;
    const types = [value, hasTypes || made === 'new' ? typeAt(place[made], made) : 'unknown'];
    if (path.length > 0) types.push(typeAt({ base, path: path.slice(0, -1) }, given));
    const lines = [
      ...[...reasons].map((reason) => `It ${reason}.`),
      `In ${[...tools].join(', ')}.`,
    ];
    return {
      key: propertyKey(place.name),
      lines: lines.flatMap((line) => commentText(line).split('\n')),
      type: `${imports.type('Decision', runtime)}<${argumentList(types)}>`,
    };
  };
  const section = (direction: Direction, from: Side) =>
    plan.gaps.filter((gap) => gap.direction === direction).map((gap) => member(gap, from));
  return {
    requests: section('request', 'old'),
    replies: section('response', 'new'),
    tools: plan.tools.map((tool) => {
      const message = (side: Side, direction: Direction) => {
        const document = tool[side][direction];
        return typeOf({ name: document.name, document }, side);
      };
      const types = [
        message('new', 'request'),
        message('new', 'response'),
        hasTypes ? message('old', 'response') : 'Record<string, unknown>',
      ];
      return {
        key: propertyKey(tool.new.name),
        type: `${imports.type('ToolFunctions', runtime)}<${argumentList(types)}>`,
      };
    }),
  };
}
