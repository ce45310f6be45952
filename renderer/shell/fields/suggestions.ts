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
import { fileKindOf, fileNameOf, folderOf } from '../../../core/project';
import { BUILTIN_BLOCKS, BUILTIN_TILE_SET } from '../../../core/voxel';
import { displayName, type World } from '../../../core/world';
import { useProject } from '../app';
import type { FieldHost } from './host';
import { searchIn, type PickerItem, type PickerSource } from './picker';
import { framesOf, referenceTo, resolveAsset, tileSetAt } from './side-files';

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
  audio: (path) => /\.(wav|ogg|mp3|flac)$/i.test(path),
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

export function assetSource(kind: AssetKind, { builtIn = true } = {}): PickerSource {
  return searchIn(function* () {
    for (const path of [...useProject().index.paths].filter(ASSET_TESTS[kind]).sort()) {
      const value = referenceTo(path);
      yield {
        value,
        label: fileNameOf(path),
        detail: folderOf(path),
        icon: File,
        texture: ASSET_TESTS.texture(path) ? value : undefined,
      };
    }
    for (const value of (builtIn && BUILT_IN_ASSETS[kind]) || [])
      yield { value, label: labelOf(value.split(':')[1]), detail: 'built in', icon: File };
  });
}

/** The frames of the sheet behind a texture reference. Each item's value is the frame's name. */
export function* frameItems(texture: string): Iterable<PickerItem> {
  const image = resolveAsset(texture)?.path;
  if (image === undefined) return;
  for (const name of framesOf(image)?.keys() ?? [])
    yield { value: name, label: name, texture: referenceTo(image, name) };
}

function namesFor(kind: Exclude<Suggest, 'frames'>, components: JsonObject): readonly string[] {
  if (kind === 'clips') return Object.keys(spriteAnimation.of(components)?.clips ?? {});
  const reference = tileVolume.of(components)?.tileset ?? voxelWorld.of(components)?.blocks ?? '';
  const file = resolveAsset(reference);
  const tileSet = reference === BUILTIN_BLOCKS ? BUILTIN_TILE_SET : file && tileSetAt(file.path);
  return [...(tileSet?.keys() ?? [])];
}

export function suggestions(kind: Suggest, host: FieldHost): PickerSource {
  return searchIn(() => {
    const components = host.entities()[0]?.components ?? {};
    if (kind !== 'frames') return namesFor(kind, components).map((value) => ({ value, label: value }));
    return frameItems(
      (sprite.of(components) ?? uiImage.of(components) ?? tilemap.of(components))?.texture ?? '',
    );
  });
}

export function entitySource(world: () => World | undefined): PickerSource {
  return searchIn(function* () {
    yield { value: '', label: 'None' };
    for (const entity of world()?.entities() ?? [])
      yield { value: entity.id!, label: displayName(entity), detail: entity.id };
  });
}
