/** From built entities to the code that made them, and back. */
import { KilnError, type Place } from '../../base/problem';
import { BUILDER, type BuildOutput, type NoteRow } from '../../build';
import { asWholeList } from '../../build/notes';
import type { ScriptCompiler } from '../../build/compile';
import { clearNotes } from '../../build/decisions';
import { spawnPlace } from '../../build/execute';
import { placesOf, type ScriptPlace } from '../../build/failures';
import { builtEntityOf, entityById, ownedUnder, targetOf } from '../../build/ownership';
import { callAt, nodesIn, type Node } from '../../build/syntax';
import { declined, ScriptRewriter, type Frame } from '../../build/write-to-code';
import { authoredPaths } from '../../content';
import { stringifyJson } from '../../json/stringify';
import { decodeText } from '../../json/text';
import { buildsForInstance } from '../../prefab/builds';
import { fileKindOf, fileNameOf } from '../../project';
import type { Declined } from '../../protocol/features/builders';
import type { Session } from '../session';
import type { LiveBuilds } from './live-builds';

const traces = new WeakMap<BuildOutput, Promise<BuildOutput | undefined>>();

/** A target's output with the stack of every record. A large build runs once more for that. */
async function tracedOutput(builds: LiveBuilds, target: string): Promise<BuildOutput | undefined> {
  const output = await builds.targets.inspect(target);
  if (!output?.stacks.includes('')) return output;
  if (!traces.has(output)) traces.set(output, builds.targets.look(target, { ...output.inputs, trace: true }));
  const traced = await traces.get(output);
  if (!traced) traces.delete(output);
  return traced && !traced.problem ? { ...output, stacks: traced.stacks } : output;
}

/** For each record, the places that its stack passes through. */
function placesByRecord({ inputs, stacks }: BuildOutput): ScriptPlace[][] {
  const places = new Map([...new Set(stacks)].map((stack) => [stack, placesOf(inputs.program, stack)]));
  return stacks.map((stack) => places.get(stack)!);
}

function mayMake(node: Node, line: number): boolean {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return false;
  const isWholeBuilder = node.callee.type === 'Identifier' && node.callee.name === 'defineBuilder';
  return !isWholeBuilder && node.loc!.start.line <= line && line <= node.loc!.end.line;
}

/** The entities made by a call that covers this line, directly or through functions that it calls. */
export async function madeAt(
  { scripts }: Session,
  builds: LiveBuilds,
  path: string,
  line: number,
): Promise<string[]> {
  const { targets, document } = builds;
  const ids: string[] = [];
  await builds.settled();
  const nodes = [...nodesIn(path, scripts.text(path) ?? '').keys()];
  // A large build would run again to answer.
  if (!nodes.some((node) => mayMake(node, line))) return ids;
  // Moving the cursor must not run what the author has paused.
  const users = targets.dependingOn(new Set([path])).filter((id) => {
    const { link, editor } = targets.require(id);
    return (!link || buildsForInstance(editor)) && (builds.isLive || !targets.needsRun(id));
  });
  for (const target of users) {
    const output = await tracedOutput(builds, target);

    const handle = document.world.find(target);
    if (!output || handle === undefined) continue;

    const covers = (place: ScriptPlace, depth: number): boolean => {
      if (place.file !== path) return false;
      // An outer call, such as a forEach, holds other code as well: only its first line stands for it.
      const loc = depth === 0 ? callAt(nodes, place)?.loc : undefined;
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
  const output = await tracedOutput(builds, target.id);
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
  const output = await tracedOutput(builds, target);
  const { scripts } = session;
  const places = output ? placesByRecord(output) : [];
  const framesOf = frameReader(places);
  const indices = new Map(output?.records.map(({ key }, index) => [key, index]));
  const rewriters = new Map<string, ScriptRewriter>();
  const otherUsers = new Map<string, string | undefined>();

  function write(note: NoteRow): void {
    if (!output) throw declined('The builder has an error. Mend that first.');
    const index = indices.get(note.key) ?? -1;
    const place = places[index]?.[0] as ScriptPlace | undefined;
    if (!place) throw declined('The builder no longer makes this entity.');
    const { file } = place;
    if (!otherUsers.has(file)) otherUsers.set(file, otherUserOf(session, builds, target, output, file));
    const other = otherUsers.get(file);
    if (other !== undefined)
      throw declined(`${other} uses ${fileNameOf(file)} too, and would change with it.`);
    if (!rewriters.has(file)) rewriters.set(file, new ScriptRewriter(file, sourceIn(output, file)!));
    rewriters.get(file)!.write(framesOf(places[index]), output.records[index].placement !== undefined, note);
  }

  const written: NoteRow[] = [];
  const refused: Declined[] = [];
  const notes = findNotes();
  for (const note of notes) {
    try {
      write(asWholeList(builds.document.world, note, notes));
      written.push(note);
    } catch (error) {
      if (!(error instanceof KilnError)) throw error;
      refused.push({ key: note.key, field: note.field, reason: error.message });
    }
  }
  if (!output || written.length === 0) return refused;
  const sound = await changesOnly(
    builds,
    scripts.compiler,
    target,
    output,
    rewriters,
    new Set(written.map(({ key }) => key)),
  );
  if (!sound || [...rewriters.keys()].some((path) => scripts.text(path) !== sourceIn(output, path))) {
    const reason = 'Kiln tried the change, and the builder did not then make just that difference.';
    return [...refused, ...written.map(({ key, field }) => ({ key, field, reason }))];
  }
  for (const [path, { text }] of rewriters) scripts.edit(path, text);
  await builds.amend('Write to code', (tx) => {
    clearNotes(tx, tx.world.require(target), written);
    return [target];
  });
  return refused;
}

function sourceIn({ inputs }: BuildOutput, file: string): string | undefined {
  return inputs.program.modules.find(({ path }) => path === file)?.source;
}

/** Gives the calls of a stack, as far out as they lie in the innermost one's file. */
function frameReader(stacks: readonly ScriptPlace[][]): (stack: readonly ScriptPlace[]) => Frame[] {
  const namesOf = (stack: readonly ScriptPlace[]): string[] => {
    let name = '';
    return stack.map(({ file, line, column }) => (name += `${file}:${line}:${column} `));
  };
  const made = new Map<string, number>();
  for (const name of stacks.flatMap(namesOf)) made.set(name, (made.get(name) ?? 0) + 1);
  return (stack) => {
    const leaves = stack.findIndex(({ file }) => file !== stack[0].file);
    const inFile = leaves < 0 ? stack : stack.slice(0, leaves);
    return namesOf(inFile).map((name, depth) => ({ ...stack[depth], made: made.get(name)! }));
  };
}

/** Runs the rewritten code, and says whether it differs in the entities with these keys and in no others. */
async function changesOnly(
  { targets }: LiveBuilds,
  base: ScriptCompiler,
  target: string,
  output: BuildOutput,
  rewriters: ReadonlyMap<string, ScriptRewriter>,
  keys: ReadonlySet<string>,
): Promise<boolean> {
  const compiler = base.withTexts((path) => rewriters.get(path)?.text ?? sourceIn(output, path));
  const trial = await targets.look(target, {
    ...output.inputs,
    program: compiler.compile(output.inputs.program.entry),
  });
  if (trial?.records.length !== output.records.length) return false;
  return trial.records.every((record, index) => {
    const before = output.records[index];
    return (
      record.key === before.key && keys.has(record.key) === (stringifyJson(record) !== stringifyJson(before))
    );
  });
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
    const users = session.builders.of(document).targets.dependingOn(new Set([file]));
    const other = users.find((id) => document !== builds.document || id !== target);
    if (other !== undefined) return `"${entityById(document.world, other)!.name ?? other}"`;
  }
  const mention = JSON.stringify(fileNameOf(inputs.program.entry)).slice(1);
  return authoredPaths(session.project).find((path) => {
    if (!['scene', 'prefab'].includes(fileKindOf(path)) || session.documentAt(path)) return false;
    const text = decodeText(session.files.read(path) ?? new Uint8Array(), path);
    return text.includes(BUILDER) && (text.includes(`/${mention}`) || text.includes(`"${mention}`));
  });
}
