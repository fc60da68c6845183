import { ts } from 'ts-morph';
import type { Usage } from '../types.js';
import { expectedTypes } from './expected.js';

/** A place where code names a field, or builds an object. */
export interface Mention {
  node: ts.Node;
  access: Usage['access'];
  /** The types of the object that has the field. Asking the checker is slow, so this is lazy. */
  owners: () => ts.Type[];
}

export interface Mentions {
  byField: Map<string, Mention[]>;
  objects: Mention[];
  strings: ts.StringLiteralLike[];
}

export function findMentions(files: readonly ts.SourceFile[], checker: ts.TypeChecker): Mentions {
  const mentions: Mentions = { byField: new Map(), objects: [], strings: [] };
  const expected = expectedTypes(files, checker, 'spreads');
  // An object that is spread into another is only a part of it, and may lack any field.
  const expectedWhole = expectedTypes(files, checker, 'whole values');
  const add = (node: ts.Node | undefined, access: Usage['access'], owners: () => ts.Type[]) => {
    const field = node && nameOf(node);
    if (!node || field === undefined) return;
    if (!mentions.byField.has(field)) mentions.byField.set(field, []);
    mentions.byField.get(field)?.push({ node, access, owners });
  };
  const typesOf = (object: ts.Expression) => () => [
    checker.getTypeAtLocation(object),
    ...expected(object),
  ];

  const visit = (node: ts.Node): void => {
    if (ts.isPropertyAccessExpression(node))
      add(node.name, accessOf(node), typesOf(node.expression));
    else if (
      ts.isElementAccessExpression(node) &&
      ts.isStringLiteralLike(node.argumentExpression)
    ) {
      add(node.argumentExpression, accessOf(node), typesOf(node.expression));
    } else if (ts.isObjectBindingPattern(node)) {
      for (const { propertyName, name, dotDotDotToken } of node.elements) {
        if (!dotDotDotToken)
          add(propertyName ?? name, 'read', () => [checker.getTypeAtLocation(node)]);
      }
    } else if (ts.isObjectLiteralExpression(node)) {
      const owners = () => expected(node);
      for (const { name } of node.properties) add(name, 'write', owners);
      mentions.objects.push({ node, access: 'omit', owners: () => expectedWhole(node) });
    } else if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InKeyword) {
      if (ts.isStringLiteralLike(node.left)) add(node.left, 'read', typesOf(node.right));
    } else if (ts.isStringLiteralLike(node)) mentions.strings.push(node);
    ts.forEachChild(node, visit);
  };
  files.forEach(visit);
  return mentions;
}

function nameOf(node: ts.Node): string | undefined {
  return ts.isIdentifier(node) || ts.isStringLiteralLike(node) ? node.text : undefined;
}

function accessOf(access: ts.Expression): Usage['access'] {
  const { parent } = access;
  if (ts.isDeleteExpression(parent)) return 'write';
  if (!ts.isBinaryExpression(parent) || parent.left !== access) return 'read';
  const { kind } = parent.operatorToken;
  const assigns = kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
  return assigns ? 'write' : 'read';
}
