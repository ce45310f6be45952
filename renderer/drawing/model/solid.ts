import { Buffer, BufferUsage, Geometry } from 'pixi.js';
import type { Vec2, Vec3 } from '../../../core/math/transform';
import type { Frame } from '../assets/frame';
import type { Picture } from '../assets/picture';
import { emptyBounds, includePoint, type Bounds } from './bounds';

/** Position, normal, texture coordinates, the frame they must stay in, then shade and glow. */
export const VERTEX_FLOATS = 14;

/** Flat art has no normal: it is lit as a sprite is. */
export const NO_NORMAL: Vec3 = [0, 0, 0];

/** Depth-tested triangles with one picture. */
export class Solid {
  private uploaded?: Geometry;

  constructor(
    readonly picture: Picture,
    readonly vertices: Float32Array,
    readonly indices: Uint32Array,
    readonly bounds: Bounds,
    /** Drawn after the opaque solids of its layer, as water is. */
    readonly translucent: boolean,
    /** Its faces cannot be seen from behind, so those are skipped. */
    readonly closed: boolean,
  ) {}

  get geometry(): Geometry {
    if (this.uploaded) return this.uploaded;
    const buffer = new Buffer({ data: this.vertices, usage: BufferUsage.VERTEX });
    const stride = VERTEX_FLOATS * 4;
    return (this.uploaded = new Geometry({
      attributes: {
        aPosition: { buffer, stride, offset: 0, format: 'float32x3' },
        aNormal: { buffer, stride, offset: 12, format: 'float32x3' },
        aUv: { buffer, stride, offset: 24, format: 'float32x2' },
        aFrame: { buffer, stride, offset: 32, format: 'float32x4' },
        aLight: { buffer, stride, offset: 48, format: 'float32x2' },
      },
      indexBuffer: this.indices,
    }));
  }

  dispose(): void {
    this.uploaded?.destroy(true);
    this.uploaded = undefined;
  }
}

export interface Surface {
  readonly frame: Frame;
  readonly normal: Vec3;
  /** Darkens the art, for all corners or for each. */
  readonly shade?: number | readonly number[];
  /** How much of its own light it gives off. */
  readonly glow?: number;
  readonly translucent?: boolean;
}

interface Group {
  readonly picture: Picture;
  readonly translucent: boolean;
  readonly vertices: number[];
  readonly indices: number[];
  readonly bounds: Bounds;
}

const FACE_UVS: readonly Vec2[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Collects polygons into as few Solids as their pictures allow. */
export class SolidBuilder {
  private readonly groups: Group[] = [];
  /** Earlier groups take no more polygons. */
  private firstOpen = 0;

  /** A convex polygon. Without `uvs`, four corners: the art's top left, then clockwise. */
  add(corners: readonly Vec3[], surface: Surface, uvs = FACE_UVS): void {
    const { frame, normal, shade = 1, glow = 0, translucent = false } = surface;
    if (!frame.picture) return;
    const { vertices, indices, bounds } = this.groupFor(frame.picture, translucent);
    const [left, top, width, height] = frame.rect;
    const first = vertices.length / VERTEX_FLOATS;
    for (let index = 0; index < corners.length; index++) {
      const [x, y, z] = corners[index];
      const uv = uvs[index];
      vertices.push(x, y, z, normal[0], normal[1], normal[2], uv[0], uv[1], left, top, width, height);
      vertices.push(typeof shade === 'number' ? shade : shade[index], glow);
      if (index >= 2) indices.push(first, first + index - 1, first + index);
      includePoint(bounds, x, y, z);
    }
  }

  /** Like `add`, but drawn after all before it, for flat art that overlaps at one depth. */
  addInOrder(corners: readonly Vec3[], surface: Surface): void {
    this.firstOpen = Math.max(this.groups.length - 1, 0);
    this.add(corners, surface);
  }

  build({ closed }: { closed: boolean }): Solid[] {
    return this.groups.map(
      ({ picture, vertices, indices, bounds, translucent }) =>
        new Solid(picture, new Float32Array(vertices), new Uint32Array(indices), bounds, translucent, closed),
    );
  }

  private groupFor(picture: Picture, translucent: boolean): Group {
    for (let index = this.firstOpen; index < this.groups.length; index++) {
      const open = this.groups[index];
      if (open.picture === picture && open.translucent === translucent) return open;
    }
    const group = { picture, translucent, vertices: [], indices: [], bounds: emptyBounds() };
    this.groups.push(group);
    return group;
  }
}

export function disposeSolids(solids: readonly Solid[]): void {
  for (const solid of solids) solid.dispose();
}
