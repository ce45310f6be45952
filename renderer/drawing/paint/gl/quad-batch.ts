import type { Picture } from '../../assets/picture';
import { DataTexture } from '../../model/data-texture';
import {
  BILLBOARD,
  CLEAR,
  CORNERED,
  LIFTED,
  PIXEL_SIZED,
  SHAPE_KINDS,
  type Corners,
  type Placement,
  type Quad,
} from '../../model/parts';
import { MAX_PICTURES, QUAD_TEXELS } from './quad-glsl';

export const MAX_QUADS = 8192;
const QUAD_FLOATS = QUAD_TEXELS * 4;

/** Quads that are drawn by one call, in the layout that the quad shader reads. */
export class QuadBatch {
  readonly kind = 'quads';
  data = new DataTexture(16 * QUAD_TEXELS, 4);
  pictures: Picture[] = [];
  count = 0;
  hasShapes = false;
  hasNormalMaps = false;

  clear(): void {
    this.pictures = [];
    this.count = 0;
    this.hasShapes = this.hasNormalMaps = false;
  }

  /** Answers false if the batch is full. */
  add(quad: Quad, placement: Placement): boolean {
    if (this.count === MAX_QUADS) return false;
    if (this.count * QUAD_FLOATS === this.data.floats.length) this.grow();
    if (!this.write(this.count, quad, placement)) return false;
    this.count++;
    return true;
  }

  /** Answers false if there is no room for the quad's pictures. */
  write(index: number, quad: Quad, { matrix: m, parallax, lift }: Placement): boolean {
    const { box, rect, color, shape, flags } = quad;
    const slot = quad.picture ? this.slotFor(quad.picture) : 0;
    const normalSlot = quad.normalMap ? this.slotFor(quad.normalMap) : -1;
    if (slot < 0 || (quad.normalMap && normalSlot < 0)) return false;
    if (quad.normalMap) this.hasNormalMaps = true;

    const out = this.data.floats;
    const at = index * QUAD_FLOATS;
    const shown = quad.picture !== undefined || shape !== undefined;
    const left = box[0];
    const top = box[1];
    const width = shown ? box[2] - left : 0;
    const height = box[3] - top;
    if (flags & (BILLBOARD | PIXEL_SIZED)) {
      const scaleX = flags & PIXEL_SIZED ? 1 : Math.hypot(m[0], m[1], m[2]);
      const scaleY = flags & PIXEL_SIZED ? 1 : Math.hypot(m[4], m[5], m[6]);
      out.set(
        [m[12], m[13], m[14], 0, width * scaleX, 0, left * scaleX, 0, 0, height * scaleY, top * scaleY],
        at,
      );
    } else {
      for (let axis = 0; axis < 3; axis++) {
        out[at + axis] = m[12 + axis] + m[axis] * left + m[4 + axis] * top;
        out[at + 4 + axis] = m[axis] * width;
        out[at + 8 + axis] = m[4 + axis] * height;
      }
    }
    const kind = shape ? -1 - SHAPE_KINDS.indexOf(shape.kind) : slot;
    const count = shape ? Math.min(Math.max(Math.round(shape.count), 0), 255) : 0;
    out[at + 3] = flags | (lift ? LIFTED : 0) | ((kind + 4) << 8) | ((normalSlot + 1) << 12) | (count << 16);
    out[at + 7] = parallax ? 1 - parallax[0] : 0;
    out[at + 11] = parallax ? 1 - parallax[1] : 0;
    const second = shape ? shape.stroke : (quad.offset ?? CLEAR);
    for (let channel = 0; channel < 4; channel++) {
      out[at + 12 + channel] = rect[channel];
      out[at + 16 + channel] = color[channel];
      out[at + 20 + channel] = second[channel];
    }
    if (shape) {
      const { aspect, strokeWidth, cornerRadius, blur, dashes, dashDuty, sweepStart, sweepTurns } = shape;
      out.set([aspect, strokeWidth, cornerRadius, blur, dashes, dashDuty, sweepStart, sweepTurns], at + 24);
      this.hasShapes = true;
    }
    if (quad.corners) writeCorners(out, at, quad.corners, m);
    this.data.touch(index * QUAD_TEXELS, QUAD_TEXELS);
    return true;
  }

  dispose(): void {
    this.data.dispose();
  }

  private slotFor(picture: Picture): number {
    const slot = this.pictures.indexOf(picture);
    return slot >= 0 || this.pictures.length === MAX_PICTURES ? slot : this.pictures.push(picture) - 1;
  }

  private grow(): void {
    const old = this.data;
    this.data = new DataTexture(Math.min(this.count * 8, MAX_QUADS) * QUAD_TEXELS, 4);
    this.data.floats.set(old.floats);
    old.dispose();
  }
}

function writeCorners(out: Float32Array, at: number, [a, b, c, d]: Corners, m: readonly number[]): void {
  for (let axis = 0; axis < 3; axis++) {
    const [first, second, third, fourth] = [a, b, c, d].map(([x, y]) => m[axis] * x + m[4 + axis] * y);
    out[at + axis] = m[12 + axis] + first;
    out[at + 4 + axis] = second - first;
    out[at + 8 + axis] = fourth - first;
    out[at + 20 + axis] = third - second - fourth + first;
  }
  out[at + 3] += CORNERED;
}
