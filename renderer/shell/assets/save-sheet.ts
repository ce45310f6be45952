/** Every editor of a sheet saves through here: it is asked first about a change that breaks users, and can take one back. */
import { shallowRef } from 'vue';
import { decodeText } from '../../../core/json/text';
import { fileNameOf } from '../../../core/project';
import {
  displacedFrames,
  savedTerrainSets,
  sheetPathsOf,
  withTerrainSets,
  writeSheet,
  type Sheet,
} from '../../../core/sheet';
import { confirmDialog, countOf, toast } from '../../kit';
import { on, request, showError, useProject } from '../app';
import { bytesOf, loadImage, loadSheetOf, sheetFileOf } from './previews';
import { showRewriteReport } from './uses';

type Renames = readonly (readonly [from: string, to: string])[];

interface SheetChange {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  readonly renames: Renames;
}

const MOST_NAMED = 6;

/** This project's saves, oldest first. */
export const sheetChanges = shallowRef<readonly SheetChange[]>([]);

export function forgetSheetChangesWithProject(): void {
  on('project.opened', () => (sheetChanges.value = []));
}

export function sheetPathFor(image: string): string {
  return sheetFileOf(image) ?? sheetPathsOf(image)[0];
}

/**
 * False if the user decides against it. `openedAt` is the URL that the sheet's file had when the editing began, and
 * `renames` are followed by every use of those frames.
 */
export async function saveSheet(
  image: string,
  sheet: Sheet,
  { renames = [], openedAt }: { renames?: Renames; openedAt?: string } = {},
): Promise<boolean> {
  const file = sheetPathFor(image);
  if (openedAt !== undefined && useProject().urlOf(file) !== openedAt) {
    const title = `${fileNameOf(file)} has changed on disk`;
    const message = 'Saving replaces that version with this one.';
    if (!(await confirmDialog({ title, message, confirmLabel: 'Replace', danger: true }))) return false;
  }
  const { width, height } = await loadImage(image);
  const present = await loadSheetOf(image).catch(() => undefined);
  const frames = present ? displacedFrames(present, sheet, [width, height], new Map(renames)) : [];
  const uses = frames.length > 0 ? await request('assets.frameUses', { path: file, frames }) : [];
  const details = uses.map(({ file: user, frames: used }) => {
    const more = used.length > MOST_NAMED ? ` and ${used.length - MOST_NAMED} more` : '';
    return `${user}: ${used.slice(0, MOST_NAMED).join(', ')}${more}`;
  });
  const question = {
    title: `This changes the art of ${countOf(uses.length, 'file')}`,
    message:
      'These frames are in use, and would be gone or show other pixels. Undo Sheet Change, in the Edit menu, takes it back.',
    details,
    confirmLabel: 'Save Anyway',
    danger: true,
  };
  if (uses.length > 0 && !(await confirmDialog(question))) return false;

  // An Aseprite file has frames before it has a sheet.
  const before = present && sheetFileOf(image) && decodeText(await bytesOf(file), file);
  // Writing the terrains anew leaves under `terrains` only what the engine can read.
  const after = writeSheet(withTerrainSets(sheet, savedTerrainSets(sheet)));
  await write(file, after, renames);
  if (before === undefined) return true;
  const change = { file, before, after, renames };
  sheetChanges.value = [...sheetChanges.value, change];
  if (uses.length > 0)
    toast(`Saved ${fileNameOf(file)}.`, {
      action: { label: 'Undo', run: () => undoSheetChange(change).catch(showError) },
    });
  return true;
}

export async function undoSheetChange(change = sheetChanges.value.at(-1)): Promise<void> {
  if (!change) return;
  const { file, before, after, renames } = change;
  const question = {
    title: `${fileNameOf(file)} has changed since`,
    message: 'Undoing replaces those changes too.',
    confirmLabel: 'Replace',
    danger: true,
  };
  if (decodeText(await bytesOf(file), file) !== after && !(await confirmDialog(question))) return;
  await write(
    file,
    before,
    renames.map(([from, to]) => [to, from]),
  );
  sheetChanges.value = sheetChanges.value.filter((other) => other !== change);
  toast(`${fileNameOf(file)} is as it was.`, { kind: 'success' });
}

async function write(path: string, text: string, renames: Renames): Promise<void> {
  showRewriteReport(
    await request('assets.saveSheet', {
      path,
      text,
      renames: renames.map(([from, to]): [string, string] => [from, to]),
    }),
    'Check these names',
    `This code may mean a renamed frame of ${fileNameOf(path)}, but Kiln cannot tell. It is unchanged.`,
  );
}
