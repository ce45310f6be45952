import { sprite, uiImage } from '../../../core/components';
import type { Vec2 } from '../../../core/math';
import { sheetAnchor, tagClips } from '../../../core/sheet';
import type { Entity } from '../../../core/world';
import { useProject, type EditorDocument } from '../../shell/app';
import { framesOf, type Frame } from '../../shell/assets/frames';
import { bytesOf, loadImage, loadSheetOf } from '../../shell/assets/previews';
import { resolveAsset } from '../../shell/assets/side-files';

/** The sliced image that an entity's clips take their frames from. */
export interface ClipSheet {
  readonly url: string;
  readonly size: Vec2;
  readonly anchor: Vec2;
  readonly frames: readonly Frame[];
  /** The tags of an Aseprite file. */
  readonly tags: ReadonlyMap<string, Clip>;
}

export interface Clip {
  readonly frames: readonly string[];
  readonly seconds_per_frame: number;
  readonly looping: boolean;
}

export const NEW_CLIP: Clip = { frames: [], seconds_per_frame: 0.125, looping: true };

export function imageOf(from: EditorDocument, { components }: Entity): string | undefined {
  return resolveAsset(from, (sprite.of(components) ?? uiImage.of(components))?.texture ?? '')?.path;
}

export async function loadClipSheet(path: string): Promise<ClipSheet | undefined> {
  const sheet = await loadSheetOf(path);
  if (!sheet) return undefined;
  const { width, height } = await loadImage(path);
  const size: Vec2 = [width, height];
  const tags = tagClips(await bytesOf(path), sheet);
  return {
    url: useProject().urlOf(path),
    size,
    anchor: sheetAnchor(sheet),
    frames: framesOf(sheet, size),
    tags,
  };
}

export function framesNamed({ frames }: ClipSheet, names: readonly string[]): Frame[] {
  const byName = new Map(frames.map((frame) => [frame.name, frame]));
  return names.flatMap((name) => byName.get(name) ?? []);
}

/** `run_0` and `run_1` make the clip `run`. A frame that has only a number is in none. */
export function clipsByName({ frames }: ClipSheet): Map<string, Clip> {
  const clips = new Map<string, string[]>();
  for (const { name } of frames) {
    const clip = name.replace(/[-_ ]?\d+$/, '');
    if (clip !== '') clips.set(clip, [...(clips.get(clip) ?? []), name]);
  }
  const byNumber = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });
  return new Map([...clips].map(([name, names]) => [name, { ...NEW_CLIP, frames: names.sort(byNumber) }]));
}
