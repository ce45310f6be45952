import { spriteAnimation } from '../../../core/components';
import { getKey } from '../../../core/json/value';
import type { DrawContext } from './context';

/** Which of some frames shows now, given how long each lasts. It arranges to be asked again in time. */
export function frameIndex(
  context: DrawContext,
  seconds: readonly number[],
  looping = true,
  start = 0,
): number {
  const total = seconds.reduce((sum, length) => sum + length, 0);
  if (context.mode === 'edit' || seconds.length < 2 || !(total > 0 && total < Infinity)) return 0;
  const elapsed = Math.max(context.time - start, 0);
  let rest = looping ? elapsed % total : elapsed;
  const index = seconds.findIndex((length) => (rest -= length) < 0);
  if (index < 0) return seconds.length - 1;
  context.wakeAt(context.time - rest);
  return index;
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
  const start = context.keep('clip start', [animation.playing], () => context.time);
  const seconds = clip.frames.map(() => clip.seconds_per_frame / animation.speed);
  return clip.frames[frameIndex(context, seconds, clip.looping, start)];
}
