export const PIXELS = 36;

export const block = (id: string, position: number[], more = {}, transform = {}) => ({
  id,
  name: id,
  transform_3d: { position, ...transform },
  components: { 'sindri.sprite': { texture: 'procedural:checkerboard' } },
  ...more,
});

export const level = (entities: object[], pixelsPerUnit = PIXELS): string =>
  JSON.stringify({ format_version: 10, metadata: { editor: { pixelsPerUnit } }, entities });

const QUARTER_TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

export const BLOCKS = {
  'level.scene': level([
    block('backdrop', [0, 0, -1], { editor: { locked: true } }, { scale: [18, 9, 1] }),
    block('front', [-6, 2, 0.5], {}, { z_locked: true }),
    block('behind', [-6, 2, 0]),
    block('a', [-4, -3, 0]),
    block('b', [-2, -2, 0]),
    block('c', [3, -3.5, 0]),
    block('parent', [6, 0, 0], {}, { rotation: QUARTER_TURN, scale: [2, 2, 1] }),
    block('child', [1, 1, 0], { parent: 'parent' }, { scale: [0.5, 0.5, 1] }),
  ]),
  'crate.prefab': JSON.stringify({ format_version: 1, entities: [block('crate', [0, 0, 0])] }),
};
