// The adventure example's music and effects. Soft voices at a low rate keep the files small.
const RATE = 8000;
const SCALE = 'C D EF G A B';

/** Notes such as `C5` or `F#4`, one a beat. A dash holds the one before, and a full stop rests. */
export interface Voice {
  readonly notes: string;
  readonly beat: number;
  readonly gain: number;
  /** How fast a note dies away, per second. */
  readonly decay: number;
  /** The share of overtones. */
  readonly bright: number;
}

const pluck = (notes: string, beat: number, decay = 5): Voice => ({
  notes,
  beat,
  decay,
  gain: 1,
  bright: 0.3,
});
const bass = (notes: string, beat: number): Voice => ({ notes, beat, decay: 2.5, gain: 0.7, bright: 0.15 });

export const SOUNDS: Readonly<Record<string, readonly Voice[]>> = {
  trail: [
    pluck(
      `E5 - G5 E5 D5 C5 D5 -  E5 - C5 A4 C5 - - .  A4 C5 F5 - E5 C5 A4 C5  D5 - B4 G4 D5 - - .
       E5 - G5 A5 G5 E5 D5 C5  A4 - C5 E5 A5 - - .  F5 E5 D5 A4 B4 - D5 -  C5 - - - . G4 C5 D5`,
      0.19,
    ),
    bass(
      'C3 G3 E3 G3 A2 E3 A3 E3 F3 C4 A3 C4 G3 D3 B2 D3 C3 G3 E3 G3 A2 E3 A3 E3 D3 F3 G3 G2 C3 G3 C3 .',
      0.38,
    ),
  ],
  cave: [
    pluck('E5 - . B4 C5 - - . F5 - E5 C5 B4 - G#4 -', 0.4, 3),
    bass('A2 - E3 - A2 - E3 - D3 - A3 - E3 - B2 -', 0.4),
  ],
  coin: [pluck('A5 E6 - -', 0.06, 12)],
  lever: [pluck('G3 D3 . . D5 F#5 A5 D6 - - -', 0.07, 8)],
  steps: [pluck('G3 . E3 . C3 .', 0.06, 25)],
  ouch: [pluck('A#4 G4 D#4 A3 - -', 0.05, 10)],
  fanfare: [pluck('G4 C5 E5 G5 - E5 C6 - - - - -', 0.11, 3), bass('C3 G3 C4 -', 0.33)],
};

function hertz(note: string): number {
  const semitone = SCALE.indexOf(note[0]) + Number(note.includes('#')) + 12 * Number(note.at(-1));
  return 440 * 2 ** ((semitone - 57) / 12);
}

function perform({ notes, beat, gain, decay, bright }: Voice): number[] {
  return [...notes.matchAll(/([A-G]#?\d|\.)((?:\s+-)*)/g)].flatMap(([, note, held]) => {
    const length = Math.round(held.split('-').length * beat * RATE);
    const turn = note === '.' ? 0 : (2 * Math.PI * hertz(note)) / RATE;
    return Array.from({ length }, (_, at) => {
      // The short fades keep a note's ends from clicking.
      const level = Math.min(1, at / 30, (length - at) / 120) * Math.exp((-decay * at) / RATE);
      return (
        gain *
        level *
        (Math.sin(turn * at) + bright * (Math.sin(2 * turn * at) + Math.sin(3 * turn * at) / 2))
      );
    });
  });
}

/** Mono, 8 bits a sample, as loud as they hold. */
export function toWav(voices: readonly Voice[]): Buffer {
  const tracks = voices.map(perform);
  const mix = tracks[0].map((_, at) => tracks.reduce((sum, track) => sum + (track[at] ?? 0), 0));
  const peak = mix.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const header = Buffer.alloc(44);
  header.write('RIFF    WAVEfmt ');
  header.writeUInt32LE(36 + mix.length, 4);
  // The format's length; PCM in one channel; samples and bytes a second; one byte of 8 bits a sample.
  [16, 0x1_0001, RATE, RATE, 0x8_0001].forEach((word, index) => header.writeUInt32LE(word, 16 + index * 4));
  header.write('data', 36);
  header.writeUInt32LE(mix.length, 40);
  return Buffer.concat([header, Buffer.from(mix.map((sample) => Math.round(128 + (120 * sample) / peak)))]);
}
