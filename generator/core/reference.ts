import { posix } from 'node:path';
import { digest } from '../digest.js';
import { corePackage } from './binding.js';

type Sources = Map<string, string>;

/** The files of the core that the manual has people read, by the name that it gives each. */
const shown: Record<string, string[]> = {
  'model/ad-server': ['model/ad-server.ts'],
  'model/rules': ['model/rules.ts', 'model/release-rules.ts'],
  'model/field-lists': ['requests/lists/'],
  'sandbox/rules': ['sandbox/rules.ts'],
};

/** Each gives its types, and quotes its source, so that it can be read and its changes reviewed. */
export function emitReference(sources: Sources): [name: string, text: string][] {
  const files = Object.entries(shown).map(([name, starts]): [string, string] => {
    const quoted = [...sources]
      .filter(([path]) => starts.some((start) => path.startsWith(start)))
      .map(([path, text]) => `${corePackage}/${path}:\n\n${withoutImports(text)}`);
    const types = `export type * from '${corePackage}/${name}';\n`;
    return [name, `${types}\n${asComment(quoted.join('\n'))}`];
  });
  return [...files, ['fingerprints', asComment(fingerprints(sources)) + '\nexport {};\n']];
}

function withoutImports(text: string): string {
  return text.replaceAll(/^import [^;]+;\n+/gm, '');
}

export function asComment(text: string): string {
  return `${text
    .trimEnd()
    .replaceAll(/^(?=.)/gm, ' ')
    .replaceAll(/^/gm, '//')}\n`;
}

/** A line for each file, so that a project's diff shows which of them an upgrade changed. */
function fingerprints(sources: Sources): string {
  const rulesIn = new Map<string, string[]>();
  const table = sources.get('rules.ts') ?? '';
  for (const [, names = '', from = ''] of table.matchAll(/^import \{([^}]+)\} from '(\..+)js';/gm))
    rulesIn.set(posix.normalize(`${from}ts`), names.match(/\w+/g) ?? []);
  const lines = Array.from(sources, ([path, text]) => {
    const rules = rulesIn.get(path);
    return `${digest(withoutImports(text), 8)}  ${path}${rules ? `: ${rules.join(', ')}` : ''}`;
  });
  return `The core's files, in node_modules/${corePackage}, each with a digest and the rules in it.
After an upgrade, the lines that differ here name the rules and files that have changed.

${lines.join('\n')}`;
}
