import { spriteAnimation } from '../../../core/components';
import { getKey } from '../../../core/json/value';
import type { TileProperties } from '../../../core/sheet';
import type { DrawContext } from './context';

/** Which of some frames shows now, given how long each lasts. It arranges to be asked again in time. */
export function frameIndex(
  context: DrawContext,
  seconds: readonly number[],
  looping = true,
  start = 0,
): number {
  const total = seconds.reduce((sum, length) => sum + length, 0);
  if (seconds.length < 2 || !(total > 0 && total < Infinity)) return 0;
  const elapsed = Math.max(context.time - start, 0);
  let rest = looping ? elapsed % total : elapsed;
  const index = seconds.findIndex((length) => (rest -= length) < 0);
  if (index < 0) return seconds.length - 1;
  context.wakeAt(context.time - rest);
  return index;
}

/** The frame that an animated tile shows now. A step of no length holds for good. */
export function tileFrame(context: DrawContext, steps: TileProperties['animation']): string | undefined {
  const hold = steps.findIndex(({ seconds }) => seconds === 0);
  const played = hold < 0 ? steps : steps.slice(0, hold + 1);
  return played[
    frameIndex(
      context,
      played.map(({ seconds }) => seconds),
      hold < 0,
    )
  ]?.frame;
}

/** The frame of the entity's playing clip, if there is one. */
export function animatedFrame(context: DrawContext): string | undefined {
  const animation = spriteAnimation.of(context.components);
  if (!animation || animation.playing === null || context.hostAnimates) return undefined;
  const clip = getKey(animation.clips, animation.playing);
  if (!clip) {
    context.report({ code: 'missing-clip', message: `The animation has no clip "${animation.playing}".` });
    return undefined;
  }
  if (context.mode === 'edit') return clip.frames[0];
  const start = context.keep('clip start', [animation.playing], () => context.time);
  const seconds = clip.frames.map(() => clip.seconds_per_frame / animation.speed);
  return clip.frames[frameIndex(context, seconds, clip.looping, start)];
}
