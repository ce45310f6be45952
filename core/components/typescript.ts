import { defaultValue } from './defaults';
import type { ComponentDescription } from './definition';
import type { AssetKind, Field, Fields } from './field';

export interface TypeOptions {
  /** The type to write for an asset field, such as a union of the project's paths. `string` unless given. */
  readonly assetType?: (kind: AssetKind) => string;
}

const COMPOSITE: readonly Field['kind'][] = ['object', 'union', 'map', 'list', 'either', 'json'];

function comment(text: string, indent: string): string {
  return text ? `${indent}/** ${text.replaceAll('*/', '* /').replace(/\s+/g, ' ')} */\n` : '';
}

function memberDoc(field: Field): string {
  const parts = [field.doc ?? ''];
  if ((field.kind === 'number' || field.kind === 'vector') && field.int) parts.push('Whole numbers only.');
  if (field.kind === 'entity') parts.push('The id of an entity.');
  const fallback = field.required || COMPOSITE.includes(field.kind) ? undefined : defaultValue(field);
  if (fallback !== undefined) parts.push(`Default: \`${JSON.stringify(fallback)}\`.`);
  return parts.join(' ').trim();
}

function objectType(fields: Fields, options: TypeOptions, indent: string): string {
  const inner = `${indent}  `;
  const members = Object.entries(fields).map(([key, field]) => {
    const name = /^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key);
    const type = fieldType(field, options, inner);
    return `${comment(memberDoc(field), inner)}${inner}${name}${field.required ? '' : '?'}: ${type};\n`;
  });
  return `{\n${members.join('')}${indent}}`;
}

function presentType(field: Field, options: TypeOptions, indent: string): string {
  const tuple = (size: number): string => `readonly [${new Array(size).fill('number').join(', ')}]`;
  switch (field.kind) {
    case 'number':
    case 'boolean':
      return field.kind;
    case 'text':
    case 'entity':
      return 'string';
    case 'asset':
      return options.assetType?.(field.asset) ?? 'string';
    case 'choice':
      return [
        ...field.options.map((option) => JSON.stringify(option)),
        ...(field.open ? ['(string & {})'] : []),
      ].join(' | ');
    case 'color':
      return tuple(field.channels ?? 4);
    case 'vector':
      return tuple(field.size);
    case 'list':
      return `ReadonlyArray<${fieldType(field.item, options, indent)}>`;
    case 'map':
      return `Record<string, ${fieldType(field.value, options, indent)}>`;
    case 'object':
      return objectType(field.fields, options, indent);
    case 'union':
      return Object.entries(field.variants)
        .map(([name, fields]) => {
          const tag: Field = { kind: 'choice', options: [name], required: true };
          return objectType({ [field.tag]: tag, ...fields, ...field.shared }, options, indent);
        })
        .join(' | ');
    case 'either':
      return field.forms.map((form) => fieldType(form, options, indent)).join(' | ');
    case 'json':
      return 'unknown';
  }
}

/** The TypeScript type of the values that a field accepts. */
export function fieldType(field: Field, options: TypeOptions = {}, indent = ''): string {
  return presentType(field, options, indent) + (field.nullable ? ' | null' : '');
}

/** TypeScript text declaring `ComponentPayloads` (by type name) and `Components` (what an entity may carry). */
export function payloadTypes(
  definitions: readonly ComponentDescription[],
  options: TypeOptions = {},
): string {
  const members = definitions
    .toSorted((a, b) => (a.type < b.type ? -1 : 1))
    .map(
      ({ type, doc, schema }) =>
        `${comment(doc, '  ')}  ${JSON.stringify(type)}: ${fieldType(schema, options, '  ')};\n`,
    );
  return [
    `/** The payload of each known component, by type name. */\nexport interface ComponentPayloads {\n${members.join('')}}\n`,
    '/** Components by key. A second one of a type goes under `type#part`. Unknown types take any JSON. */',
    'export type Components = Partial<ComponentPayloads> & { [key: string]: unknown };\n',
  ].join('\n');
}
