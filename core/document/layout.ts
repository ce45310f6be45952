/** The text that stands between the values of an entity in a canonical file. */
import { Literal } from '../json/literal';

/** The indent level of an entity's members. */
export const DEPTH = 3;

const member = (key: string, depth = DEPTH): string => `,\n${'  '.repeat(depth)}"${key}": `;

export const ID = new Literal('{\n      "id": ');
export const NAME = new Literal(member('name'));
export const PARENT = new Literal(member('parent'));
export const POSITION = new Literal(`${member('transform_3d')}{\n        "position": `);
export const ROTATION = new Literal(member('rotation', DEPTH + 1));
export const SCALE = new Literal(member('scale', DEPTH + 1));
export const TRANSFORM_END = new Literal('\n      }');
export const COMPONENTS = new Literal(member('components'));
