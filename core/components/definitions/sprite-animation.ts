import { isJsonObject } from '../../json/value';
import { defineComponent } from '../definition';
import { f } from '../schema';

const clip = f.object({
  frames: f.list(f.text({ suggest: 'frames' }), { required: true, doc: 'Frame names, in order.' }),
  seconds_per_frame: f.float({ required: true, initial: 0.1, above: 0, step: 0.01, unit: 's' }),
  looping: f.boolean({ default: true }),
});

export const spriteAnimation = defineComponent({
  type: 'sindri.animation.sprite',
  label: 'Sprite animation',
  category: 'Drawing',
  icon: 'film',
  order: 12,
  doc: "Plays frames from the sheet of the entity's sprite or UI image.",
  schema: f.object({
    playing: f.nullable(f.text({ suggest: 'clips', doc: 'The clip that plays.' })),
    speed: f.float({ default: 1, min: 0, step: 0.1, doc: 'Multiplies the rate of every clip.' }),
    clips: f.map(clip, { required: true }),
  }),
  adjust(after, before, path) {
    const { clips, playing } = after;
    if (path[0] !== 'clips' || !isJsonObject(clips) || !isJsonObject(before.clips)) return after;
    const earlier = before.clips;
    const added = Object.keys(clips).find((name) => !Object.hasOwn(earlier, name));
    // `playing` starts on the first clip, follows a renamed one and lets go of a removed one.
    const stale =
      typeof playing === 'string'
        ? !Object.hasOwn(clips, playing)
        : added !== undefined && Object.keys(earlier).length === 0;
    return stale ? { ...after, playing: added ?? null } : after;
  },
});
