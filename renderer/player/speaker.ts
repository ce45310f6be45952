import type { Problem } from '../../core/base/problem';
import type { Speaker, Voice } from '../../core/play';
import { isSoundPath, type ProjectFiles } from '../../core/project';

/** Files up to this size are decoded at the start, so that an effect is not late the first time. */
const PRELOADED_BYTES = 300_000;
/** Seconds over which a change of volume is smoothed, or it would click. */
const SMOOTHING = 0.01;
const INPUTS = ['keydown', 'pointerdown', 'pointerup', 'touchend', 'gamepadconnected'];

/** Plays a game's sounds with Web Audio. Until a page has had input, what has been started waits at its beginning. */
export class WebSpeaker implements Speaker {
  private readonly decoder = new OfflineAudioContext(2, 1, 48_000);
  private readonly clips = new Map<string, Promise<AudioBuffer | undefined>>();
  private readonly waiting = new Set<() => void>();
  private context: AudioContext | undefined;
  /** A browser lets a page sound only once it has had input. */
  private allowed = false;
  private paused = false;

  constructor(
    private readonly files: ProjectFiles,
    private readonly report: (problem: Problem) => void,
    atOnce: boolean,
  ) {
    for (const type of INPUTS) addEventListener(type, () => this.wake(true), { capture: true });
    this.wake(atOnce);
    for (const path of files.list())
      if (isSoundPath(path) && files.read(path)!.length <= PRELOADED_BYTES) void this.clip(path);
  }

  play(path: string, { volume, looping }: { volume: number; looping: boolean }, ended: () => void): Voice {
    let nodes: { source: AudioBufferSourceNode; gain: GainNode } | undefined;
    let stopped = false;
    const begin = (): void =>
      void this.clip(path).then((buffer) => {
        if (stopped) return;
        if (!buffer) return ended();
        const context = this.context!;
        const source = new AudioBufferSourceNode(context, { buffer, loop: looping });
        const gain = new GainNode(context, { gain: volume });
        nodes = { source, gain };
        source.connect(gain).connect(context.destination);
        source.onended = () => {
          gain.disconnect();
          ended();
        };
        source.start();
      });
    const asked = performance.now();
    // Effects from long before the first input would all go off at once. Only music is worth waiting for.
    const resume = (): void =>
      void this.clip(path).then((buffer) =>
        looping || (buffer && performance.now() - asked < buffer.duration * 1000) ? begin() : ended(),
      );
    if (this.context) begin();
    else this.waiting.add(this.allowed ? begin : resume);
    this.wake(false);
    return {
      setVolume: (next) => {
        volume = next;
        nodes?.gain.gain.setTargetAtTime(next, this.context!.currentTime, SMOOTHING);
      },
      stop: () => {
        stopped = true;
        this.waiting.delete(resume);
        nodes?.source.stop();
      },
    };
  }

  pause(paused: boolean): void {
    this.paused = paused;
    void (paused ? this.context?.suspend() : this.context?.resume());
  }

  forget(paths: readonly string[]): void {
    for (const path of paths) this.clips.delete(path);
  }

  private wake(allowed: boolean): void {
    this.allowed ||= allowed;
    if (!this.allowed || this.context?.state === 'running' || (!this.context && this.waiting.size === 0))
      return;
    this.context ??= new AudioContext();
    this.pause(this.paused);
    for (const resume of this.waiting) resume();
    this.waiting.clear();
  }

  private clip(path: string): Promise<AudioBuffer | undefined> {
    let clip = this.clips.get(path);
    if (!clip) {
      // Decoding takes the buffer away, hence the copy.
      clip = this.decoder.decodeAudioData(new Uint8Array(this.files.read(path) ?? []).buffer).catch(() => {
        const message = 'This sound cannot be played: it is damaged, or not a WAV, Ogg or MP3 file.';
        this.report({ severity: 'warning', code: 'unreadable-sound', message, file: path });
        return undefined;
      });
      this.clips.set(path, clip);
    }
    return clip;
  }
}
