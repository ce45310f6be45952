import { defineComponent } from '../definition';
import { f } from '../schema';

export const audioSource = defineComponent({
  type: 'sindri.audio.source',
  label: 'Sound',
  category: 'Logic',
  icon: 'sound',
  order: 280,
  doc: 'Plays music or an effect: a WAV, Ogg or MP3 file.',
  schema: f.object({
    clip: f.asset('audio', { required: true }),
    autoplay: f.boolean({
      initial: true,
      doc: 'Starts when the entity appears. If not, a script starts it.',
    }),
    looping: f.boolean({ initial: false, doc: 'It also carries on into a room that loops the same clip.' }),
    volume: f.fraction({ default: 1, initial: 1 }),
    bus: f.optional(
      f.text({
        advanced: true,
        doc: 'A name, such as music, by which scripts set the volume of many sounds.',
      }),
    ),
  }),
});
