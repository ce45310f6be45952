import { checkLimit } from '../../base/limits';
import { noSuchFile } from '../../base/problem';
import { fileKindOf } from '../../project';
import { checkPixelSize, declaredSize } from '../../sheet';
import { decodeBase64 } from '../../base/bytes';
import type { Notes } from '../notes';
import type { MapSource } from '../source';
import { KeyLedger, openEntry, type Entry } from './entry';
import type { MapObject, TiledImage, Tileset } from './model';

/** The files of one import. Each is read once, and together they are held to the limits of one file. */
export class MapFiles {
  readonly ledger = new KeyLedger();
  readonly tilesets = new Map<string, Tileset>();
  readonly templates = new Map<string, MapObject | undefined>();
  private readonly contents = new Map<string, Uint8Array | undefined>();
  private readonly images = new Map<string, TiledImage>();
  private readonly spent = { fileBytes: 0, tiles: 0, tilesetTiles: 0, entities: 0, jsonParts: 0 };

  constructor(
    private readonly source: MapSource,
    readonly notes: Notes,
  ) {}

  spend(limit: keyof typeof this.spent, amount: number, at: Entry): void {
    at.guard(() => checkLimit(limit, (this.spent[limit] += amount)));
  }

  /** The file that an entry names under `key`. */
  resolve(at: Entry, key: string): string {
    return at.guard(() => this.source.resolve(at.text(key), at.file));
  }

  openMap(path: string): Entry {
    const bytes = this.source.read(path);
    if (!bytes) throw noSuchFile(path);
    return openEntry(bytes, path, 'map', this.ledger, this.notes);
  }

  /** Its other settings are none of the map's, so they are not listed as left out. */
  openProject(path: string): Entry | undefined {
    const bytes = this.source.read(path);
    return bytes && openEntry(bytes, path, 'project', new KeyLedger(), this.notes);
  }

  open(path: string, kind: string, from: Entry): Entry | undefined {
    const bytes = this.read(path, from);
    return bytes && openEntry(bytes, path, kind, this.ledger, this.notes);
  }

  /** The image of a tileset, a tile or a layer. `name` is for one that is embedded. */
  image(at: Entry, name: string): TiledImage | undefined {
    at.pass('imagewidth', 'imageheight', 'imageencoding');
    const transparent = at.colour('transparentcolor');
    const reference = at.text('image');
    const data = at.text('imagedata') || /^data:[^,]*;base64,(.*)$/s.exec(reference)?.[1];
    if (!data && reference === '') return undefined;
    const path = data ? `${name || 'image'}.${at.text('imageformat', 'png')}` : this.resolve(at, 'image');
    const key = `${transparent?.join()} ${path}`;
    if (!data && this.images.has(key)) return this.images.get(key);

    // Only what is an image by name and by content is taken, so a map cannot pull other files into the project.
    const named = fileKindOf(path) === 'image';
    const content = named ? (data ? at.guard(() => decodeBase64(data)) : this.read(path, at)) : undefined;
    const found = content && declaredSize(content);
    const real = found && found[0] > 0 && found[1] > 0 ? found : undefined;
    const shown = data ? path : reference;
    if (named && !content) this.notes.add(`The image "${shown}" is missing.`, at);
    else if (!real)
      this.notes.add(`"${shown}" is not a PNG, JPEG, WebP, GIF or BMP image, and was not copied.`, at);
    const size = real ?? [at.int('imagewidth', 0, 0) || 1, at.int('imageheight', 0, 0) || 1];
    at.guard(() => checkPixelSize(size));
    const image = { at, path, embedded: Boolean(data), bytes: real && content, size, transparent };
    if (!data) this.images.set(key, image);
    return image;
  }

  private read(path: string, from: Entry): Uint8Array | undefined {
    if (!this.contents.has(path)) {
      const bytes = from.guard(() => this.source.read(path));
      this.spend('fileBytes', bytes?.length ?? 0, from);
      this.contents.set(path, bytes);
    }
    return this.contents.get(path);
  }
}
