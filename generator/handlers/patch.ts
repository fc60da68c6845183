import { Project, type Node, type ts } from 'ts-morph';
import { quote } from '../emit/source.js';
import type { Move } from './moves.js';

/** Rewrites the given imports, and keeps every other byte of the file. */
export function patchImports(text: string, moves: ReadonlyMap<string, Move>): string {
  // ts-morph would drop a byte order mark.
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  const file = project.createSourceFile('handler.ts', text.slice(mark.length));
  const edits: ts.TextChange[] = [];
  const replace = (node: Node, newText: string) => {
    edits.push({ span: { start: node.getStart(), length: node.getWidth() }, newText });
  };

  for (const specifier of file.getImportStringLiterals()) {
    const to = moves.get(specifier.getLiteralValue())?.to;
    if (to === undefined) continue;
    replace(specifier, specifier.getText().startsWith('"') ? JSON.stringify(to) : quote(to));
  }
  for (const declaration of file.getImportDeclarations()) {
    const exportName = moves.get(declaration.getModuleSpecifierValue())?.exportName;
    for (const named of declaration.getNamedImports()) {
      if (exportName === undefined || named.getName() === exportName) continue;
      // With an alias, the body of the file can stay as it is.
      const alias = named.getAliasNode() ? '' : ` as ${named.getName()}`;
      replace(named.getNameNode(), exportName + alias);
    }
  }
  return mark + file.applyTextChanges(edits).getFullText();
}
