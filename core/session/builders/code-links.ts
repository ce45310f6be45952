/** From built entities to the code that made them, and back. */
import { KilnError, type Place } from '../../base/problem';
import { BUILDER, type BuildOutput, type NoteRow } from '../../build';
import { clearNotes } from '../../build/decisions';
import { placesOf, spawnPlace, type ScriptPlace } from '../../build/execute';
import { builtEntityOf, entityById, ownedUnder, targetOf } from '../../build/ownership';
import { callAt, nodesIn, type Node } from '../../build/syntax';
import { declined, ScriptRewriter } from '../../build/write-to-code';
import { decodeText } from '../../json/text';
import { fileKindOf, fileNameOf } from '../../project';
import type { Declined } from '../../protocol/features/builders';
import { Scripts } from '../scripts';
import type { Session } from '../session';
import { Builders } from './builders';
import type { LiveBuilds } from './live-builds';

/** For each record, the places that its stack passes through. */
function placesByRecord({ inputs, stacks }: BuildOutput): ScriptPlace[][] {
  const places = new Map([...new Set(stacks)].map((stack) => [stack, placesOf(inputs.program, stack)]));
  return stacks.map((stack) => places.get(stack)!);
}

/** The entities made by a call that covers this line, directly or through functions that it calls. */
export async function madeAt(builds: LiveBuilds, path: string, line: number): Promise<string[]> {
  const { targets, document } = builds;
  const ids: string[] = [];
  let nodes: Node[] | undefined;
  await builds.settled();
  // Moving the cursor must not run what the author has paused.
  const users = targets.dependingOn(new Set([path])).filter((id) => builds.isLive || !targets.needsRun(id));
  for (const target of users) {
    const output = await targets.inspect(target);
    const module = output?.inputs.program.modules.find((other) => other.path === path);
    const handle = document.world.find(target);
    if (!output || !module || handle === undefined) continue;
    const all = (nodes ??= [...nodesIn(path, module.source).keys()]);
    const covers = (place: ScriptPlace, depth: number): boolean => {
      if (place.file !== path) return false;
      // An outer call, such as a forEach, holds other code as well: only its first line stands for it.
      const loc = depth === 0 ? callAt(all, place)?.loc : undefined;
      return loc ? loc.start.line <= line && line <= loc.end.line : place.line === line;
    };
    const places = placesByRecord(output);
    const chosen = new Set([...new Set(places)].filter((stack) => stack.some(covers)));
    const { byKey } = ownedUnder(document.world, handle, target);
    output.records.forEach(({ key }, index) => {
      if (chosen.has(places[index]) && byKey.has(key)) ids.push(document.world.get(byKey.get(key)!).id!);
    });
  }
  return ids;
}

export async function spawnedAt(builds: LiveBuilds, id: string): Promise<Place> {
  const { world } = builds.document;
  await builds.settled();
  const entity = entityById(world, id);
  const built = entity && builtEntityOf(world, entity);
  const target = built && targetOf(world, built);
  if (!target) throw new KilnError('not-built', 'No builder made this entity.', { entity: id });
  const file = builds.targets.statusOf(target.id).script;
  const output = await builds.targets.inspect(target.id);
  return (output && spawnPlace(output, String(built.editor.buildKey))) ?? { file };
}

/** Writes what it can, as one undo step with the rebuild that follows, and says why not for the rest. */
export async function writeToCode(
  session: Session,
  builds: LiveBuilds,
  target: string,
  findNotes: () => NoteRow[],
): Promise<Declined[]> {
  await builds.settled();
  const output = await builds.targets.inspect(target);
  const scripts = session.use(Scripts);
  const places = output ? placesByRecord(output).map(([innermost]) => innermost) : [];
  const indices = new Map(output?.records.map(({ key }, index) => [key, index]));
  const rewriters = new Map<string, ScriptRewriter>();
  const otherUsers = new Map<string, string | undefined>();

  function write(note: NoteRow): void {
    if (!output) throw declined('The builder has an error. Mend that first.');
    const index = indices.get(note.key) ?? -1;
    const place = places[index] as ScriptPlace | undefined;
    if (!place) throw declined('The builder no longer makes this entity.');
    const { file, line, column } = place;
    const made = places.filter(
      (other) => other?.file === file && other.line === line && other.column === column,
    ).length;
    if (made > 1)
      throw declined(
        `The code on line ${line} computes ${made} entities, and a change would reach them all.`,
      );
    if (!otherUsers.has(file)) otherUsers.set(file, otherUserOf(session, builds, target, output, file));
    const other = otherUsers.get(file);
    if (other !== undefined)
      throw declined(`${other} uses ${fileNameOf(file)} too, and would change with it.`);
    if (!rewriters.has(file)) rewriters.set(file, new ScriptRewriter(file, scripts.text(file) ?? ''));
    rewriters.get(file)!.write(place, output.records[index].placement !== undefined, note);
  }

  const written: NoteRow[] = [];
  const refused: Declined[] = [];
  for (const note of findNotes()) {
    try {
      write(note);
      written.push(note);
    } catch (error) {
      if (!(error instanceof KilnError)) throw error;
      refused.push({ key: note.key, field: note.field, reason: error.message });
    }
  }
  if (written.length === 0) return refused;
  for (const [path, { text }] of rewriters) scripts.edit(path, text);
  await builds.amend('Write to code', (tx) => {
    clearNotes(tx, tx.world.require(target), written);
    return [target];
  });
  return refused;
}

/** Names another target that runs the code in `file`, or a closed document that seems to hold one. */
function otherUserOf(
  session: Session,
  builds: LiveBuilds,
  target: string,
  { inputs }: BuildOutput,
  file: string,
): string | undefined {
  for (const document of session.documents) {
    const users = session
      .use(Builders)
      .of(document)
      .targets.dependingOn(new Set([file]));
    const other = users.find((id) => document !== builds.document || id !== target);
    if (other !== undefined) return `"${entityById(document.world, other)!.name ?? other}"`;
  }
  const mention = JSON.stringify(fileNameOf(inputs.program.entry)).slice(1);
  return [...session.index.paths].find((path) => {
    if (!['scene', 'prefab'].includes(fileKindOf(path)) || session.documentAt(path)) return false;
    const text = decodeText(session.files.read(path) ?? new Uint8Array(), path);
    return text.includes(BUILDER) && (text.includes(`/${mention}`) || text.includes(`"${mention}`));
  });
}
