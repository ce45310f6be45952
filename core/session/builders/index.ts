import type { Target } from '../../build/ownership';
import { KilnError } from '../../base/problem';
import { BUILDER, listNotes, type NoteRow } from '../../build';
import { detachWithEdits, discard, keep, release, setKeepsEdits, unpin } from '../../build/decisions';
import { namesCells } from '../../build/fields';
import { builtEntityOf } from '../../build/ownership';
import { describeIssue, kilnBuilder, labelOf } from '../../components';
import {
  getKey,
  getPath,
  isEmptyObject,
  isJsonObject,
  withKey,
  type Json,
  type JsonObject,
} from '../../json/value';
import { stemOf } from '../../project';
import type { FieldOfKey } from '../../protocol/features/builders';
import type { Session } from '../session';
import { madeAt, spawnedAt, writeToCode } from './code-links';
import { attachBuilder, createBuilder } from './create';
import type { LiveBuilds } from './live-builds';

const DECISION_LABELS = {
  keep: 'Keep hand edit',
  discard: 'Discard hand edit',
  detach: 'Detach from builder',
};

export function installBuilders(session: Session): void {
  const { builders } = session;
  const buildsOf = (document: number): LiveBuilds => builders.of(session.document(document));

  session.handle('builders.pause', ({ paused }) => void (builders.paused = paused));
  session.handle('builders.inView', ({ document, targets }) => void (buildsOf(document).inView = targets));
  session.handle('builders.stop', ({ document }) => buildsOf(document).giveUp());
  session.handle('builders.lastRun', ({ document, target }) => buildsOf(document).targets.report(target));
  session.handle('builders.rebuild', async ({ document, target }) => {
    const builds = buildsOf(document);
    await builds.run(target === undefined ? undefined : [builds.targets.require(target).id]);
  });
  session.handle('builders.inspect', async ({ document, target }) => {
    const builds = buildsOf(document);
    await builds.settled();
    await builds.targets.inspect(target);
    builds.publish();
  });
  session.handle('builders.configure', ({ document, target, path, value, others = [] }) =>
    configure(session, buildsOf(document), path, [{ target, value }, ...others]),
  );
  session.handle('builders.create', ({ document, name, text, ...where }) =>
    createBuilder(session, buildsOf(document), name, text, where),
  );
  session.handle('builders.attach', ({ document, path, position }) =>
    attachBuilder(session, buildsOf(document), path, stemOf(path), { position }),
  );

  session.handle('builders.decide', ({ document, target, notes, decision }) => {
    const builds = buildsOf(document);
    const { handle } = builds.targets.require(target);
    const chosen = findNotes(builds, target, notes);
    return builds.amend(DECISION_LABELS[decision], (tx) => {
      if (decision === 'keep') keep(tx, handle, chosen);
      else if (decision === 'discard') discard(tx, handle, chosen);
      else
        detachWithEdits(
          tx,
          chosen.flatMap(({ entity }) => entity?.handle ?? []),
        );
      if (decision !== 'discard') return [];
      // An instance holds on to an override that has come to agree with its prefab; only a run drops it.
      if (chosen.some(({ pending, entity }) => pending && entity?.link)) return [target];
      // So does a palette to a sprite, which is not worth a run that would take other hand edits away.
      const wasPainted = chosen.some(({ pending, field }) => pending && namesCells(field));
      const waiting = listNotes(tx.world, builds.targets.require(target));
      return wasPainted && !waiting.some(({ pending }) => pending) ? [target] : [];
    });
  });
  session.handle('builders.keepEdits', ({ document, target, on }) => {
    const builds = buildsOf(document);
    return builds.amend(on ? 'Keep hand edits without asking' : 'Ask about hand edits', (tx) => {
      setKeepsEdits(tx, builds.targets.require(target), on);
      return [];
    });
  });
  session.handle('builders.writeToCode', ({ document, target, notes }) => {
    const builds = buildsOf(document);
    return writeToCode(session, builds, builds.targets.require(target).id, () =>
      findNotes(builds, target, notes),
    );
  });
  session.handle('builders.unpin', ({ document, target, pins }) => {
    const builds = buildsOf(document);
    const { handle } = builds.targets.require(target);
    const label = pins.every(({ field }) => field === undefined) ? 'Restore built entity' : 'Remove pin';
    return builds.amend(label, (tx) => unpin(tx, handle, pins));
  });
  session.handle('builders.detach', ({ document, ids }) =>
    session.document(document).edit({ label: DECISION_LABELS.detach }, (tx) => {
      const { world } = tx;
      detachWithEdits(
        tx,
        ids.flatMap((id) => builtEntityOf(world, world.get(world.require(id)))?.handle ?? []),
      );
    }),
  );
  session.handle('builders.release', ({ document, target }) => {
    const { handle } = buildsOf(document).targets.require(target);
    session.document(document).edit({ label: 'Convert to plain entities' }, (tx) => release(tx, handle));
  });

  session.handle('builders.madeAt', ({ document, path, line }) =>
    madeAt(session, buildsOf(document), path, line),
  );
  session.handle('builders.spawnedAt', ({ document, id }) => spawnedAt(buildsOf(document), id));
}

function findNotes(
  { document, targets }: LiveBuilds,
  target: string,
  wanted: readonly FieldOfKey[],
): NoteRow[] {
  const names = new Set(wanted.map(({ key, field }) => JSON.stringify([key, field])));
  const notes = listNotes(document.world, targets.require(target));
  return notes.filter(({ key, field }) => names.has(JSON.stringify([key, field])));
}

function configure(
  session: Session,
  builds: LiveBuilds,
  path: readonly string[],
  changes: readonly { readonly target: string; readonly value?: Json }[],
): Promise<void> {
  const payloads = changes.map(({ target, value }) => {
    const found = builds.targets.require(target);
    return [found.handle, configured(found, path, value)] as const;
  });
  return builds.amend(`Set ${labelOf(path.at(-1)!).toLowerCase()}`, (tx) => {
    for (const [handle, payload] of payloads) tx.setComponent(handle, BUILDER, payload);
    session.guardEdit(builds.document, tx);
  });
}

/** A target's `kiln.builder` with one member, param or limit changed. */
function configured(
  { id, components }: Target,
  path: readonly string[],
  value: Json | undefined,
): JsonObject {
  const [member, name] = path as [string, string?];
  const before = isJsonObject(components[BUILDER]) ? components[BUILDER] : {};
  let next = value;
  if (name !== undefined) {
    const group = getKey(before, member);
    next = withKey(isJsonObject(group) ? group : {}, name, value);
    if (isEmptyObject(next as JsonObject) && member !== 'params') next = undefined;
  }
  // Respelling another member would make an override of it on an instance.
  const payload = withKey(
    before,
    member,
    getPath(kilnBuilder.spell(withKey(before, member, next)), [member]),
  );
  const issue = kilnBuilder.validate(payload).find((found) => found.path[0] === member);
  if (issue) throw new KilnError('invalid-value', `${describeIssue(BUILDER, issue)}.`, { entity: id });
  return payload;
}
