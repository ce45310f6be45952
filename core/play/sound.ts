/**
 * What a game wants to be heard. It makes no sound itself: a `Speaker` does, and without one the game is silent and
 * otherwise the same. Sounds belong to the game and not to a scene, so that an effect or a tune can cross a door.
 */
import { audioSource, type ComponentValue } from '../components';
import type { Handle } from '../world';
import { partsOf } from './roster';
import { finite } from './scripts/values';
import type { Stage } from './stage';

export interface Voice {
  setVolume(volume: number): void;
  stop(): void;
}

export interface Speaker {
  /** `path` is a file of the game. It calls `ended` when the sound has run out, or cannot be played. */
  play(
    path: string,
    options: { readonly volume: number; readonly looping: boolean },
    ended: () => void,
  ): Voice;
}

export interface SoundOptions {
  /** From 0 to 1. */
  volume?: number;
  /** A looping sound goes on until it is stopped, or the scene ends. */
  looping?: boolean;
  /** A name by which `scene.setVolume` reaches it. */
  bus?: string;
}

/** A sound that was started. */
export interface Sound {
  volume: number;
  /** False once it has ended or was stopped. */
  readonly playing: boolean;
  stop(): void;
}

const level = (volume: unknown): number => Math.max(0, Math.min(1, finite(volume, 'volume')));

class PlayingSound implements Sound {
  private voice: Voice | undefined;

  constructor(
    private readonly mixer: Mixer,
    readonly path: string,
    readonly looping: boolean,
    public bus: string,
    private own: number,
  ) {}

  get volume(): number {
    return this.own;
  }

  set volume(volume: number) {
    this.own = level(volume);
    this.voice?.setVolume(this.own * this.mixer.gainOf(this.bus));
  }

  get playing(): boolean {
    return this.mixer.sounds.has(this);
  }

  start(speaker: Speaker): void {
    const { sounds } = this.mixer;
    sounds.add(this);
    const volume = this.own * this.mixer.gainOf(this.bus);
    this.voice = speaker.play(this.path, { volume, looping: this.looping }, () => sounds.delete(this));
  }

  stop(): void {
    if (this.mixer.sounds.delete(this)) this.voice?.stop();
  }
}

/** A script that starts a sound in every step would otherwise pile them up. */
const MAX_SOUNDS = 64;

export class Mixer {
  speaker: Speaker | undefined;
  readonly sounds = new Set<PlayingSound>();
  /** The empty name is that of all sounds. */
  private readonly buses = new Map<string, number>();
  /** The loops of the scene that has just ended. */
  private leftOver: PlayingSound[] = [];

  gainOf(bus: string): number {
    return (this.buses.get('') ?? 1) * (bus === '' ? 1 : (this.buses.get(bus) ?? 1));
  }

  setVolume(volume: number, bus = ''): void {
    this.buses.set(bus, level(volume));
    for (const sound of this.sounds) sound.volume = Number(sound.volume);
  }

  /** Without a path, it answers with a sound that has ended. */
  play(path: string | undefined, { volume = 1, looping = false, bus = '' }: SoundOptions): Sound {
    const kept = this.leftOver.findIndex((sound) => looping && sound.path === path);
    if (kept >= 0) return Object.assign(this.leftOver.splice(kept, 1)[0], { bus, volume });
    const sound = new PlayingSound(this, path ?? '', !!looping, bus, level(volume));
    if (this.sounds.size >= MAX_SOUNDS)
      ([...this.sounds].find(({ looping }) => !looping) ?? [...this.sounds].at(-1))?.stop();
    if (this.speaker && path !== undefined) sound.start(this.speaker);
    return sound;
  }

  /** Ends the loops, except those that `startNext` asks for again. */
  changeScene(startNext: () => void): void {
    this.leftOver = [...this.sounds].filter(({ looping }) => looping);
    startNext();
    for (const sound of this.leftOver.splice(0)) sound.stop();
  }

  stopAll(): void {
    for (const sound of this.sounds) sound.stop();
  }
}

interface Source {
  settings: ComponentValue<typeof audioSource>;
  sound?: Sound;
}

/** Starts, retunes and stops the sounds of a stage's `sindri.audio.source` components. */
export class AudioSources {
  private readonly sources = new Map<Handle, Map<string, Source>>();

  constructor(private readonly stage: Stage) {}

  step(): void {
    const handles = new Set(this.stage.roster.with(audioSource.type));
    for (const [handle, sources] of this.sources) {
      if (handles.has(handle)) continue;
      // An effect rings out, though the coin that made it is gone.
      for (const { settings, sound } of sources.values()) if (settings.looping) sound?.stop();
      this.sources.delete(handle);
    }
    for (const handle of handles) this.sourcesOf(handle);
  }

  play(handle: Handle): void {
    for (const source of this.sourcesOf(handle)) this.start(source);
  }

  stop(handle: Handle): void {
    for (const { sound } of this.sourcesOf(handle)) sound?.stop();
  }

  private start(source: Source): void {
    const { clip, volume, looping, bus } = source.settings;
    source.sound?.stop();
    source.sound = clip === '' ? undefined : this.stage.playSound(clip, { volume, looping, bus });
  }

  private sourcesOf(handle: Handle): Source[] {
    const earlier = this.sources.get(handle);
    const sources = new Map<string, Source>();
    for (const [key, payload] of partsOf(this.stage.world.get(handle), audioSource.type)) {
      const settings = audioSource.read(payload);
      const known = earlier?.get(key);
      const { sound, settings: was } = known ?? {};
      const source: Source = { settings, sound };
      sources.set(key, source);
      if (was === settings) continue;
      const same =
        was?.clip === settings.clip && was.looping === settings.looping && was.bus === settings.bus;
      if (same && sound) sound.volume = settings.volume;
      if (same && was.autoplay === settings.autoplay) continue;
      if (settings.autoplay || (!same && sound?.playing)) this.start(source);
      else sound?.stop();
    }
    for (const [key, { sound }] of earlier ?? []) if (!sources.has(key)) sound?.stop();
    this.sources.set(handle, sources);
    return [...sources.values()];
  }
}
