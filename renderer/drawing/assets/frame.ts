import type { Vec2 } from '../../../core/math/transform';
import {
  sheetAnchor,
  sheetBorder,
  sheetFrames,
  WHOLE_IMAGE,
  type Border,
  type FrameRect,
  type Sheet,
} from '../../../core/sheet';
import type { Fault, Loaded } from './asset-store';
import { PLACEHOLDER, type Texture } from './generated';
import type { Picture } from './picture';

/** The part of a picture that a sprite reference names. */
export interface Frame {
  /** Undefined while the image is loading. */
  readonly picture?: Picture;
  readonly rect: FrameRect;
  readonly anchor: Vec2;
  readonly border?: Border;
  readonly overhangRatio?: number;
  readonly sheet?: Sheet;
  readonly fault?: Fault;
}

const LOADING: Frame = { rect: WHOLE_IMAGE, anchor: sheetAnchor(undefined) };
const frames = new WeakMap<Loaded<Texture>, Map<string, Frame>>();

/** The same Frame is answered until the texture changes. */
export function frameOf(texture: Loaded<Texture>, path: string, name: string): Frame {
  let known = frames.get(texture);
  if (!known) frames.set(texture, (known = new Map<string, Frame>()));
  let frame = known.get(name);
  if (!frame) known.set(name, (frame = cut(texture, path, name)));
  return frame;
}

export function placeholderFrame(fault?: Fault): Frame {
  return { ...LOADING, picture: PLACEHOLDER, fault };
}

function cut({ value, fault }: Loaded<Texture>, path: string, name: string): Frame {
  if (!value) return fault ? placeholderFrame(fault) : LOADING;
  const { picture, sheet } = value;
  const rect = name === '' ? WHOLE_IMAGE : sheet && sheetFrames(sheet).get(name);
  if (!rect) {
    const message = sheet
      ? `The sheet of "${path}" has no frame "${name}".`
      : `"${path}" has no sheet, so its frames cannot be found.`;
    return placeholderFrame(fault ?? { code: 'missing-frame', message });
  }
  const border = sheetBorder(sheet, name);
  return {
    picture,
    rect,
    anchor: sheetAnchor(sheet),
    border,
    overhangRatio: sheet?.tileOverhangRatio,
    sheet,
    fault,
  };
}
