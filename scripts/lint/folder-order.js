// An oxlint plugin: a folder may import only the folders before it, so no two import each other.
import { dirname, join, relative, sep } from 'node:path';

const root = join(import.meta.dirname, '../..');

/** By parent folder. */
const orders = {
  '': 'runtime agents generated generator templates scripts tests',
  generator:
    'model load sample compare emit write handlers sync validate diff core bridges comply bundle dev scaffold cli',
  'generator/load': 'files resolve build tools operations',
  'generator/model': 'analysis shape',
  'generator/emit': 'types validators wire fields',
  'generator/diff': 'usages format',
  runtime:
    'exact validation rest signing fields advertise bridges dispatch rpc mcp a2a store buyers outbound outbox webhooks adcp server client env',
  'runtime/adcp': 'protocol api tasks signatures idempotency state capabilities call controller',
  agents:
    'spec base model db staff requests ad-server catalogue accounts creatives governance targeting delivery ledger buys discovery guide proposals invoices signals jobs operator console sandbox handlers bridges',
};

const partsOf = (path) => relative(root, path).split(sep);

function faultOf(file, specifier) {
  const from = partsOf(dirname(file));
  const to = partsOf(dirname(join(root, ...from, specifier)));
  const depth = from.findIndex((name, index) => name !== to[index]);
  const order = orders[from.slice(0, depth).join('/')]?.split(' ');
  // Templates import files of the project that they will stand in, which leaves their folder.
  if (depth < 0 || !order || to[depth] === undefined || from[0].startsWith('.')) return undefined;
  const unlisted = [from[depth], to[depth]].find((name) => !order.includes(name));
  if (unlisted) return `Give ${unlisted} a place in scripts/lint/folder-order.js.`;
  const isBackward = order.indexOf(to[depth]) > order.indexOf(from[depth]);
  return isBackward
    ? `${from[depth]} comes before ${to[depth]}, and may not import it.`
    : undefined;
}

const oneDirection = {
  create(context) {
    const check = ({ source }) => {
      const isRelative = typeof source?.value === 'string' && source.value.startsWith('.');
      const message = isRelative && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: 'folders' }, rules: { 'one-direction': oneDirection } };
