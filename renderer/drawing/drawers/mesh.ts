import { vec3 } from 'gl-matrix';
import { mesh, model, type ComponentValue } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import type { Vec2, Vec3 } from '../../../core/math/transform';
import { SIDE_STEPS } from '../../../core/voxel';
import { placeholderFrame, type Frame } from '../assets/frame';
import { disposeSolids, SolidBuilder, type Solid } from '../model/solid';
import { sideCorners } from './boxes';
import type { DrawContext } from './context';

const MODEL_FRAME = placeholderFrame();

/** Cubes with one frame share their geometry, so no figure disposes of it. */
const cubes = new WeakMap<Frame, Solid[]>();

export function drawMesh(payload: Json, context: DrawContext): void {
  const { primitive, surface, texture, layer } = mesh.read(payload);
  const frame = context.frame(texture);
  if (primitive === 'cube') return context.add({ kind: 'solid', layer, solids: cube(frame) });
  if (!surface) return;
  const solids = context.keep('surface', [surface, frame], () => triangles(surface, frame), disposeSolids);
  context.add({ kind: 'solid', layer, solids });
}

export function drawModel(payload: Json, context: DrawContext): void {
  const { asset, layer } = model.read(payload);
  context.unsupported(`the model "${asset}"`);
  context.add({ kind: 'solid', layer, solids: cube(MODEL_FRAME) });
}

function cube(frame: Frame): Solid[] {
  let solids = cubes.get(frame);
  if (!solids) {
    const builder = new SolidBuilder();
    SIDE_STEPS.forEach((normal, side) => {
      builder.add(sideCorners(side, [-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]), { frame, normal });
    });
    cubes.set(frame, (solids = builder.build({ closed: true })));
  }
  return solids;
}

function triangles(
  { vertices, uvs, indices }: NonNullable<ComponentValue<typeof mesh>['surface']>,
  frame: Frame,
): Solid[] {
  const builder = new SolidBuilder();
  for (let at = 0; at + 2 < indices.length; at += 3) {
    const corners = indices.slice(at, at + 3);
    const [a, b, c] = corners.map((index) => vertices[index]);
    if (!a || !b || !c) continue;
    const normal = vec3.cross(
      [0, 0, 0],
      vec3.sub([0, 0, 0], b, a),
      vec3.sub([0, 0, 0], c, a),
    ) as unknown as Vec3;
    builder.add(
      [a, b, c],
      { frame, normal },
      corners.map((index): Vec2 => uvs[index] ?? [0, 0]),
    );
  }
  return builder.build({ closed: false });
}
