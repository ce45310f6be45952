import { makeTile, type Tile, type TileSet } from './tile-set';

export const BUILTIN_BLOCKS = 'builtin:blocks';
export const BLOCK_TEXTURE = 'builtin:block-faces';

export const BLOCK_SPRITES = [
  'grass',
  'grass_side',
  'dirt',
  'stone',
  'sand',
  'water',
  'snow',
  'ice',
  'bark',
  'rings',
  'leaves',
  'gravel',
  'clay',
  'planks',
  'brick',
  'lamp',
] as const;
export type BlockSprite = (typeof BLOCK_SPRITES)[number];

/** Three sprites, as a voxel material has. */
export function cubeTile(
  top: string,
  side: string,
  bottom: string,
  rest: { occludes?: boolean; glow?: number } = {},
): Tile {
  const face = (sprite: string): { sprite: string; size: [number, number] } => ({ sprite, size: [1, 1] });
  return makeTile({
    faces: { top: face(top), bottom: face(bottom), south: face(side), east: face(side) },
    ...rest,
  });
}

const art = (name: BlockSprite): string => `${BLOCK_TEXTURE}#${name}`;
const plain = (name: BlockSprite, rest?: Parameters<typeof cubeTile>[3]): [string, Tile] => [
  name,
  cubeTile(art(name), art(name), art(name), rest),
];

/** The order matters: a block's number is its place here, counted from 1. */
export const BUILTIN_TILE_SET: TileSet = new Map([
  ['grass', cubeTile(art('grass'), art('grass_side'), art('dirt'))],
  plain('dirt'),
  plain('stone'),
  plain('sand'),
  plain('water', { occludes: false }),
  plain('snow'),
  plain('ice'),
  ['log', cubeTile(art('rings'), art('bark'), art('rings'))],
  plain('leaves'),
  plain('gravel'),
  plain('clay'),
  plain('planks'),
  plain('brick'),
  plain('lamp', { glow: 1 }),
]);
