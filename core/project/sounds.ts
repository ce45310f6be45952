import { KilnError } from '../base/problem';

export function isSoundPath(path: string): boolean {
  return /\.(wav|ogg|oga|opus|mp3|flac)$/i.test(path);
}

/** Throws unless the bytes begin as a sound file does. Whether the rest decodes, only playing it shows. */
export function checkSound(bytes: Uint8Array, file: string): void {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  // An MP3 without a tag begins at its first frame, which some encoders put after a run of zeros.
  const first = bytes.findIndex((byte) => byte !== 0);
  if (
    /^((RIFF|RF64).{4}WAVE|OggS|ID3|fLaC)/s.test(start) ||
    (bytes[first] === 0xff && bytes[first + 1] >= 0xe0)
  )
    return;
  const cause = bytes.length === 0 ? 'it is empty' : 'it is not a WAV, Ogg or MP3 file';
  throw new KilnError('unreadable-sound', `This sound cannot be played: ${cause}.`, { file });
}
