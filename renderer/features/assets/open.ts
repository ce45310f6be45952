import { isImportable } from '../../../core/import/kind';
import { fileKindOf } from '../../../core/project';
import { sheetPathsOf } from '../../../core/sheet';
import { notify, runAction, useProject } from '../../shell/app';
import { openDialog } from '../../kit';
import { goToAsset } from '../../shell/assets/go-to';
import { opensAsDocument, opensAsText } from '../../shell/assets/kinds';
import { sheetDonors } from '../../shell/assets/reuse-sheet';
import { sheetPathFor } from '../../shell/assets/save-sheet';
import { loadImage, loadSheetOf } from '../../shell/assets/previews';

/** What a double click does. */
export async function openAsset(path: string): Promise<void> {
  const kind = fileKindOf(path);
  if (kind === 'image') return sliceImage(path);
  if (kind === 'rules') return runAction('rules.edit', path);
  if (isImportable(path)) return runAction('asset.import', path);
  if (opensAsDocument(path) || opensAsText(path)) return goToAsset(path);
  if (kind !== 'sheet') return notify(`Kiln has no editor for ${path}.`);
  const image = [...useProject().index.paths].find(
    (other) => fileKindOf(other) === 'image' && sheetPathsOf(other).includes(path),
  );
  return image === undefined ? notify(`There is no image beside ${path}.`, 'warning') : sliceImage(image);
}

/** A sheet that cannot be read stops this with its cause, and so is never overwritten. */
export async function sliceImage(path: string): Promise<void> {
  const [image, saved, slicer] = await Promise.all([
    loadImage(path),
    loadSheetOf(path),
    import('./slicer/SlicerDialog.vue'),
  ]);
  const donors = saved ? [] : await sheetDonors(path);
  await openDialog(slicer.default, { path, image, saved, donors, file: sheetPathFor(path) });
}
