import { Import } from 'lucide-vue-next';
import { CANCELLED, formatProblem, toProblem } from '../../../core/base/problem';
import { importedKind, isImportable } from '../../../core/import/kind';
import { fileNameOf, folderOf, joinPath, stemOf } from '../../../core/project';
import type { ImportReport } from '../../../core/protocol/features/import';
import { defineFeature, request, useDocuments, useProject } from '../../shell/app';
import { askForNewPath } from '../../shell/assets/new-path';
import { chooseDialog, confirmDialog, openDialog } from '../../kit';
import ImportReportDialog from './ImportReportDialog.vue';

type Destination = { scene: string; replace: boolean };

export default defineFeature(() => {
  const documents = useDocuments();
  const project = useProject();

  async function askDestination(map: string, folder: string): Promise<Destination | undefined> {
    const kind = importedKind(map);
    const isWorld = kind === 'worldmap';
    const prompt = {
      title: `Import ${fileNameOf(map)}`,
      label: isWorld ? 'World map' : 'Scene',
      message: isWorld
        ? 'Each map or level becomes a room beside the world map, and images from outside the project are copied there.'
        : 'Images from outside the project are copied beside the scene. The map is not changed.',
      value: joinPath(folder, `${stemOf(map)}.${kind}`),
      confirmLabel: 'Import',
    };
    const scene = await askForNewPath(kind, prompt, { mayExist: true });
    if (scene === undefined) return undefined;
    const replace = project.index.has(scene);
    const message = `What you changed in ${isWorld ? 'that world map and its rooms' : 'that scene'} will be lost.`;
    if (
      replace &&
      !(await confirmDialog({ title: `Replace ${scene}?`, message, confirmLabel: 'Replace', danger: true }))
    )
      return undefined;
    return { scene, replace };
  }

  /** A refusal gets a dialog, since its place in the map is worth reading at leisure. */
  async function run(convert: () => Promise<ImportReport>, canAllow: boolean): Promise<void> {
    let report: ImportReport;
    try {
      report = await convert();
    } catch (error) {
      const problem = toProblem(error);
      if (problem.code === CANCELLED) return;
      const offer = canAllow && problem.code === 'outside-source';
      const choice = await chooseDialog({
        title: 'The map was not imported',
        message: formatProblem({ ...problem, file: problem.file && fileNameOf(problem.file) }),
        choices: offer ? [{ value: 'allow', label: 'Allow a Folder…', variant: 'primary' }] : [],
        cancelLabel: 'Close',
      });
      if (choice && (await request('import.allowFolder', {}))) await run(convert, canAllow);
      return;
    }
    await request('files.open', { path: report.scene });
    await openDialog(ImportReportDialog, { report });
  }

  async function importPicked(): Promise<void> {
    const map = await request('import.pick', {});
    const destination = map && (await askDestination(map, folderOf(documents.active?.path ?? '')));
    if (destination) await run(() => request('import.picked', destination), true);
  }

  async function importAsset(map: string): Promise<void> {
    const destination = await askDestination(map, folderOf(map));
    if (destination) await run(() => request('import.map', { map, ...destination }), false);
  }

  return {
    actions: [
      {
        id: 'file.import',
        label: 'Import Tiled Map…',
        icon: Import,
        menu: 'File',
        order: 600,
        enabled: () => project.name !== undefined,
        run: importPicked,
      },
      {
        id: 'file.importLdtk',
        label: 'Import LDtk Project…',
        icon: Import,
        menu: 'File',
        order: 601,
        enabled: () => project.name !== undefined,
        run: importPicked,
      },
      {
        id: 'asset.import',
        label: 'Import as Scene…',
        icon: Import,
        contextMenus: ['asset'],
        order: 110,
        enabled: (path) => isImportable(path ?? ''),
        run: (path) => importAsset(path!),
      },
    ],
  };
});
