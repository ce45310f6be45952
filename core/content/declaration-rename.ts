import { componentType } from '../components';
import type { Rewrite } from './rewrite';

export interface DeclarationRename {
  readonly type: string;
  readonly newType: string;
  /** The new name by the old, for fields at the top of the payload. */
  readonly fields: ReadonlyMap<string, string>;
}

/** Carries the values of a declared component, and of its fields, over to their new names. */
export function declarationRename({ type, newType, fields }: DeclarationRename): Rewrite {
  return {
    fields: true,
    names: [type],
    rewrite({ kind, value, component = '', field, span, partial }) {
      if (kind === 'component') return value === type ? newType : undefined;
      if (kind === 'field')
        return componentType(component) === type && field?.length === 1 ? fields.get(value) : undefined;
      // A type with a dot in it is no ordinary word, so code that spells it out means this component.
      const inCode = span && !partial && type.includes('.') && componentType(value) === type;
      return inCode ? newType + value.slice(type.length) : undefined;
    },
    // Code reads fields by names that cannot be told from any other.
    doubts: ({ value }) => componentType(value) === type,
    doubtsRewritten: fields.size > 0,
  };
}
