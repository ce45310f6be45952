import { Film, Shapes, Undo2 } from 'lucide-vue-next';
import { watch } from 'vue';
import { sprite, tilemap } from '../../../core/components';
import { fileKindOf } from '../../../core/project';
import { openDialog } from '../../kit';
import {
  defineFeature,
  navigation,
  runAction,
  showError,
  useDocuments,
  useSelection,
  useViewport,
} from '../../shell/app';
import { loadImage, loadSheet, sheetFileOf } from '../../shell/assets/previews';
import { offerSheet } from '../../shell/assets/reuse-sheet';
import { forgetSheetChangesWithProject, sheetChanges, undoSheetChange } from '../../shell/assets/save-sheet';
import { resolveAsset } from '../../shell/assets/side-files';
import { settings } from '../../shell/tools/settings';
import { TilesetDraft } from './draft';

/** A sheet that cannot be read stops this with its cause, and so is never overwritten. */
async function openTileset(path: string, prepare?: (draft: TilesetDraft) => void): Promise<void> {
  const file = sheetFileOf(path);
  if (file === undefined) return runAction('assets.slice', path);
  const [image, saved, dialog] = await Promise.all([
    loadImage(path),
    loadSheet(file),
    import('./TilesetDialog.vue'),
  ]);
  const draft = new TilesetDraft(path, [image.width, image.height], saved);
  prepare?.(draft);
  await openDialog(dialog.default, { draft });
}

export default defineFeature(() => {
  const [documents, selection, viewport] = [useDocuments(), useSelection(), useViewport()];
  /** The image of the selected tilemap, or else the one chosen in Assets. */
  const currentImage = (): string | undefined => {
    const texture = selection.primary && tilemap.of(selection.primary.components)?.texture;
    return texture ? resolveAsset(documents.active, texture)?.path : viewport.stamp?.path;
  };
  const shownArt = (): { entity?: string; image?: string } => {
    const { components = {}, id } = selection.primary ?? {};
    const texture = (tilemap.of(components) ?? sprite.of(components))?.texture;
    return {
      entity: `${documents.activeId} ${id}`,
      image: texture && resolveAsset(documents.active, texture)?.path,
    };
  };
  watch(shownArt, (now, before) => {
    if (now.entity === before.entity && now.image && before.image && now.image !== before.image)
      offerSheet(before.image, now.image).catch(showError);
  });
  forgetSheetChangesWithProject();
  navigation.editTerrains.on(
    (path, set) => void openTileset(path, (draft) => draft.showTerrains(set)).catch(showError),
  );
  return {
    actions: [
      {
        id: 'tileset.open',
        label: 'Edit Tileset…',
        icon: Shapes,
        menu: 'Tools',
        contextMenus: ['asset'],
        order: 801,
        enabled: (path = currentImage()) => path !== undefined && fileKindOf(path) === 'image',
        run: (path = currentImage()) => openTileset(path!),
      },
      {
        id: 'tileset.animate',
        label: 'Animate Tiles',
        icon: Film,
        menu: 'View',
        order: 790,
        checked: () => settings.animateTiles,
        run: () => void (settings.animateTiles = !settings.animateTiles),
      },
      {
        id: 'tileset.undo',
        label: 'Undo Sheet Change',
        icon: Undo2,
        menu: 'Edit',
        order: 120,
        enabled: () => sheetChanges.value.length > 0,
        run: () => undoSheetChange(),
      },
    ],
  };
});
