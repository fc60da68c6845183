import { pointerKeys } from '../../runtime/json.js';
import { digest } from '../digest.js';
import type { SchemaNode } from './types.js';

function words(text: string): string[] {
  return text
    .normalize()
    .replaceAll(/(\p{Ll}|\p{Nd})(\p{Lu})/gu, '$1 $2')
    .split(/[^\p{Lu}\p{Ll}\p{Lo}\p{Nd}]+/u)
    .filter(Boolean);
}

function joinCapitalised(text: string): string {
  return words(text)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('');
}

const pascalCases = new Map<string, string>();

/** Always a legal identifier. */
export function pascalCase(text: string): string {
  let name = pascalCases.get(text);
  if (name === undefined) {
    const joined = joinCapitalised(text);
    pascalCases.set(text, (name = /^\p{L}/u.test(joined) ? joined : `Schema${joined}`));
  }
  return name;
}

const reservedWords = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new
  null package private protected public return static super switch then this throw true try typeof
  undefined var void while with yield`.split(/\s+/),
);

/** Always a legal name for a variable. */
export function camelCase(text: string): string {
  const pascal = pascalCase(text);
  const name = pascal.charAt(0).toLowerCase() + pascal.slice(1);
  return reservedWords.has(name) ? `${name}Tool` : name;
}

export function kebabCase(text: string): string {
  return words(text).join('-').toLowerCase();
}

export function snakeCase(text: string): string {
  return words(text).join('_').toLowerCase();
}

export function stem(path: string): string {
  return path.replace(/\.(json|ya?ml)$/i, '');
}

/**
 * The path of each schema's generated files. It is safe in an import and on every file system,
 * including those that ignore case.
 */
export function moduleNames(paths: readonly string[]): Map<string, string> {
  const safe = (path: string) =>
    stem(path)
      .split('/')
      .map((segment) => segment.replaceAll(/[^\p{L}\p{N}_.-]+/gu, '-'))
      .map((segment) => segment.replace(/^\.*$|\.(?=d$|d\.|$)/g, '-'))
      .map((segment) => segment.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)/i, '$1_'))
      .join('/');
  const taken = new Set<string>();
  const modules = new Map<string, string>();
  // The plain lower-case spelling keeps its name, whichever neighbours come and go.
  const plain = paths.filter((path) => safe(path).toLowerCase() === stem(path));
  for (const path of new Set([...plain, ...paths])) {
    const name = taken.has(safe(path).toLowerCase())
      ? `${safe(path)}-${digest(path, 6)}`
      : safe(path);
    taken.add(name.toLowerCase());
    modules.set(path, name);
  }
  return modules;
}

const containers = new Set(['$defs', 'definitions', 'properties']);

/** `io.k8s.api.core.v1.Service` or `http://asyncapi.com/definitions/3.0.0/info.json`. */
function qualifiedParts(key: string): string[] | undefined {
  if (/^https?:\/\//.test(key)) return stem(key).split('/').slice(2);
  return /^(?:com|dev|io|net|org)(?:\.[\w-]+){3,}$/.test(key) ? key.split('.') : undefined;
}

/** For each definition with such a key, the shortest ending that no other definition has. */
export function shortNames(nodes: readonly SchemaNode[]): Map<SchemaNode, string> {
  const counts = new Map<string, number>();
  const endings = nodes.flatMap((node) => {
    const key = /^\/(?:definitions|\$defs|components\/schemas)(\/[^/]+)$/.exec(node.pointer)?.[1];
    const [written] = pointerKeys(key ?? '');
    if (written === undefined) return [];
    const parts = qualifiedParts(written);
    const names = (parts ?? [written])
      .map((_, index, all) => joinCapitalised(all.slice(-1 - index).join(' ')))
      .filter((name) => /^\p{L}/u.test(name));
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    return parts ? [{ node, names }] : [];
  });
  const byPointer = new Map(
    endings.map(({ node, names }) => [node.pointer, names.find((each) => counts.get(each) === 1)]),
  );
  // What lies within such a definition is named after it.
  return new Map(
    nodes.flatMap((node) => {
      const [, outer = '', inner = ''] =
        /^((?:\/components)?\/[^/]+\/[^/]+)(.*)/.exec(node.pointer) ?? [];
      const name = byPointer.get(outer);
      const rest = pointerKeys(inner).filter((key) => !containers.has(key));
      return name ? [[node, name + joinCapitalised(rest.join(' '))]] : [];
    }),
  );
}

/** A file's name in PascalCase. One that is named only by a version goes by its title. */
export function documentName(path: string, title: unknown): string {
  const name = stem(path.slice(path.lastIndexOf('/') + 1));
  const isVersion = /^\d+(?:\.\d+)+$/.test(name) && typeof title === 'string';
  return pascalCase(isVersion ? title.replaceAll(/\b(?:v?[\d.]+|schema)\b/gi, '') : name);
}

/** Names a subschema after its document and its place there: `ProductPlacement`, or plain `Placement`. */
export function subschemaName(
  node: SchemaNode,
  taken: ReadonlySet<string>,
  isPlain: boolean,
): string {
  const { document, file, pointer, title } = node;
  const keys = pointerKeys(pointer.replace(/^\/components\/schemas(?=\/)/, '')).filter(
    (key, at, all) => {
      return !containers.has(key) || at === all.length - 1;
    },
  );
  const isListed = /^\d+$/.test(keys.at(-1) ?? '');
  const place = isListed && title ? title : keys.join(' ').replaceAll(/\w+Of (\d+)/g, 'option $1');
  const origin = file === document.path ? '' : stem(file.slice(file.lastIndexOf('/') + 1));
  const plain = pascalCase(`${origin} ${place}`);
  if (isPlain && !taken.has(plain)) return plain;
  const name = document.name + joinCapitalised(`${origin} ${place}`);
  let unique = name;
  while (taken.has(unique)) unique = `${name}_${digest(file + pointer + unique, 6)}`;
  return unique;
}
