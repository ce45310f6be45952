import { fileNameOf } from '../../../core/project';
import type { RewriteReport } from '../../../core/protocol/features/assets';
import type { UpdateReport } from '../../../core/protocol/features/rules';
import { request } from '../app';
import { countOf, openDialog, toast } from '../../kit';
import UsesDialog from './UsesDialog.vue';

export async function showUses(path: string): Promise<void> {
  const uses = await request('assets.uses', { path });
  const files = new Set(uses.map(({ file }) => file));
  await openDialog(UsesDialog, {
    title: `Uses of ${fileNameOf(path)}`,
    description:
      uses.length === 0
        ? 'No scene, prefab or script names this file.'
        : `${countOf(uses.length, 'use')} in ${countOf(files.size, 'file')}. Choose one to go there.`,
    uses,
  });
}

/** Says what followed a change, and lists the code that could not. */
export function showRewriteReport(
  { rewritten, computed }: RewriteReport,
  title: string,
  description: string,
): void {
  const files = rewritten.length === 1 ? rewritten[0] : countOf(rewritten.length, 'file');
  if (rewritten.length > 0) toast(`Updated the references in ${files}.`, { kind: 'success' });
  if (computed.length > 0) void openDialog(UsesDialog, { title, description, uses: computed });
}

export function showUpdateReport({ updated, problems }: UpdateReport): void {
  const detail = problems.length > 1 ? `And ${countOf(problems.length - 1, 'more problem')}.` : undefined;
  if (problems.length > 0) toast(problems[0].message, { kind: problems[0].severity, detail, sticky: true });
  const files = updated.length === 1 ? updated[0] : countOf(updated.length, 'file');
  if (updated.length > 0) toast(`Updated ${files}.`, { kind: 'success' });
  else if (problems.length === 0) toast('Every scene is up to date.');
}

export function showMoveReport(from: string, report: RewriteReport): void {
  const why = `This code works out a path as it runs, so Kiln cannot tell whether it meant ${from}. It is unchanged.`;
  showRewriteReport(report, 'Check these paths', why);
}
