import type { Node } from '@babel/types';
import { nodesOf, parseScript } from '../../build/syntax';
import type { Field, Fields } from '../../components';
import { setKey, type Json } from '../../json/value';
import { fileKindOf } from '../../project/paths';

/** Inspector fields for the literal defaults in `defineScript({ properties })`. Opening a project runs no script. */
export function declaredProperties(path: string, text: string): Fields {
  const file = parseScript(path, text);
  const fields: Record<string, Field> = {};
  for (const node of file ? nodesOf(file).keys() : []) {
    if (
      node.type !== 'CallExpression' ||
      node.callee.type !== 'Identifier' ||
      node.callee.name !== 'defineScript'
    )
      continue;
    const properties = membersOf(node.arguments[0]).find(([name]) => name === 'properties');
    for (const [name, valueNode] of membersOf(properties?.[1])) {
      const value = literalOf(valueNode);
      if (value !== undefined) setKey(fields, name, fieldFor(value));
    }
  }
  return fields;
}

function unwrap(node: Node | null | undefined): Node | null | undefined {
  return node?.type === 'TSAsExpression' || node?.type === 'TSSatisfiesExpression'
    ? unwrap(node.expression)
    : node;
}

function membersOf(wrapped: Node | undefined): [name: string, value: Node][] {
  const node = unwrap(wrapped);
  return (node?.type === 'ObjectExpression' ? node.properties : []).flatMap((member): [string, Node][] => {
    if (member.type !== 'ObjectProperty' || member.computed) return [];
    const { key, value } = member;
    return key.type === 'Identifier'
      ? [[key.name, value]]
      : key.type === 'StringLiteral'
        ? [[key.value, value]]
        : [];
  });
}

/** Undefined for anything computed. */
function literalOf(wrapped: Node | null): Json | undefined {
  const node = unwrap(wrapped);
  switch (node?.type) {
    case 'NumericLiteral':
      return Number.isFinite(node.value) ? node.value : undefined;
    case 'StringLiteral':
    case 'BooleanLiteral':
      return node.value;
    case 'UnaryExpression': {
      const operand = literalOf(node.argument);
      return node.operator === '-' && typeof operand === 'number' ? -operand : undefined;
    }
    case 'ArrayExpression': {
      const items = node.elements.map(literalOf);
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    default:
      return undefined;
  }
}

function fieldFor(value: Json): Field {
  if (typeof value === 'number') return { kind: 'number', default: value };
  if (typeof value === 'boolean') return { kind: 'boolean', default: value };
  if (typeof value === 'string') {
    const kind = fileKindOf(value.replace(/#[^#.]*$/, ''));
    if (kind === 'prefab' || kind === 'image')
      return { kind: 'asset', asset: kind === 'image' ? 'texture' : kind, default: value };
    return { kind: 'text', default: value };
  }
  const items = value as readonly Json[];
  if (items.length < 2 || items.length > 4 || items.some((item) => typeof item !== 'number'))
    return { kind: 'json', default: value };
  return items.length === 4
    ? { kind: 'color', default: value }
    : { kind: 'vector', size: items.length, default: value };
}
