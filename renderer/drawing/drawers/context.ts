import { sameItems } from '../../../core/base/same';
import type { JsonObject } from '../../../core/json/value';
import { IDENTITY, type Transform3D, type Vec3 } from '../../../core/math';
import type { TileSet } from '../../../core/voxel';
import type { EntityChange, Handle } from '../../../core/world';
import type { Asset, AssetStore, Fault } from '../assets/asset-store';
import { fontFamily, isBuiltinFont } from '../assets/fonts';
import { frameOf, type Frame } from '../assets/frame';
import { PLACEHOLDER } from '../assets/generated';
import type { Picture } from '../assets/picture';
import { NOTHING, type Figure, type Kept } from '../model/figure';
import type { Light, Part } from '../model/parts';

/** An `overview` is a game at rest, with the value grids that a level is blocked out in. */
export type Mode = 'edit' | 'play' | 'overview';

/** What a drawer reads and where it puts its parts. It notes what each entity's look depends on. */
export class DrawContext {
  /** Seconds. While editing it moves only tiles, and only if the host lets it run. */
  time = 0;
  eye: Vec3 = [0, 0, 0];
  /** Device pixels for each overlay unit, rounded up. */
  uiDensity = 512;
  /** The entities that show their guides. */
  highlighted: ReadonlySet<Handle> = new Set();
  spotlit: Handle | undefined;
  /** Set by a drawer that has left work for the next frame. */
  unfinished = false;
  /** The key of the component being drawn. */
  key = '';
  private figure!: Figure;
  private givenPose = IDENTITY;
  private keptBefore?: Map<string, Kept>;

  constructor(
    readonly mode: Mode,
    readonly store: AssetStore,
    /** The host plays sprite clips itself, and writes the frame into the texture. */
    readonly hostAnimates: boolean,
  ) {}

  get components(): JsonObject {
    return this.figure.entity.components;
  }

  /** The entity's world transform, or for a UI element its size. One that reads it is drawn again when it moves. */
  get pose(): Transform3D {
    this.figure.readsPose = true;
    return this.givenPose;
  }

  get isHighlighted(): boolean {
    return this.highlighted.has(this.figure.entity.handle);
  }

  get dimmed(): boolean {
    return this.spotlit !== undefined && this.spotlit !== this.figure.entity.handle;
  }

  /** The change being taken in, if the entity itself changed. */
  get change(): EntityChange | undefined {
    return this.figure.change;
  }

  begin(figure: Figure, pose: Transform3D): void {
    this.figure = figure;
    this.givenPose = pose;
    figure.readsPose = false;
    this.keptBefore = figure.kept;
    figure.kept = undefined;
    figure.release();
  }

  end(): void {
    this.keptBefore?.forEach((kept) => kept.dispose());
    this.keptBefore = undefined;
  }

  add(part: Part): void {
    this.figure.parts = appended(this.figure.parts, part);
  }

  addLight(light: Light): void {
    this.figure.lights = appended(this.figure.lights, light);
  }

  report(fault: Fault | undefined): void {
    const { faults } = this.figure;
    if (fault && !faults.some(({ message }) => message === fault.message))
      this.figure.faults = appended(faults, fault);
  }

  /** `what` is something that the scene holds but Kiln does not draw. */
  unsupported(what: string): void {
    this.report({ code: 'not-drawn', message: `Kiln keeps ${what}, but does not draw it.` });
  }

  /** Asks to be drawn again from that time on. */
  wakeAt(time: number): void {
    this.figure.wakeAt = Math.min(this.figure.wakeAt, time);
  }

  /** `name` replaces the frame that the reference names. */
  frame(reference: string, name?: string): Frame {
    const { path, frame: named } = this.store.split(reference);
    const frame = frameOf(this.use(this.store.texture(path)), path, name ?? named);
    this.report(frame.fault);
    return frame;
  }

  normalMap(reference: string): Picture | undefined {
    const picture = reference === '' ? undefined : this.frame(reference, '').picture;
    return picture === PLACEHOLDER ? undefined : picture;
  }

  tileSet(path: string): TileSet | undefined {
    const { value, fault } = this.use(this.store.tileSet(path));
    this.report(fault);
    return value;
  }

  /** A CSS font family list. */
  font(path: string): string {
    if (!isBuiltinFont(path)) this.report(this.use(this.store.font(path)).fault);
    return fontFamily(this.store, path);
  }

  /** What `make` gave last time, if `inputs` and the assets that it read are the same. */
  keep<T>(name: string, inputs: readonly unknown[], make: () => T, dispose?: (value: T) => void): T {
    const { figure } = this;
    const key = `${this.key} ${name}`;
    let kept = this.keptBefore?.get(key);
    const current =
      kept && sameItems(kept.inputs, inputs) && kept.assets.every(([asset, state]) => asset.state === state);
    if (kept && current) this.keptBefore?.delete(key);
    else {
      const { assets, faults } = figure;
      figure.assets = figure.faults = NOTHING;
      const value = make();
      const read = figure.assets.map((asset) => [asset, asset.state] as const);
      kept = { inputs, value, assets: read, faults: figure.faults, dispose: () => dispose?.(value) };
      Object.assign(figure, { assets, faults });
    }
    for (const [asset] of kept.assets) this.use(asset);
    for (const fault of kept.faults) this.report(fault);
    (figure.kept ??= new Map()).set(key, kept);
    return kept.value as T;
  }

  private use<T>(asset: Asset<T>): Asset<T>['state'] {
    if (!this.figure.assets.includes(asset)) this.figure.assets = appended(this.figure.assets, asset);
    return asset.state;
  }
}

/** Exactly as long as needed: `push` would reserve room for seventeen, for each of many entities. */
function appended<T>(list: readonly T[], item: T): readonly T[] {
  return list.length === 0 ? [item] : list.concat([item]);
}
