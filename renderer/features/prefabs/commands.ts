/** What the prefab actions, buttons and menus do. */
import { Undo2, Upload } from 'lucide-vue-next';
import { slugOf } from '../../../core/base/ids';
import { folderAsSpelt, fileKindOf, fileNameOf, folderOf, joinPath, stemOf } from '../../../core/project';
import type { OverrideRow, OverrideScope } from '../../../core/protocol/features/prefabs';
import { displayName } from '../../../core/world';
import { attempt, request, useDocuments, useProject, useSelection } from '../../shell/app';
import { askForNewPath, unusedStem } from '../../shell/assets/new-path';
import { countOf, openDialog, toast, type MenuItem } from '../../kit';
import { openFile, prefabFile } from './opening';
import PrefabPicker from './PrefabPicker.vue';
import { usePrefabs } from './store';

function activeDocument(): number {
  return useDocuments().activeId!;
}

function selectedInstances(): string[] {
  return usePrefabs().instances.map(({ id }) => id!);
}

function askForPath(
  title: string,
  message: string,
  folder: string,
  stem: string,
): Promise<string | undefined> {
  const home = folderAsSpelt(useProject().index, folder);
  const value = `${unusedStem(joinPath(home, stem), 'prefab')}.prefab`;
  return askForNewPath('prefab', { title, message, label: 'File', value });
}

/** The folder that holds the most prefabs, or else `prefabs` where a reference from the document starts. */
function usualFolder(): string {
  const { index, authored } = useProject();
  const counts = new Map<string, number>();
  for (const path of authored) {
    if (fileKindOf(path) === 'prefab') counts.set(folderOf(path), (counts.get(folderOf(path)) ?? 0) + 1);
  }
  const [fullest] = [...counts].sort((a, b) => b[1] - a[1]);
  const { path } = useDocuments().active!;
  return (
    fullest?.[0] ??
    joinPath(path.slice(0, -index.referenceTo(path, path).length).replace(/\/$/, ''), 'prefabs')
  );
}

export async function makePrefab(): Promise<void> {
  const selection = useSelection();
  const [document, entities] = [activeDocument(), selection.ids];
  const name = entities.length === 1 ? displayName(selection.entities[0]) : 'group';
  const message = 'The selection is saved as a prefab, and becomes its first instance.';
  const path = await askForPath('Make Prefab', message, usualFolder(), slugOf(name));
  const made = path === undefined ? undefined : await attempt('prefabs.make', { document, entities, path });
  if (!made) return;
  selection.select([made.id]);
  toast(`Made ${path}.`, { kind: 'success' });
}

export async function createVariant(base: string): Promise<void> {
  const message = `A variant follows ${fileNameOf(base)}, except where it overrides it.`;
  const path = await askForPath('Create Variant', message, folderOf(base), `${slugOf(stemOf(base))}-variant`);
  if (path === undefined) return;
  await request('prefabs.createVariant', { base, path });
  await openFile(path);
}

export async function variantFromInstance(): Promise<void> {
  const [document, root] = [activeDocument(), usePrefabs().instance!];
  const base = prefabFile(root.link!.source)!;
  const message = `The variant follows ${fileNameOf(base)}, with this instance's overrides. The instance becomes one of the variant.`;
  const path = await askForPath('Create Variant', message, folderOf(base), `${slugOf(stemOf(base))}-variant`);
  if (path === undefined) return;
  await request('prefabs.variantFromInstance', { document, instance: root.id!, path });
  toast(`Made ${path}.`, { kind: 'success' });
}

export async function revert(scopes: readonly OverrideScope[]): Promise<void> {
  await attempt('prefabs.revert', { document: activeDocument(), scopes });
}

/** All the overrides of each selected instance. */
export function selectedScopes(): OverrideScope[] {
  return selectedInstances().map((instance) => ({ instance }));
}

/** `scopes` are in the order of selection, and where they differ the last wins. */
export async function apply(scopes: readonly OverrideScope[], receiver?: string): Promise<void> {
  const [first, ...others] = scopes.toReversed();
  await attempt('prefabs.apply', { document: activeDocument(), ...first, others, receiver });
}

export async function applyAdded(entity: string): Promise<void> {
  await attempt('prefabs.applyAdded', { document: activeDocument(), entity });
}

export async function unpack(completely: boolean): Promise<void> {
  await attempt('prefabs.unpack', { document: activeDocument(), instances: selectedInstances(), completely });
}

export async function update(): Promise<void> {
  await attempt('prefabs.update', { document: activeDocument() });
}

export async function restore(): Promise<void> {
  const paths = await attempt('prefabs.restore', { document: activeDocument() });
  if (paths) toast(`Restored ${paths.join(', ')}.`, { kind: 'success' });
}

export async function replacePrefab(): Promise<void> {
  const [document, instances] = [activeDocument(), selectedInstances()];
  const path = await openDialog<string>(PrefabPicker, {
    title: 'Replace Prefab',
    description: 'Each instance keeps its place, and the overrides that still fit.',
    confirmLabel: 'Replace',
  });
  const report =
    path === undefined ? undefined : await attempt('prefabs.replace', { document, instances, path });
  if (!report || report.dropped.length + report.stale.length === 0) return;
  const detail = [
    report.stale.length > 0 && `Kept with no target: ${report.stale.join(', ')}.`,
    report.dropped.length > 0 && `Dropped, since the component is gone: ${report.dropped.join(', ')}.`,
  ];
  const total = countOf(report.dropped.length + report.stale.length, 'override');
  toast(`${total} did not fit ${fileNameOf(path!)}.`, {
    kind: 'warning',
    detail: detail.filter(Boolean).join(' '),
  });
}

/** One item for each prefab that can receive any of `rows`, outermost first. */
export function applyItems(scopes: readonly OverrideScope[], rows: readonly OverrideRow[]): MenuItem[] {
  const disabled = !usePrefabs().allCurrent;
  const sources = [...new Set(rows.flatMap(({ receivers }) => receivers))];
  const names = sources.map(fileNameOf);
  return sources.map((source, index) => ({
    label: `Apply to ${new Set(names).size === names.length ? names[index] : source}`,
    icon: Upload,
    disabled,
    run: () => apply(scopes, source),
  }));
}

export function revertItem(scopes: readonly OverrideScope[]): MenuItem {
  return { label: 'Revert', icon: Undo2, run: () => revert(scopes) };
}
