import { toProblem } from '../../../core/base/problem';
import { Signal } from '../../../core/base/signal';
import { fitSheet, impliedSheet, readSheet, sheetPathsOf } from '../../../core/sheet';
import { BUILTIN_BLOCKS, BUILTIN_TILE_SET } from '../../../core/voxel/builtin-blocks';
import { readTileSet, type TileSet } from '../../../core/voxel/tile-set';
import { fetchBytes } from '../../runtime/files';
import { decodePicture } from './decode';
import { GENERATED, type Texture } from './generated';

/** Tells a `SceneView` where its files are. */
export interface AssetSource {
  /**
   * Where to fetch a file that a scene names (an image, its sheet, a tile set, a font), or undefined if there
   * is none. A source that cannot tell may answer with a URL that is not found.
   */
  url(path: string): string | undefined;
  /** Reads such a URL where `fetch` cannot, as on a `file:` page. Undefined means not found. */
  read?(url: string): Uint8Array | undefined | Promise<Uint8Array | undefined>;
}

export interface Fault {
  readonly code: string;
  readonly message: string;
}

/** With neither a value nor a fault, it is still loading. With both, it is usable in part. */
export interface Loaded<T> {
  readonly value?: T;
  readonly fault?: Fault;
}

export interface Asset<T = unknown> {
  state: Loaded<T>;
}

interface SpriteReference {
  readonly path: string;
  readonly frame: string;
}

interface Entry<T> extends Asset<T> {
  readonly path: string;
  readonly load: () => Promise<Loaded<T>>;
  /** The URL that each file had when it was last read. */
  readonly files: Map<string, string | undefined>;
  attempt: number;
}

const NAMES_NO_FILE = /^(procedural:|builtin:|$)/;
let fontCount = 0;

/** Loads each asset once, and again when its files change. A failure becomes the asset's fault. */
export class AssetStore {
  readonly changed = new Signal<[Asset]>();
  private readonly textures = new Map<string, Entry<Texture>>();
  private readonly tileSets = new Map<string, Entry<TileSet>>();
  private readonly fonts = new Map<string, Entry<FontFace>>();
  private readonly references = new Map<string, SpriteReference>();
  private readonly loading = new Set<Promise<void>>();

  constructor(
    private readonly source: AssetSource,
    private readonly smooth = false,
  ) {}

  /** A sprite reference's file and frame name. A file name may itself hold a `#`. */
  split(reference: string): SpriteReference {
    let parts = this.references.get(reference);
    if (!parts) {
      const at = reference.lastIndexOf('#');
      const whole = at <= 0 || this.source.url(reference) !== undefined;
      parts = whole
        ? { path: reference, frame: '' }
        : { path: reference.slice(0, at), frame: reference.slice(at + 1) };
      this.references.set(reference, parts);
    }
    return parts;
  }

  texture(path: string): Asset<Texture> {
    return (
      this.textures.get(path) ??
      this.add(this.textures, path, GENERATED.get(path), (entry) => this.loadTexture(entry))
    );
  }

  tileSet(path: string): Asset<TileSet> {
    const builtin = path === BUILTIN_BLOCKS ? BUILTIN_TILE_SET : undefined;
    return (
      this.tileSets.get(path) ??
      this.add(this.tileSets, path, builtin, async (entry) => {
        const bytes = await this.read(entry, path);
        return bytes ? { value: readTileSet(bytes, path) } : missing('tile set', path);
      })
    );
  }

  font(path: string): Asset<FontFace> {
    return (
      this.fonts.get(path) ??
      this.add(this.fonts, path, undefined, async (entry) => {
        const bytes = await this.read(entry, path);
        if (!bytes) return missing('font', path);
        const face = await new FontFace(`kiln-font-${++fontCount}`, bytes).load();
        document.fonts.add(face);
        return { value: face };
      })
    );
  }

  /** Loads again whatever is read from these project paths, or is now found at another URL. */
  invalidate(paths: Iterable<string> = []): void {
    const changed = [...paths].map(fileName);
    const names = new Set(changed);
    const splits = [...this.references];
    this.references.clear();
    for (const [reference, { path }] of splits) {
      if (this.split(reference).path !== path) this.changed.emit(this.texture(path));
    }
    for (const entry of this.entries()) {
      const stale = [...entry.files].some(
        ([file, url]) => names.has(fileName(file)) || this.source.url(file) !== url,
      );
      if (stale) this.start(entry);
    }
  }

  get busy(): boolean {
    return this.loading.size > 0;
  }

  async settled(): Promise<void> {
    while (this.busy) await Promise.all(this.loading);
  }

  destroy(): void {
    for (const entry of this.entries()) {
      entry.attempt++;
      if (entry.files.size > 0) release(entry.state);
    }
  }

  private entries(): Entry<unknown>[] {
    return [...this.textures.values(), ...this.tileSets.values(), ...this.fonts.values()];
  }

  private add<T>(
    table: Map<string, Entry<T>>,
    path: string,
    builtin: T | undefined,
    load: (entry: Entry<T>) => Promise<Loaded<T>>,
  ): Entry<T> {
    const entry: Entry<T> = {
      path,
      state: { value: builtin },
      load: () => load(entry),
      files: new Map(),
      attempt: 0,
    };
    table.set(path, entry);
    if (!builtin) this.start(entry);
    return entry;
  }

  /** The old state stays until the new one is ready, so a reload does not flicker. */
  private start(entry: Entry<unknown>): void {
    const attempt = ++entry.attempt;
    const done = entry
      .load()
      .catch((error: unknown) => ({ fault: unreadable(entry.path, error) }))
      .then((state) => {
        this.loading.delete(done);
        if (attempt !== entry.attempt) return release(state);
        release(entry.state);
        entry.state = state;
        this.changed.emit(entry);
      });
    this.loading.add(done);
  }

  private async read(entry: Entry<unknown>, path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const url = NAMES_NO_FILE.test(path) ? undefined : this.source.url(path);
    entry.files.set(path, url);
    if (url === undefined) return undefined;
    const bytes = await (this.source.read ? this.source.read(url) : fetchBytes(url));
    return bytes as Uint8Array<ArrayBuffer> | undefined;
  }

  private async loadTexture(entry: Entry<Texture>): Promise<Loaded<Texture>> {
    const [image, { value: sheet, fault }] = await Promise.all([
      this.read(entry, entry.path),
      this.loadSheet(entry),
    ]);
    if (!image) return missing('image', entry.path);
    const picture = await decodePicture(image, this.smooth);
    return {
      value: {
        picture,
        sheet: sheet ? fitSheet(sheet, [picture.width, picture.height]) : impliedSheet(image),
      },
      fault,
    };
  }

  private async loadSheet(entry: Entry<Texture>): Promise<Loaded<Texture['sheet']>> {
    for (const path of sheetPathsOf(entry.path)) {
      try {
        const bytes = await this.read(entry, path);
        if (bytes) return { value: readSheet(bytes, path) };
      } catch (error) {
        return { fault: unreadable(path, error) };
      }
    }
    return {};
  }
}

/** A scene names a file from its own folder and in any spelling, so changes are matched by name alone. */
function fileName(path: string): string {
  return path
    .replace(/^.*[/\\]/, '')
    .normalize()
    .toLowerCase();
}

function release({ value }: Loaded<unknown>): void {
  if (typeof value !== 'object' || value === null) return;
  if ('picture' in value) (value as Texture).picture.dispose();
  else if ('family' in value) document.fonts.delete(value as FontFace);
}

function missing(kind: string, path: string): Loaded<never> {
  if (NAMES_NO_FILE.test(path) && path !== '') {
    return { fault: { code: 'not-drawn', message: `Kiln has no ${kind} "${path}".` } };
  }
  const message = path === '' ? `No ${kind} is chosen.` : `The ${kind} "${path}" is missing.`;
  return { fault: { code: 'missing-asset', message } };
}

function unreadable(path: string, error: unknown): Fault {
  const { message, line } = toProblem(error);
  return {
    code: 'unreadable-asset',
    message: `"${path}" cannot be read${line ? ` at line ${line}` : ''}: ${message}`,
  };
}
