/** The ways into a prefab, by itself or in place, and back. */
import { IDENTITY } from '../../../core/math';
import { fileNameOf } from '../../../core/project';
import type { Entity } from '../../../core/world';
import {
  attempt,
  notify,
  runAction,
  useDocuments,
  useProject,
  useSelection,
  type EditorDocument,
} from '../../shell/app';
import { anchorOf, sourcesAt, useInPlace } from './in-place';

/** The file that a source means in the active document. */
export function prefabFile(source: string | undefined): string | undefined {
  const document = useDocuments().active;
  return document && source !== undefined
    ? useProject().index.resolve(source, document.path)?.path
    : undefined;
}

/** Opens a prefab by itself, and selects there the entity of this key, or else the root. */
export async function openFile(path: string, key?: string): Promise<EditorDocument | undefined> {
  if ((await attempt('files.open', { path })) === undefined) return undefined;
  const { active } = useDocuments();
  const [top] = active?.world.childrenOf(undefined) ?? [];
  if (!active || top === undefined) return undefined;
  useInPlace().end(active.id);
  const { world } = active;
  const root = world.get(top).id!;
  const id = [key, `${root}/${key}`].find((other) => other !== undefined && world.find(other) !== undefined);
  useSelection().select([id ?? root]);
  return active;
}

export async function openPrefab(source: string, key?: string): Promise<EditorDocument | undefined> {
  const path = prefabFile(source);
  if (path !== undefined) return openFile(path, key);
  notify(`The prefab "${source}" is missing.`, 'error');
}

/** Opens the prefab that `from` comes from, where its instance is: the innermost one, unless `source` says which. */
export async function editInPlace(from: Entity, source?: string): Promise<void> {
  const documents = useDocuments();
  const host = documents.active!;
  const anchor = anchorOf(host.world, from, source);
  if (!anchor) return void (await openPrefab(source!));
  const report = await attempt('prefabs.describe', { document: host.id, instance: anchor.link!.instance });
  const isWithin = (id = ''): boolean => id === anchor.id || id.startsWith(`${anchor.id}/`);
  const overridden = !!report?.overrides.some(({ placement, entity }) => !placement && isWithin(entity));
  const before = documents.all;
  const key = from.id === anchor.id ? undefined : from.id!.slice(anchor.id!.length + 1);
  const opened = await openPrefab(source ?? sourcesAt(anchor)[0], key);
  if (!opened) return;
  const [root] = opened.world.childrenOf(undefined);
  useInPlace().begin(opened.id, {
    ...{ host: host.id, anchor: anchor.id!, overridden, ownsTab: !before.includes(opened) },
    rootPose: opened.world.get(root).transform ?? IDENTITY,
  });
}

/** Goes back along the breadcrumb, by default one step. A tab that was opened on the way closes, asking to be saved. */
export async function goBack(to?: EditorDocument): Promise<void> {
  const [documents, inPlace] = [useDocuments(), useInPlace()];
  for (const { document, host, visit } of inPlace.trailTo(documents.active).reverse()) {
    if (visit.ownsTab) {
      await runAction('file.close', document.path);
      if (documents.all.includes(document)) return;
    } else if (document.dirty)
      notify(
        `${fileNameOf(document.path)} has unsaved edits. Its instances follow once it is saved.`,
        'info',
      );
    await attempt('files.open', { path: host.path });
    inPlace.end(document.id);
    if (host === (to ?? host)) return;
  }
}
