import { toProblem, type Problem } from '../../../core/base/problem';
import { listReferences, type ComponentRegistry, type Reference } from '../../../core/components';
import type { SceneDocument } from '../../../core/document';
import type { JsonObject, JsonPath } from '../../../core/json/value';
import { describeMissing } from '../../../core/prefab/library';
import type { FileIndex, ProjectFiles, ResolvedAsset } from '../../../core/project';
import { checkImageSize, isSheetPath, readSheet, sheetFrames, sheetPathsOf } from '../../../core/sheet';
import { readTileSet } from '../../../core/voxel';

type AssetReference = Pick<Reference, 'value' | 'asset'>;

/** The files that a document names as it is written: in components, as prefabs and in overrides. */
export function* assetReferences(
  { entities }: SceneDocument,
  registry: ComponentRegistry,
): Generator<{ entity: string; path: JsonPath; reference: AssetReference }> {
  let last: JsonObject | undefined;
  for (const { id: entity, components, prefab } of entities) {
    const maps: [JsonPath, JsonObject][] = components === last ? [] : [[[], (last = components)]];
    if (prefab) {
      yield { entity, path: ['prefab', 'source'], reference: { value: prefab.source, asset: 'prefab' } };
      for (const [key, override] of Object.entries(prefab.overrides)) {
        if (override.components) maps.push([['prefab', 'overrides', key], override.components]);
      }
    }
    for (const [at, map] of maps) {
      for (const reference of listReferences(registry, map)) {
        const path = [...at, 'components', reference.component, ...reference.path];
        if (reference.kind === 'asset') yield { entity, path, reference };
      }
    }
  }
}

/** Checks the files that payloads name. Each reference is looked at once for a document. */
export class AssetCheck {
  private readonly known = new Map<string, Problem | undefined>();

  constructor(
    private readonly files: ProjectFiles,
    private readonly index: FileIndex,
  ) {}

  /** Whether the file is there. Without an image or a prefab a scene is wrong; other files only give a warning. */
  locate(reference: AssetReference, document: string): Problem | undefined {
    const { value, asset = 'any' } = reference;
    const found = this.resolve(reference, document);
    if (!found) {
      const noun = asset === 'texture' ? 'image' : asset === 'any' ? 'file' : asset;
      const severity = asset === 'texture' || asset === 'prefab' ? 'error' : 'warning';
      return { severity, code: 'missing-asset', message: describeMissing(noun, value) };
    }
    if (!found.wrongCase) return undefined;
    const message = `"${value}" differs in letter case from the file ${found.path}, so other tools may not find it.`;
    return { severity: 'warning', code: 'wrong-case', message };
  }

  /** Like `locate`, and for an image also its size and the sprite that is named. */
  check(reference: AssetReference, document: string): Problem | undefined {
    const key = JSON.stringify([document, reference.asset, reference.value]);
    if (!this.known.has(key))
      this.known.set(key, this.locate(reference, document) ?? this.checkImage(reference, document));
    return this.known.get(key);
  }

  /** A sheet or a tile set. */
  checkSideFile(file: string): Problem[] {
    try {
      (isSheetPath(file) ? readSheet : readTileSet)(this.files.read(file) ?? '', file);
      return [];
    } catch (error) {
      return [toProblem(error, { file })];
    }
  }

  private checkImage(reference: AssetReference, document: string): Problem | undefined {
    if (reference.asset !== 'texture') return undefined;
    const { path, frame } = this.resolve(reference, document)!;
    try {
      checkImageSize(this.files.read(path) ?? new Uint8Array(), path);
      if (frame === undefined) return undefined;
      const sheet = sheetPathsOf(path).find((candidate) => this.index.has(candidate));
      if (sheet && sheetFrames(readSheet(this.files.read(sheet) ?? '', sheet)).has(frame)) return undefined;
      return {
        severity: 'warning',
        code: 'missing-frame',
        message: `${path} has no sprite named "${frame}".`,
      };
    } catch (error) {
      return toProblem(error);
    }
  }

  private resolve({ value, asset }: AssetReference, document: string): ResolvedAsset | undefined {
    return asset === 'texture'
      ? this.index.resolveTexture(value, document)
      : this.index.resolve(value, document);
  }
}
