import { float, numberFromToken } from '../../json/number';
import { isJsonObject, numberOf, type Json } from '../../json/value';
import type { Notes } from '../notes';
import { toNumber, type Entry } from './entry';
import type { Described, Properties, PropertyValue } from './model';

const NONE: Properties = new Map();
const plain = (value: Json): PropertyValue => ({ kind: 'plain', value });

/** Objects and tiles have called their class `type` in all versions but one. */
export function describe(at: Entry, notes: Notes, { typed = false } = {}): Described {
  const type = typed ? at.text('type') : '';
  return { at, className: at.text('class') || type, properties: readProperties(at, notes) };
}

function readProperties(at: Entry, notes: Notes): Properties {
  const raw = at.raw('properties');
  if (raw === undefined) return NONE;
  // Before Tiled 1.2, JSON had them as one object.
  at.pass('propertytypes');
  if (isJsonObject(raw)) return plainMembers(raw);
  return new Map(
    at.list('properties', 'property').map((entry) => [entry.text('name'), readValue(entry, notes)]),
  );
}

export function readValue(at: Entry, notes: Notes): PropertyValue {
  const type = at.text('type', 'string');
  const value = at.raw('value');
  at.pass('propertytype');
  switch (type) {
    case 'bool':
      return plain(at.flag('value'));
    case 'int':
    case 'float': {
      const number = toNumber(value === '' ? 0 : value);
      if (!Number.isFinite(number)) at.fail(`The property "${at.text('name')}" is not a number.`);
      if (type === 'float') return plain(float(number));
      if (typeof value === 'string' && /^-?[1-9]\d*$/.test(value)) return plain(numberFromToken(value)!);
      return plain(numberOf(value) === undefined ? number : value!);
    }
    case 'color':
      return plain(at.colour('value')?.map((channel) => float(Number(channel.toFixed(4)))) ?? null);
    case 'object':
      return { kind: 'object', id: at.int('value', 0, 0), at };
    case 'class': {
      const members = isJsonObject(value) ? plainMembers(value) : readProperties(at, notes);
      return { kind: 'class', type: at.text('propertytype') || at.text('propertyType'), members, at };
    }
    case 'list': {
      const items = at.list(at.has('items') || value === '' ? 'items' : 'value', 'property');
      return { kind: 'list', items: items.map((item) => readValue(item, notes)) };
    }
    case 'file':
      if (at.text('value') !== '')
        notes.add(
          `A property names the file "${at.text('value')}". The name is kept; the file is not copied.`,
          at,
        );
      return plain(at.text('value'));
    default:
      if (type !== 'string') notes.add(`Properties of the type "${type}" are kept as they are written.`, at);
      return plain(value ?? '');
  }
}

export function plainMembers(object: Readonly<Record<string, Json>>): Properties {
  return new Map(Object.entries(object).map(([name, value]) => [name, { kind: 'plain', value }]));
}
