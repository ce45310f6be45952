/** What the menus and the inspector can ask of builders. */
import { builtEntityOf, isTarget, targetOf, type Target } from '../../../core/build/ownership';
import { fileNameOf } from '../../../core/project';
import type { Entity } from '../../../core/world';
import { attempt, navigation, notify, useDocuments, useSelection, useViewport } from '../../shell/app';
import { openDialog } from '../../kit';
import NewBuilderDialog from './NewBuilderDialog.vue';
import { useBuilders } from './store';

const SEED_RANGE = 1_000_000;

/** The built entity that `entity` is or is part of, and whose that is. */
export function originOf(
  entity: Entity | undefined,
  world = useDocuments().active?.placeless,
): { built: Entity; target: Target } | undefined {
  const built = world && entity && builtEntityOf(world, entity);
  const target = built && targetOf(world, built);
  return target && { built, target };
}

/** The selected target, or the one that built the selected entity. */
export function targetOfSelection(): Target | undefined {
  const { primary } = useSelection();
  return primary && isTarget(primary) ? primary : originOf(primary)?.target;
}

/** For `target`, or else for a new entity. */
export async function newBuilder(target?: string): Promise<void> {
  const document = useDocuments().activeId!;
  const choice = await openDialog<{ name: string; text: string }>(NewBuilderDialog);
  if (choice)
    selectNew(
      await attempt('builders.create', { document, target, ...choice, position: useViewport().roundCentre }),
    );
}

export async function attachBuilder(path: string): Promise<void> {
  selectNew(
    await attempt('builders.attach', {
      document: useDocuments().activeId!,
      path,
      position: useViewport().roundCentre,
    }),
  );
}

function selectNew(id: string | undefined): void {
  if (id === undefined) return;
  useSelection().select([id]);
  navigation.fit.emit([id]);
}

/** Without a target, every builder of the document. Output that is out of date in its prefab is rebuilt in that tab. */
export async function rebuild(target?: string): Promise<void> {
  const documents = useDocuments();
  const { bakedIn, state } = useBuilders().statusOf(target) ?? {};
  if (bakedIn === undefined || state === 'current')
    return attempt('builders.rebuild', { document: documents.activeId!, target });
  await attempt('files.open', { path: bakedIn });
  if (documents.active?.path !== bakedIn) return;
  await attempt('builders.rebuild', { document: documents.activeId! });
  if (documents.active?.dirty) notify(`Save ${fileNameOf(bakedIn)}, and its instances follow.`);
}

export function reroll(target: string): Promise<void> {
  const value = Math.floor(Math.random() * SEED_RANGE);
  return attempt('builders.configure', { document: useDocuments().activeId!, target, path: ['seed'], value });
}

export async function showSpawnLine(id: string): Promise<void> {
  const place = await attempt('builders.spawnedAt', { document: useDocuments().activeId!, id });
  if (place?.file !== undefined)
    navigation.showCode.emit({ path: place.file, line: place.line, column: place.column });
}

export function detachSelection(): Promise<void> {
  return attempt('builders.detach', { document: useDocuments().activeId!, ids: useSelection().ids });
}
