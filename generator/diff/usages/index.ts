import { join, relative } from 'node:path';
import type { ts } from 'ts-morph';
import type { Config } from '../../config.js';
import type { SchemaDocument } from '../../model/types.js';
import type { Found } from '../changes.js';
import type { Step } from '../../compare/pair.js';
import type { Route } from '../../compare/routes.js';
import type { Change, Usage } from '../types.js';
import type { Sighting } from '../walk.js';
import { findMentions, type Mention } from './mentions.js';
import { openUserCode } from './project.js';
import { declarationsOf, fieldTypes, itemTypes } from './types.js';

/**
 * Fills in the `usages` of each change. A field counts if its name matches and its object has the
 * generated type found at the change's path, so the code may be typed by either version.
 */
export function addUsages(found: readonly Found[], config: Config): void {
  const typesFile = ({ module }: SchemaDocument) => join(config.out, 'types', `${module}.ts`);
  const documents = new Set(found.flatMap(({ sightings }) => sightings.flatMap(rootDocuments)));
  const { program, files } = openUserCode(config, [...documents].map(typesFile));
  const checker = program.getTypeChecker();
  const mentions = findMentions(files, checker);

  const rootType = (document: SchemaDocument): ts.Type[] => {
    const file = program.getSourceFile(typesFile(document));
    const module = file && checker.getSymbolAtLocation(file);
    const symbol = module && checker.tryGetMemberInModuleExports(document.name, module);
    return symbol ? [checker.getDeclaredTypeOfSymbol(symbol)] : [];
  };
  const follow = (types: ts.Type[], step: Step): ts.Type[] => {
    if (step.to === 'item') return itemTypes(types, checker);
    if (step.to === 'part') return types;
    return fieldTypes(types, step.to === 'field' ? step.key : undefined, checker);
  };
  const declarations = new Map<Mention, ts.Node[]>();
  const isAt = (mention: Mention, owners: Set<ts.Node>) => {
    if (!declarations.has(mention))
      declarations.set(mention, declarationsOf(mention.owners(), checker));
    return declarations.get(mention)?.some((declaration) => owners.has(declaration));
  };

  const touching = (change: Change, sighting: Sighting): Mention[] => {
    const steps = stepsTo(sighting);
    const last = steps.findLastIndex((step) => step.to === 'field');
    const step = steps[last];
    if (step?.to !== 'field') return [];
    const candidates = [
      ...(mentions.byField.get(step.key) ?? []),
      ...(mustNowWrite(change) ? mentions.objects : []),
    ];
    if (candidates.length === 0) return [];
    const types = steps.slice(0, last).reduce(follow, rootDocuments(sighting).flatMap(rootType));
    const owners = new Set(declarationsOf(types, checker));
    const isTouched = ({ node, access }: Mention) =>
      access !== 'omit' || !checker.getTypeAtLocation(node).getProperty(step.key);
    return candidates.filter((mention) => isAt(mention, owners) && isTouched(mention));
  };

  for (const { change, sightings } of found) {
    const named = mentions.strings
      .filter(({ text }) => change.kind === 'error-code-removed' && text === change.name)
      .map((node) => ({ node, access: 'write' as const }));
    const touched = new Set(sightings.flatMap((sighting) => touching(change, sighting)));
    change.usages = [...named, ...touched].map((it) => usageOf(it, config.root)).sort(byPlace);
  }
}

function rootDocuments({ message: { roots } }: Sighting): SchemaDocument[] {
  return [roots.new.document, roots.old.document];
}

function stepsTo({ route, finding: { key } }: Sighting): Step[] {
  const steps: Step[] = key === undefined ? [] : [{ to: 'field', key }];
  for (let at: Route = route; at.from; at = at.from.route) steps.unshift(at.from.step);
  return steps;
}

function mustNowWrite({ kind, direction }: Change): boolean {
  return direction === 'response' && (kind === 'required-field-added' || kind === 'made-required');
}

function usageOf({ node, access }: Pick<Mention, 'node' | 'access'>, root: string): Usage {
  const source = node.getSourceFile();
  const { line, character } = source.getLineAndCharacterOfPosition(node.getStart());
  const file = relative(root, source.fileName).replaceAll('\\', '/');
  return { file, line: line + 1, column: character + 1, access };
}

function byPlace(a: Usage, b: Usage): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
