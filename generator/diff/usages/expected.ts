import { ts } from 'ts-morph';
import { fieldTypes, itemTypes } from './types.js';

/** Methods whose result holds the items of the array that they are called on. */
const keepsItems = /^(filter|slice|concat|sort|reverse|toSorted|toReversed)$/;

/**
 * Returns a function that gives the types which an expression's value ends up being used as.
 * The checker knows that only for the last step, so values are followed through unannotated
 * variables, functions and array methods.
 */
export function expectedTypes(
  files: readonly ts.SourceFile[],
  checker: ts.TypeChecker,
  through: 'spreads' | 'whole values',
) {
  const known = new Map<ts.Node, ts.Type[]>();
  const referencesTo = indexReferences(files, checker);

  function expected(node: ts.Node): ts.Type[] {
    if (through === 'whole values' && isSpread(node)) return [];
    let types = known.get(node);
    if (!types) {
      known.set(node, []);
      const context = ts.isExpression(node) ? checker.getContextualType(node) : undefined;
      types = [...new Set([...(context ? [context] : []), ...onward(node), ...asVariable(node)])];
      known.set(node, types);
    }
    return types;
  }

  /** A value put into a variable goes wherever the variable does. */
  function asVariable(node: ts.Node): ts.Type[] {
    if (!ts.isIdentifier(node)) return [];
    const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
    const isReceiver =
      ts.isPropertyAccessExpression(node.parent) || ts.isElementAccessExpression(node.parent);
    return isReceiver && declaration && ts.isVariableDeclaration(declaration)
      ? ofVariable(declaration.name)
      : [];
  }

  function ofVariable(name: ts.Node): ts.Type[] {
    const isPassedOn = ({ parent }: ts.Node) =>
      !ts.isPropertyAccessExpression(parent) || keepsItems.test(parent.name.text);
    return referencesTo(name).filter(isPassedOn).flatMap(expected);
  }

  function onward(node: ts.Node): ts.Type[] {
    const { parent } = node;
    if (passesOn(parent)) return expected(parent);
    if (ts.isSpreadAssignment(parent) || ts.isSpreadElement(parent)) return expected(parent.parent);
    if (ts.isArrayLiteralExpression(parent)) return itemTypes(expected(parent), checker);
    if (ts.isVariableDeclaration(parent))
      return parent.initializer === node ? ofVariable(parent.name) : [];
    if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
      const key = ts.isComputedPropertyName(parent.name) ? undefined : parent.name.text;
      return fieldTypes(expected(parent.parent), key, checker);
    }
    if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      return parent.right === node && ts.isIdentifier(parent.left) ? ofVariable(parent.left) : [];
    }
    if (ts.isReturnStatement(parent) || (ts.isArrowFunction(parent) && parent.body === node)) {
      const owner = ts.findAncestor(parent, ts.isFunctionLike);
      return owner ? ofResult(owner) : [];
    }
    if (ts.isPropertyAccessExpression(parent) && keepsItems.test(parent.name.text))
      return expected(parent.parent);
    if (ts.isCallExpression(parent) && ts.isPropertyAccessExpression(parent.expression)) {
      const { name, expression: receiver } = parent.expression;
      if (/^(push|unshift)$/.test(name.text)) return itemTypes(expected(receiver), checker);
      if (receiver.getText() === 'Promise') return expected(parent);
    }
    return [];
  }

  /** What is expected of the values that a function returns. */
  function ofResult(owner: ts.SignatureDeclaration): ts.Type[] {
    const name = ts.isVariableDeclaration(owner.parent) ? owner.parent.name : owner.name;
    return [owner, ...(name ? referencesTo(name) : [])].flatMap((reference) => {
      const isMember =
        ts.isPropertyAccessExpression(reference.parent) && reference.parent.name === reference;
      const use = isMember ? reference.parent : reference;
      const call = use.parent;
      if (!ts.isCallExpression(call)) return [];
      if (call.expression === use) return expected(call);
      const method = ts.isPropertyAccessExpression(call.expression)
        ? call.expression.name.text
        : '';
      if (method === 'map') return itemTypes(expected(call), checker);
      if (method === 'flatMap') return [...expected(call), ...itemTypes(expected(call), checker)];
      return [...replyTypes(call), ...expected(call)];
    });
  }

  /** The reply of the tool whose `implement` or `stub` is called, whatever the handler returns. */
  function replyTypes({ expression }: ts.CallExpression): ts.Type[] {
    if (
      !ts.isPropertyAccessExpression(expression) ||
      !/^(implement|stub)$/.test(expression.name.text)
    )
      return [];
    const response = fieldTypes(
      [checker.getTypeAtLocation(expression.expression)],
      'response',
      checker,
    );
    return fieldTypes(response, 'is', checker)
      .flatMap((guard) => guard.getCallSignatures())
      .flatMap((signature) => checker.getTypePredicateOfSignature(signature)?.type ?? []);
  }

  return expected;
}

function isSpread(node: ts.Node): boolean {
  const holder = ts.findAncestor(node.parent, (it) => !passesOn(it));
  return holder !== undefined && ts.isSpreadAssignment(holder);
}

/** Whether the node's value may be that of one of its operands. */
function passesOn(node: ts.Node): boolean {
  const { BarBarToken, QuestionQuestionToken, AmpersandAmpersandToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(node)) {
    return [BarBarToken, QuestionQuestionToken, AmpersandAmpersandToken].includes(
      node.operatorToken.kind,
    );
  }
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAwaitExpression(node) ||
    ts.isConditionalExpression(node) ||
    ts.isAsExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

/** Returns a function that gives the other identifiers which name the same thing as one. */
function indexReferences(files: readonly ts.SourceFile[], checker: ts.TypeChecker) {
  const symbolOf = (name: ts.Node) => {
    const symbol = ts.isShorthandPropertyAssignment(name.parent)
      ? checker.getShorthandAssignmentValueSymbol(name.parent)
      : checker.getSymbolAtLocation(name);
    return symbol && symbol.flags & ts.SymbolFlags.Alias
      ? checker.getAliasedSymbol(symbol)
      : symbol;
  };
  const byText = new Map<string, ts.Identifier[]>();
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) {
      if (!byText.has(node.text)) byText.set(node.text, []);
      byText.get(node.text)?.push(node);
    }
    ts.forEachChild(node, visit);
  };
  files.forEach(visit);

  return (name: ts.Node): ts.Node[] => {
    const declaration = ts.isIdentifier(name) && symbolOf(name)?.valueDeclaration;
    if (!declaration) return [];
    const namesakes = byText.get(name.text) ?? [];
    return namesakes.filter((it) => it !== name && symbolOf(it)?.valueDeclaration === declaration);
  };
}
