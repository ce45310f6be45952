import { expect, it } from 'vitest';
import { camera, colliderPieces } from '../../core/components';
import type { Json } from '../../core/json/value';
import { decode, encode } from '../../core/protocol/wire';
import { connect } from '../../renderer/shell/app/client';
import type { GizmoProvider } from '../../renderer/shell/app/contributions';
import { cameraGizmo } from '../../renderer/features/play/camera-gizmo';
import { colliderGizmos } from '../../renderer/features/play/collider-gizmo';
import { TestEditor } from '../support/editor';
import { at, documentText, expectNear, PARENT } from './support';

const [colliderGizmo] = colliderGizmos(() => false);

/** An entity at the world's (10, 7), turned a quarter and doubled. */
async function select(provider: GizmoProvider, payload: object) {
  const entity = { id: 'it', parent: 'parent', ...at(1, 0), components: { [provider.type]: payload } };
  const { session } = TestEditor.with({ 'level.scene': documentText([PARENT, entity]) });
  connect({
    listen: () => undefined,
    request: async (name, args) => encode(await session.router.dispatch(name, decode(args))),
  });
  const { id, world } = session.active!;
  const it = world.require('it');
  const describe = () =>
    provider.describe({ document: id, world, entity: world.get(it), pose: world.worldTransform(it) });
  return {
    handle: (label: string) => describe().handles!.find((handle) => handle.label === label)!,
    payload: (): Json | undefined => world.component(world.require('it'), provider.type),
  };
}

it('dragging the edge of a box under a parent leaves the opposite edge in place', async () => {
  const { handle, payload } = await select(colliderGizmo, {
    pieces: [{ shape: { shape: 'box', half_extents: [1, 0.5] } }],
  });
  expectNear(handle('Collider right edge').position, [10, 9]);
  await handle('Collider right edge').drag([10.3, 13, 0]);
  expect(colliderPieces(payload())).toMatchObject([{ shape: { half_extents: [2, 0.5] }, offset: [1, 0] }]);
  expectNear(handle('Collider left edge').position, [10, 5]);
});

it.each([
  ['Collider radius', [10, 10]],
  ['Collider height', [5, 7]],
  ['Collider offset', [1, 2]],
])("a capsule's handle ends where it is dragged: %s", async (label, [x, y]) => {
  const { handle } = await select(colliderGizmo, {
    pieces: [{ shape: { shape: 'capsule', half_height: 0.5, radius: 0.5 } }],
  });
  await handle(label).drag([x, y, 0]);
  expectNear(handle(label).position, [x, y]);
});

it("a camera's frame turns with its parent but ignores the scale", async () => {
  const { handle, payload } = await select(cameraGizmo, {
    projection: 'orthographic',
    vertical_size: 9,
    near: 0.1,
    far: 9,
  });
  expectNear(handle('Camera frame').position, [14.5, -1]);
  await handle('Camera frame').drag([16, 7, 0]);
  expect(camera.read(payload())).toMatchObject({ vertical_size: 12 });
});
