import { PackageCheck, PackageOpen } from 'lucide-vue-next';
import { KilnError } from '../../../core/base/problem';
import type { ListedExport } from '../../../core/export/listed';
import { FOREIGN_FOLDER } from '../../../core/protocol/features/export';
import { attempt, defineFeature, request, useDocuments, useProject } from '../../shell/app';
import { confirmDialog, countOf, openDialog, toast } from '../../kit';
import ExportDialog from './ExportDialog.vue';
import ExportListDialog from './ExportListDialog.vue';
import type { ExportChoice } from './formats';

export default defineFeature(() => {
  const documents = useDocuments();
  const project = useProject();
  let last: ExportChoice = { format: 'web' };
  const action = { label: 'Show Folder', run: () => attempt('export.reveal', {}) };

  async function exportPicture(document: number, scale: number): Promise<void> {
    const file = await request('export.picture', { document, scale });
    if (file !== undefined) toast('Exported a picture', { kind: 'success', detail: file, action });
  }

  async function exportScene(): Promise<void> {
    const { id: document, path } = documents.active!;
    const choice = await openDialog<ExportChoice>(ExportDialog, { path, initial: last });
    if (!choice) return;
    last = choice;
    if (choice.format === 'png') return exportPicture(document, choice.scale);
    const { format } = choice;
    const result = await request('export.run', { document, format }).catch(async (error: unknown) => {
      if (!(error instanceof KilnError) || error.code !== FOREIGN_FOLDER) throw error;
      const force = await confirmDialog({
        title: 'Export into a folder with other files?',
        message: `${error.message}\nExporting anyway deletes nothing: files that are in the way are put aside.`,
        confirmLabel: 'Export Anyway',
      });
      return force ? request('export.run', { document, format, force }) : undefined;
    });
    if (!result) return;
    const place = result.putAside
      ? `The files that were in the way are in ${result.putAside}`
      : result.folder;
    const losses = `\nProblems lists ${countOf(result.losses, 'thing')} that the format cannot say.`;
    toast(`Exported ${countOf(result.files, 'file')}`, {
      kind: 'success',
      detail: result.losses > 0 ? place + losses : place,
      action,
    });
  }

  async function listExports(): Promise<void> {
    const listed = await request('export.listed', {});
    const exports = await openDialog<ListedExport[]>(ExportListDialog, { listed });
    if (exports) await request('export.list', { exports });
  }

  return {
    actions: [
      {
        id: 'file.export',
        label: 'Export…',
        icon: PackageOpen,
        shortcuts: ['Ctrl+Shift+E'],
        menu: 'File',
        order: 610,
        enabled: () => documents.editable,
        run: exportScene,
      },
      {
        id: 'file.exportOnSave',
        label: 'Export on Save…',
        icon: PackageCheck,
        menu: 'File',
        order: 620,
        enabled: () => project.name !== undefined,
        run: listExports,
      },
    ],
  };
});
