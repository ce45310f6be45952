/** Writes a hand edit into the `spawn` or `place` call that made the entity. Only literals are rewritten. */
import { KilnError } from '../base/problem';
import {
  getPath,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  numberOf,
  type Json,
  type JsonPath,
} from '../json/value';
import { namesCells, parseField } from './fields';
import type { FieldRow } from './notes';
import { callAt, isFunction, nodesIn, withoutTypes, type Node, type TextPlace } from './syntax';

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One of the calls that led to an entity. */
export interface Frame extends TextPlace {
  /** How many entities came about through this call and the same inner ones. */
  readonly made: number;
}

/** An expression, with the calls from the one whose argument it is outwards. */
interface Found {
  readonly node: Node;
  readonly frames: readonly Frame[];
}

type Call = Extract<Node, { type: 'CallExpression' }>;
type Maybe = Json | undefined;

export function declined(reason: string): KilnError {
  return new KilnError('not-a-literal', reason);
}

function refuseIfShared({ line, made }: Frame): void {
  if (made > 1)
    throw declined(`The code on line ${line} computes ${made} entities, and a change would reach them all.`);
}

/** One script being rewritten. Calls are addressed by their place in the text that it started with. */
export class ScriptRewriter {
  private nodes: Map<Node, Node | undefined>;
  private readonly original: readonly Node[];
  private readonly applied: Splice[] = [];

  constructor(
    private readonly path: string,
    public text: string,
  ) {
    this.nodes = nodesIn(this.path, this.text);
    this.original = [...this.nodes.keys()];
  }

  /** `frames` begins with the `spawn` or `place`. Throws a KilnError that says why not, and then changes nothing. */
  write(frames: readonly Frame[], isPlacement: boolean, { field, value, built }: FieldRow): void {
    refuseIfShared(frames[frames.length - 1]);
    const call = this.currentCall(frames[0]);
    if (!call) throw declined('The call that made this entity could not be found.');
    const { inner, path } = parseField(field);
    if (inner === undefined && path[0] === 'name') {
      throw declined(
        'The name is what the build knows this entity by, so another name would make another entity.',
      );
    }
    if (namesCells(field)) throw declined('Painted cells have no literal in the code. Keep them instead.');
    if (value === undefined) throw declined('Something was removed, and Kiln only rewrites values.');
    const steps = inner === undefined ? path : ['overrides', inner, ...path];
    const index = isPlacement ? 2 : 1;
    if (call.arguments.length < index || call.arguments.some(({ type }) => type === 'SpreadElement')) {
      throw this.computed(call);
    }
    const last = call.arguments[call.arguments.length - 1].end!;
    if (!(index in call.arguments)) refuseIfShared(frames[0]);
    const splices =
      index in call.arguments
        ? this.descend({ node: call.arguments[index], frames }, steps, 0, value, built)
        : [{ start: last, end: last, text: `, ${nested(steps, 0, value)}` }];
    for (const splice of splices.sort((a, b) => b.start - a.start)) {
      this.text = this.text.slice(0, splice.start) + splice.text + this.text.slice(splice.end);
      this.applied.push(splice);
    }
    this.nodes = nodesIn(this.path, this.text);
  }

  private currentCall(place: TextPlace): Call | undefined {
    let offset = callAt(this.original, place)?.callee.end ?? -1;
    for (const { start, end, text } of this.applied) if (end < offset) offset += text.length - (end - start);
    for (const node of this.nodes.keys())
      if (node.type === 'CallExpression' && node.callee.end === offset) return node;
    return undefined;
  }

  private computed(node: Node): KilnError {
    const code = this.text.slice(node.start!, node.end!).replace(/\s+/g, ' ');
    const shown = code.length > 50 ? `${code.slice(0, 49)}…` : code;
    return declined(
      `The code computes this value (${shown}, line ${node.loc!.start.line}), so there is no literal to change.`,
    );
  }

  private functionAround(node: Node): Node | undefined {
    let outer = this.nodes.get(node);
    while (outer && !isFunction(outer)) outer = this.nodes.get(outer);
    return outer;
  }

  /** What the caller passed, if `name` is a parameter of the innermost frame's function and has no other use. */
  private argumentFor(
    name: string,
    others: readonly Node[],
    [inner, outer]: readonly Frame[],
  ): Node | undefined {
    const [call, caller] = [this.currentCall(inner), outer && this.currentCall(outer)];
    const helper = call && this.functionAround(call);
    if (!helper || !('params' in helper) || !caller || hasSpread(caller.arguments)) return undefined;
    const named = helper.type === 'FunctionDeclaration' ? helper : this.nodes.get(helper);
    const id = named && 'id' in named ? named.id : undefined;
    if (id?.type !== 'Identifier' || !namesVariable(caller.callee, caller, id.name)) return undefined;
    const uses = others.filter(({ start, end }) => start! >= helper.start! && end! <= helper.end!);
    const index = (helper.params as Node[]).findIndex(
      (param) => (param.type === 'AssignmentPattern' ? param.left : param) === uses[0],
    );
    if (index >= 0 && uses.length > 1)
      throw declined(`The value comes from ${name}, which other code uses too.`);
    return caller.arguments[index];
  }

  /** Sees through type assertions, and through a constant or a helper's parameter that nothing else uses. */
  private resolve({ node: given, frames }: Found): Found {
    const node = withoutTypes(given);
    const found = { node, frames };
    if (node.type !== 'Identifier') return found;
    const others = [...this.nodes].filter(
      ([other, parent]) => other !== node && namesVariable(other, parent, node.name),
    );
    const argument = this.argumentFor(
      node.name,
      others.map(([other]) => other),
      frames,
    );
    if (argument) return this.resolve({ node: argument, frames: frames.slice(1) });
    const declarator = others.find(
      ([other, parent]) => parent?.type === 'VariableDeclarator' && parent.id === other,
    )?.[1];
    const declaration = declarator && this.nodes.get(declarator);
    if (declarator?.type !== 'VariableDeclarator' || !declarator.init) return found;
    if (declaration?.type !== 'VariableDeclaration' || declaration.kind !== 'const') return found;
    if (others.length === 1 && this.nodes.get(declaration)?.type !== 'ExportNamedDeclaration') {
      return this.resolve({ node: declarator.init, frames });
    }
    throw declined(`The value comes from ${node.name}, which other code uses too.`);
  }

  private descend(given: Found, path: JsonPath, depth: number, value: Json, built: Maybe): Splice[] {
    const { node, frames } = this.resolve(given);
    if (depth === path.length)
      return this.replace({ node, frames }, spelt(path, value, node), spelt(path, built, node));
    const step = path[depth];
    if (node.type === 'ArrayExpression' && typeof step === 'number') {
      const item = node.elements[step];
      if (item && !hasSpread(node.elements))
        return this.descend({ node: item, frames }, path, depth + 1, value, built);
    }
    if (node.type !== 'ObjectExpression' || typeof step !== 'string') throw this.computed(node);
    // Later members win, so a spread hides only those before it.
    for (const member of node.properties.toReversed()) {
      if (member.type !== 'ObjectProperty' || member.computed) throw this.computed(member);
      const { key } = member;
      const name = key.type === 'Identifier' ? key.name : 'value' in key ? String(key.value) : undefined;
      if (name === step) return this.descend({ node: member.value, frames }, path, depth + 1, value, built);
    }
    refuseIfShared(frames[0]);
    const member = `${keyText(step)}: ${nested(path, depth + 1, value)}`;
    const last = node.properties.at(-1);
    const inside = node.start! + 1;
    if (!last)
      return [
        { start: inside, end: inside, text: /\s/.test(this.text[inside]) ? ` ${member}` : ` ${member} ` },
      ];
    const indent = /\n[ \t]*$/.exec(this.text.slice(0, last.start!))?.[0];
    const newline = indent && this.text.includes('\r\n') ? `\r${indent}` : indent;
    return [{ start: last.end!, end: last.end!, text: `,${newline ?? ' '}${member}` }];
  }

  private replace(given: Found, value: Maybe, built: Maybe): Splice[] {
    const { node, frames } = this.resolve(given);
    if (node.type === 'ArrayExpression' && isJsonArray(value) && !hasSpread(node.elements)) {
      const { elements } = node;
      // Item by item, so that moving an entity along Y leaves a computed X alone.
      if (elements.length === value.length && elements.every((item) => item !== null)) {
        return value.flatMap((item, index) =>
          jsonEqual(item, getPath(built, [index]))
            ? []
            : this.replace({ node: elements[index], frames }, item, getPath(built, [index])),
        );
      }
    }
    if (!isLiteral(node)) throw this.computed(node);
    refuseIfShared(frames[0]);
    const quote = node.type === 'StringLiteral' ? this.text[node.start!] : '"';
    return [{ start: node.start!, end: node.end!, text: codeOf(value ?? null, quote) }];
  }
}

function namesVariable(node: Node, parent: Node | undefined, name: string): boolean {
  if (node.type !== 'Identifier' || node.name !== name) return false;
  if (parent?.type === 'ObjectProperty' && parent.key === node) return parent.computed;
  return parent?.type !== 'MemberExpression' || parent.object === node || parent.computed;
}

function hasSpread(elements: readonly (Node | null)[]): boolean {
  return elements.some((item) => item?.type === 'SpreadElement');
}

function isLiteral(node: Node | null): boolean {
  if (node?.type === 'ArrayExpression') return node.elements.every(isLiteral);
  if (node?.type === 'UnaryExpression')
    return '+-'.includes(node.operator) && node.argument.type === 'NumericLiteral';
  return /^(Numeric|String|Boolean|Null)Literal$/.test(node?.type ?? '');
}

/** A part of a transform in the short form that the options take, or in the form that `node` already has. */
function spelt<T extends Maybe>(steps: JsonPath, value: T, node?: Node): T | Json {
  const path = steps[0] === 'overrides' ? steps.slice(2) : steps;
  if (path.length !== 1 || !isJsonArray(value)) return value;
  const length = node?.type === 'ArrayExpression' ? node.elements.length : 0;
  const [x, y, z, w] = value.map((item) => numberOf(item) ?? 0);
  if (path[0] === 'rotation') {
    return x === 0 && y === 0 && length === 0
      ? Number(((Math.atan2(z, w) * 360) / Math.PI).toFixed(4))
      : value;
  }
  if (length === 3 || z !== (path[0] === 'scale' ? 1 : 0)) return value;
  return path[0] === 'scale' && x === y && length === 0 ? x : [x, y];
}

function keyText(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) && key !== '__proto__' ? key : JSON.stringify(key);
}

/** The code for `value` inside the objects that the rest of `path` needs. */
function nested(path: JsonPath, depth: number, value: Json): string {
  if (depth === path.length) return codeOf(spelt(path, value));
  const step = path[depth];
  if (typeof step === 'number') throw declined('The list that this belongs to is not written in the code.');
  return `{ ${keyText(step)}: ${nested(path, depth + 1, value)} }`;
}

function codeOf(value: Json, quote = '"'): string {
  if (isJsonArray(value)) return `[${value.map((item) => codeOf(item, quote)).join(', ')}]`;
  if (isJsonObject(value)) {
    const members = Object.entries(value).map(([key, item]) => `${keyText(key)}: ${codeOf(item, quote)}`);
    return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
  }
  const text = JSON.stringify(value);
  return typeof value === 'string' && quote === "'" ? `'${text.slice(1, -1).replaceAll("'", "\\'")}'` : text;
}
