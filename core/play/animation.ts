import { sprite, spriteAnimation, uiImage } from '../components';
import { getKey } from '../json/value';
import type { Handle, World } from '../world';

interface Playback {
  readonly clip: string;
  readonly seconds: number;
}

/** Plays clips by writing the current frame into the texture of each entity's sprite or UI image. */
export class Animations {
  private playbacks = new Map<Handle, Playback>();

  constructor(
    private readonly world: World,
    /** A texture reference without its frame. */
    private readonly imageOf: (texture: string) => string,
  ) {}

  step(handles: readonly Handle[], seconds: number): void {
    const earlier = this.playbacks;
    this.playbacks = new Map();
    for (const handle of handles) {
      const { clips, playing, speed } = spriteAnimation.of(this.world.get(handle).components)!;
      const clip = playing === null ? undefined : getKey(clips, playing);
      if (playing === null || !clip || clip.frames.length === 0 || !(clip.seconds_per_frame > 0)) continue;
      const playback = earlier.get(handle);
      const time = playback?.clip === playing ? playback.seconds + seconds * Math.max(0, speed) : 0;
      this.playbacks.set(handle, { clip: playing, seconds: time });
      // Six sixtieths add up to just under a tenth.
      const index = Math.floor(time / clip.seconds_per_frame + 1e-9);
      const { frames } = clip;
      this.show(handle, frames[clip.looping ? index % frames.length : Math.min(index, frames.length - 1)]);
    }
  }

  private show(handle: Handle, frame: string): void {
    for (const picture of [sprite, uiImage]) {
      const current = picture.of(this.world.get(handle).components)?.texture;
      if (current === undefined) continue;
      const texture = `${this.imageOf(current)}#${frame}`;
      if (texture !== current)
        this.world.patchComponent(handle, picture.type, [{ path: ['texture'], value: texture }]);
    }
  }
}
