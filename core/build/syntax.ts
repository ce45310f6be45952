/** Questions about a script's text that need its syntax tree. */
import { parse } from '@babel/parser';
import type { Node } from '@babel/types';

export type { Node };

export interface TextPlace {
  /** Both count from 1. */
  readonly line: number;
  readonly column: number;
}

export interface StringLiteral extends TextPlace {
  readonly value: string;
  /** Offsets of the text between the quotes. */
  readonly start: number;
  readonly end: number;
  /** Part of a template or of a `+` expression, so possibly only a piece of a computed string. */
  readonly partial: boolean;
}

/** Undefined if the text does not parse. */
export function parseScript(
  path: string,
  text: string,
  tokens = false,
): ReturnType<typeof parse> | undefined {
  try {
    return parse(text, { sourceType: 'module', plugins: /\.ts$/i.test(path) ? ['typescript'] : [], tokens });
  } catch {
    return undefined;
  }
}

/** The nodes of a script. None if it does not parse. */
export function nodesIn(path: string, text: string): Map<Node, Node | undefined> {
  const file = parseScript(path, text);
  return file ? nodesOf(file) : new Map();
}

/** Every node below `root`, parents first and in the order of the text, with its parent. */
export function nodesOf(root: Node): Map<Node, Node | undefined> {
  const parents = new Map<Node, Node | undefined>();
  const pending: [Node, Node | undefined][] = [[root, undefined]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    parents.set(node, parent);
    const children = Object.entries(node).flatMap(([key, value]): unknown[] =>
      /comments$|^tokens$/i.test(key) ? [] : [value].flat(),
    );
    for (const child of children.reverse()) if (isNode(child)) pending.push([child, node]);
  }
  return parents;
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value && 'loc' in value;
}

export function startOf({ loc }: Node): TextPlace {
  return { line: loc!.start.line, column: loc!.start.column + 1 };
}

function isBefore(a: TextPlace, b: TextPlace): boolean {
  return a.line < b.line || (a.line === b.line && a.column < b.column);
}

function contains(node: Node, place: TextPlace): boolean {
  const end = { line: node.loc!.end.line, column: node.loc!.end.column + 1 };
  return !isBefore(place, startOf(node)) && isBefore(place, end);
}

/** The call that a stack frame is in: the innermost one around its place. */
export function callAt(
  nodes: Iterable<Node>,
  place: TextPlace,
): Extract<Node, { type: 'CallExpression' }> | undefined {
  let found: ReturnType<typeof callAt>;
  for (const node of nodes) {
    if (!contains(node, place)) continue;
    // QuickJS reports a call that is returned at its `return`.
    const call = node.type === 'ReturnStatement' && node.argument ? withoutTypes(node.argument) : node;
    if (call.type === 'CallExpression') found = call;
    else if (isFunction(node)) found = undefined;
  }
  return found;
}

export function isFunction({ type }: Node): boolean {
  return /Function(Expression|Declaration)$|Method$/.test(type);
}

/** The expression inside any type assertions. */
export function withoutTypes(node: Node): Node {
  const isAssertion =
    node.type === 'TSAsExpression' ||
    node.type === 'TSSatisfiesExpression' ||
    node.type === 'TSNonNullExpression';
  return isAssertion ? withoutTypes(node.expression) : node;
}

/** QuickJS reports an interrupted loop with no call in it at the statement before it. This finds the loop. */
export function loopNear(path: string, text: string, place: TextPlace): TextPlace {
  const nodes = [...nodesIn(path, text).keys()];
  const functions = nodes.filter(isFunction);
  const functionAt = (at: TextPlace): Node | undefined => functions.findLast((node) => contains(node, at));
  const loops = nodes.filter(
    (node) => /^(For|While|DoWhile)/.test(node.type) && functionAt(startOf(node)) === functionAt(place),
  );
  const loop =
    loops.findLast((node) => contains(node, place)) ?? loops.find((node) => isBefore(place, startOf(node)));
  return loop ? startOf(loop) : place;
}

/** Where the param with this name is declared, if that is in an object written after `params:`. */
export function paramPlace(path: string, text: string, name: string): TextPlace | undefined {
  const nodes = nodesIn(path, text);
  const isNamed = (node: Node | undefined, wanted: string): boolean =>
    node?.type === 'ObjectProperty' &&
    text.slice(node.key.start!, node.key.end!).replace(/['"]/g, '') === wanted;
  for (const [node, parent] of nodes)
    if (isNamed(node, name) && isNamed(nodes.get(parent!), 'params')) return startOf(node);
  return undefined;
}

/** A script's text without its comments and layout, which change nothing that it builds. */
export function essenceOf(path: string, text: string): string {
  if (/\.json$/i.test(path)) return JSON.stringify(JSON.parse(text));
  const tokens = parseScript(path, text, true)?.tokens as
    { type: unknown; start: number; end: number }[] | undefined;
  const words = tokens
    ?.filter(({ type }) => typeof type !== 'string')
    .map(({ start, end }) => text.slice(start, end));
  // A line break after `return` is the one piece of layout that matters.
  const breaks = text.match(/\breturn[ \t]*\r?\n/g)?.length ?? 0;
  return `${words?.join(' ') ?? text} ${breaks}`.replaceAll('\r\n', '\n');
}

/** The strings written in a script, imports included. None if it does not parse. */
export function stringLiterals(path: string, text: string): StringLiteral[] {
  const literals: StringLiteral[] = [];
  for (const [node, parent] of nodesIn(path, text)) {
    if (node.type === 'StringLiteral') {
      const partial = parent?.type === 'BinaryExpression' && parent.operator === '+';
      literals.push({
        value: node.value,
        start: node.start! + 1,
        end: node.end! - 1,
        partial,
        ...startOf(node),
      });
    } else if (node.type === 'TemplateElement' && parent?.type === 'TemplateLiteral') {
      const partial = parent.expressions.length > 0;
      literals.push({
        value: node.value.cooked ?? '',
        start: node.start!,
        end: node.end!,
        partial,
        ...startOf(node),
      });
    }
  }
  return literals;
}
