/** What the pickers offer. */
import { File } from 'lucide-vue-next';
import {
  labelOf,
  sprite,
  spriteAnimation,
  tilemap,
  tileVolume,
  uiImage,
  voxelWorld,
  type AssetKind,
  type TextField,
} from '../../../core/components';
import type { JsonObject } from '../../../core/json/value';
import { isSoundPath, fileKindOf, fileNameOf, folderOf } from '../../../core/project';
import { BUILTIN_BLOCKS, BUILTIN_TILE_SET } from '../../../core/voxel';
import { displayName, type Entity } from '../../../core/world';
import { useProject, type EditorDocument } from '../app';
import { iconOf } from '../assets/kinds';
import type { FieldHost } from './host';
import { searchIn, type PickerItem, type PickerSource } from './picker';
import { framesOf, referenceTo, resolveAsset, tileSetAt } from '../assets/side-files';

type Suggest = NonNullable<TextField['suggest']>;

export const NO_SUGGESTIONS: Readonly<Record<Suggest, string>> = {
  frames: 'The image has no frames. Slice it in Assets first.',
  clips: 'Add a clip first.',
  blocks: 'Choose a tile set first.',
};

const ASSET_TESTS: Readonly<Record<AssetKind, (path: string) => boolean>> = {
  texture: (path) => fileKindOf(path) === 'image',
  prefab: (path) => fileKindOf(path) === 'prefab',
  script: (path) => fileKindOf(path) === 'script' && !path.endsWith('.d.ts'),
  tileset: (path) => fileKindOf(path) === 'tileset',
  font: (path) => /\.(ttf|otf|woff2?)$/i.test(path),
  model: (path) => /\.(glb|gltf)$/i.test(path),
  audio: isSoundPath,
  scene: (path) => fileKindOf(path) === 'scene',
  any: () => true,
};

const BUILT_IN_ASSETS: Partial<Record<AssetKind, readonly string[]>> = {
  texture: ['procedural:checkerboard', 'procedural:white'],
  font: ['builtin:sans', 'builtin:serif', 'builtin:mono'],
  tileset: [BUILTIN_BLOCKS],
};

export function isAssetOfKind(kind: AssetKind, path: string): boolean {
  return ASSET_TESTS[kind](path);
}

/** The project's files of a kind. Each item's value is the file's path. */
export function fileItems(kind: AssetKind): PickerItem[] {
  return useProject()
    .authored.filter(ASSET_TESTS[kind])
    .map((path) => ({
      value: path,
      label: fileNameOf(path),
      detail: folderOf(path),
      icon: iconOf(path),
      image: ASSET_TESTS.texture(path) ? { path } : undefined,
    }));
}

/** Files and built-in assets, as a document refers to them. */
export function assetSource(from: EditorDocument | undefined, kind: AssetKind): PickerSource {
  return searchIn(() => [
    ...fileItems(kind).map((item) => ({ ...item, value: referenceTo(from, item.value) })),
    ...(BUILT_IN_ASSETS[kind] ?? []).map((value) => ({
      value,
      label: labelOf(value.split(':')[1]),
      detail: 'built in',
      icon: File,
    })),
  ]);
}

/** The frames of an image's sheet. Each item's value is the frame's name. */
export function frameItems(path: string | undefined): PickerItem[] {
  if (path === undefined) return [];
  return Array.from(framesOf(path)?.keys() ?? [], (frame) => ({
    value: frame,
    label: frame,
    image: { path, frame },
  }));
}

function namesFor(
  from: EditorDocument | undefined,
  kind: Exclude<Suggest, 'frames'>,
  components: JsonObject,
): readonly string[] {
  if (kind === 'clips') return Object.keys(spriteAnimation.of(components)?.clips ?? {});
  const reference = tileVolume.of(components)?.tileset ?? voxelWorld.of(components)?.blocks ?? '';
  const file = resolveAsset(from, reference);
  const tileSet = reference === BUILTIN_BLOCKS ? BUILTIN_TILE_SET : file && tileSetAt(file.path);
  return [...(tileSet?.keys() ?? [])];
}

export function suggestions(from: EditorDocument | undefined, kind: Suggest, host: FieldHost): PickerSource {
  return searchIn(() => {
    const components = host.entities()[0]?.components ?? {};
    if (kind !== 'frames') return namesFor(from, kind, components).map((value) => ({ value, label: value }));
    const drawn = sprite.of(components) ?? uiImage.of(components) ?? tilemap.of(components);
    return frameItems(resolveAsset(from, drawn?.texture ?? '')?.path);
  });
}

export function entitySource(from: EditorDocument | undefined): PickerSource {
  /** Of a deep one, the nearest few. */
  function parentPath(entity: Entity): string {
    const names: string[] = [];
    for (let at = entity.parent; at !== undefined && names.length < 4; at = from!.world.get(at).parent)
      names.unshift(displayName(from!.world.get(at)));
    return names.join(' › ');
  }
  const itemOf = (entity: Entity): PickerItem => ({
    value: entity.id!,
    label: displayName(entity),
    detail: parentPath(entity) || entity.id,
    tooltip: [parentPath(entity), entity.id].filter(Boolean).join(' · '),
  });
  return searchIn(() => [{ value: '', label: 'None' }, ...(from?.world.entities().map(itemOf) ?? [])]);
}
