/**
 * The TypeScript that Sucrase would drop or pass on as it is. A namespace is rewritten to plain code on the same
 * lines, and the rest is refused by name.
 */
import { parse } from '@babel/parser';
import { KilnError } from '../../base/problem';
import { nodesOf, startOf, type Node } from '../syntax';

type Namespace = Extract<Node, { type: 'TSModuleDeclaration' }>;

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Lowered {
  readonly text: string;
  /** The source's column for one of `text`. Both count from 1. */
  column(line: number, column: number): number;
}

const NAMESPACE = /\b(namespace|module)\s+[\p{ID_Start}_$]/u;
const REFUSED = /@|\baccessor\s|\bawait\b|\bimport\s*\./;

/** Throws Babel's errors, with their `loc`, as they are. */
export function lower(path: string, source: string): Lowered {
  const isTypeScript = /\.ts$/i.test(path);
  const mayNeedRewriting = isTypeScript && NAMESPACE.test(source);
  let nodes = new Map<Node, Node | undefined>();
  try {
    if (mayNeedRewriting || REFUSED.test(source)) {
      const plugins = ['decorators', 'decoratorAutoAccessors', ...(isTypeScript ? ['typescript'] : [])];
      nodes = nodesOf(parse(source, { sourceType: 'module', errorRecovery: true, plugins: plugins as [] }));
    }
  } catch (error) {
    if (mayNeedRewriting) throw error;
  }
  const edits: Edit[] = [];
  for (const node of nodes.keys()) {
    const refusal = refusalOf(node, nodes);
    if (refusal) throw unsupported(refusal, path, node);
    if (node.type === 'Program') rewriteBlock(node.body, edits, path);
  }
  return applyEdits(source, edits);
}

function unsupported(message: string, file: string, node: Node): KilnError {
  return new KilnError('unsupported-syntax', message, { file, ...startOf(node) });
}

function refusalOf(node: Node, parents: ReadonlyMap<Node, Node | undefined>): string | undefined {
  if (node.type === 'Decorator') return 'Kiln does not compile decorators. Call the function yourself.';
  if (node.type === 'ClassAccessorProperty' && !node.abstract && !node.declare)
    return 'Kiln does not compile "accessor" fields. Write a getter and a setter.';
  if (node.type === 'MetaProperty' && node.meta.name === 'import')
    return 'A script has no import.meta. Import the file that you need by its path.';
  if (node.type !== 'AwaitExpression' && !(node.type === 'ForOfStatement' && node.await)) return undefined;
  for (let at = parents.get(node); at; at = parents.get(at)) if ('async' in at) return undefined;
  return 'Kiln does not compile top-level await: a script has nothing to wait for while it loads.';
}

const declarationOf = (statement: Node): Node =>
  (statement.type === 'ExportNamedDeclaration' && statement.declaration) || statement;

const isExported = (statement: Node): boolean =>
  statement.type === 'ExportNamedDeclaration' ||
  (statement.type === 'TSImportEqualsDeclaration' && statement.isExport);

/** A namespace that holds only types leaves nothing behind. */
function hasValue(node: Node): boolean {
  if (('declare' in node && node.declare) || /^TS(Interface|TypeAlias|DeclareFunction)/.test(node.type))
    return false;
  if (node.type === 'TSModuleBlock') return node.body.map(declarationOf).some(hasValue);
  return node.type !== 'TSModuleDeclaration' || hasValue(node.body!);
}

/** The variables that a declaration or a pattern makes. */
function namesOf(node: Node | null): string[] {
  if (!node || !hasValue(node)) return [];
  if (node.type === 'Identifier') return [node.name];
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(namesOf);
  if (node.type === 'ObjectPattern') return node.properties.flatMap(namesOf);
  if (node.type === 'ArrayPattern') return node.elements.flatMap(namesOf);
  if (node.type === 'ObjectProperty') return namesOf(node.value);
  if (node.type === 'AssignmentPattern') return namesOf(node.left);
  if (node.type === 'RestElement') return namesOf(node.argument);
  return 'id' in node ? namesOf(node.id ?? null) : [];
}

/** `A.B.C` as its names, and the block inside them. */
function partsOf(namespace: Namespace): { names: string[]; block: Extract<Node, { type: 'TSModuleBlock' }> } {
  const names = namesOf(namespace);
  const body = namespace.body!;
  if (body.type === 'TSModuleBlock') return { names, block: body };
  const inner = partsOf(body);
  return { names: [...names, ...inner.names], block: inner.block };
}

/** `exported` holds, by the full name of each namespace, what its blocks so far have exported. */
function rewriteBlock(
  statements: readonly Node[],
  edits: Edit[],
  path: string,
  outer?: string,
  exported = new Map<string, Set<string>>(),
): void {
  const declared = new Set<string>();
  for (const statement of statements) {
    const node = declarationOf(statement);
    const start = statement.start!;
    if (node.type === 'TSModuleDeclaration' && hasValue(node)) {
      const { names, block } = partsOf(node);
      const [name, ...dotted] = names;
      const isMember = outer !== undefined && isExported(statement);
      const prefix = outer === undefined && isExported(statement) ? 'export ' : '';
      const variable = declared.has(name)
        ? ''
        : `${prefix}var ${name} = ${isMember ? `$space.${name} ??= ` : ''}{};`;
      const entering = dotted.map((inner) => `var ${inner} = $space = $space.${inner} ??= {};`).join(' ');
      const fullName = [outer, ...names].join('.');
      const opening = `${variable}; (($space) => { ${entering} ${bindings(block.body, fullName, exported, path)}`;
      edits.push({ start, end: block.start! + 1, text: opening });
      rewriteBlock(block.body, edits, path, fullName, exported);
      edits.push({ start: block.end! - 1, end: block.end!, text: `})(${name});` });
    } else if (outer !== undefined && isExported(statement)) {
      edits.push({ start, end: start + 'export'.length, text: ' '.repeat('export'.length) });
    }
    for (const name of namesOf(node)) declared.add(name);
  }
}

/** Code that shows a block's exports on its namespace, and those of earlier blocks in it. */
function bindings(
  statements: readonly Node[],
  namespace: string,
  exported: Map<string, Set<string>>,
  path: string,
): string {
  const local = new Set(statements.map(declarationOf).flatMap(namesOf));
  const earlier = exported.get(namespace) ?? new Set();
  for (const [node, parent] of earlier.size > 0 ? statements.flatMap((one) => [...nodesOf(one)]) : []) {
    if (node.type !== 'Identifier' || !earlier.has(node.name) || local.has(node.name)) continue;
    const labels = parent && 'computed' in parent && !parent.computed && ['property', 'key'];
    if (labels && labels.some((member) => Reflect.get(parent, member) === node)) continue;
    const full = `${namespace.slice(1)}.${node.name}`;
    throw unsupported(`"${node.name}" is in another block of this namespace. Write ${full}.`, path, node);
  }
  const members = statements.filter(isExported).map(declarationOf);
  exported.set(namespace, new Set([...earlier, ...members.flatMap(namesOf)]));
  const variables = members.filter(({ type }) => type !== 'TSModuleDeclaration').flatMap(namesOf);
  const accessors = variables.map(
    (name) =>
      `${name}: { enumerable: true, configurable: true, get: () => ${name}, set: ($value) => { ${name} = $value; } }`,
  );
  return `({}).constructor.defineProperties($space, { ${accessors.join(', ')} });`;
}

function applyEdits(source: string, edits: readonly Edit[]): Lowered {
  let text = '';
  let copied = 0;
  /** Where each stretch of unchanged source begins, in the text and in the source. */
  const stretches = [[0, 0]];
  for (const edit of edits) {
    const breaks = source.slice(edit.start, edit.end).replace(/[^\n]/g, '');
    text += source.slice(copied, edit.start) + edit.text + breaks;
    copied = edit.end;
    stretches.push([text.length, copied]);
  }
  text += source.slice(copied);
  const startOfLine = (of: string, line: number): number =>
    of.split('\n', line - 1).reduce((offset, before) => offset + before.length + 1, 0);
  return {
    text,
    column(line, column) {
      if (edits.length === 0) return column;
      const offset = startOfLine(text, line) + column - 1;
      const [inText, inSource] = stretches.findLast(([start]) => start <= offset)!;
      return Math.max(1, offset - inText + inSource - startOfLine(source, line) + 1);
    },
  };
}
