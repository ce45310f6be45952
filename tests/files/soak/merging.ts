/** Two authors start from one commit, and every way to resolve their merge is opened, baked and checked. */
import { expect } from 'vitest';
import { readDocument, writeDocument } from '../../../core/document';
import { mergeOfferingBoth, type Conflict, type Side } from '../../../core/merge';
import { MemoryFiles } from '../../../core/project';
import { mergeToText } from '../../merge/support';
import { TestEditor } from '../../support/editor';
import { Author, type Run } from './author';
import { Inspection, isCell, keyOf, TARGET, type Fact, type Facts } from './ledger';

const SCENE = 'levels/level.scene';
const WEIGHTS = { paint: 6, rename: 2, move: 2, setField: 2, configure: 2 };

export interface Commit {
  readonly files: Readonly<Record<string, string>>;
  readonly facts: Facts;
  readonly typed: string;
}

function checkOut(run: Run, { files, facts, typed }: Commit): Author {
  return Object.assign(new Author(run, new TestEditor(new MemoryFiles(files)) as never, facts), { typed });
}

export async function commit({ editor, facts, typed }: Author): Promise<Commit> {
  await editor.send('files.saveAll', {});
  const files = Object.fromEntries(editor.session.files.list().map((path) => [path, editor.read(path)!]));
  editor.session.dispose();
  return { files, facts, typed };
}

export async function baked(run: Run, start: Commit): Promise<Commit> {
  const author = await checkOut(run, start).open();
  await author.perform('rebuild', author.sceneActions);
  return commit(author);
}

/** Only ours types in the builder and only theirs changes prefabs, so that the scene is all there is to merge. */
async function branch(run: Run, base: Commit, side: Side): Promise<Commit> {
  run.log.push(`-- ${side}`);
  const author = await checkOut(run, base).open();
  for (let steps = 2 + run.below(8); steps > 0; steps--) {
    const inFiles = side === 'ours' ? author.scriptActions : author.prefabActions;
    await author.step({ ...author.sceneActions, ...inFiles }, WEIGHTS);
  }
  return commit(author);
}

/** Answers with one of the resolutions, for the next round to start from. */
export async function mergeRound(run: Run, base: Commit): Promise<Commit> {
  run.focus = run.below(100);
  const commits = { base, ours: await branch(run, base, 'ours'), theirs: await branch(run, base, 'theirs') };
  const read = ({ files }: Commit) => readDocument(files[SCENE]).document;
  const sides = { base: read(base), ours: read(commits.ours), theirs: read(commits.theirs) };
  const driven = mergeToText(sides, SCENE);
  const files = { ...commits.theirs.files, 'parts/row.ts': commits.ours.files['parts/row.ts'] };
  const hasConflicts = driven.problems.some(({ code }) => code === 'conflict');
  const mixed = (): Side => run.pick(['ours', 'theirs'] as const);
  const ways: [string, () => Side][] = hasConflicts
    ? [
        ['ours', () => 'ours'],
        ['theirs', () => 'theirs'],
        ['mixed', mixed],
        ['mixed, without markers', mixed],
      ]
    : [['clean', () => 'ours']];

  const results: Commit[] = [];
  for (const [way, choose] of ways) {
    run.log.push(`-- merge: ${way}`);
    run.succeeded.add(`merge: ${way}`);
    const answers = new Map<string, [Conflict, Side]>();
    const answer = (conflict: Conflict): Side => {
      if (!answers.has(conflict.id)) answers.set(conflict.id, [conflict, choose()]);
      return answers.get(conflict.id)![1];
    };
    const text = way.endsWith('markers')
      ? writeDocument(mergeOfferingBoth(sides, answer).document)
      : driven.text;
    const author = checkOut(run, {
      files: { ...files, [SCENE]: text },
      facts: new Map(),
      typed: commits.ours.typed,
    });
    const { editor } = author;
    if (text.includes('<<<<<<<')) await editor.send('merge.markers', { path: SCENE });
    for (let pending; (pending = editor.session.merges.pending);)
      await editor.send('merge.resolve', {
        choices: pending.conflicts.map((conflict) => [conflict.id, answer(conflict)] as const),
      });
    for (const [{ entity, path, cause }, side] of answers.values())
      run.log.push(`${side} for ${entity} ${path.join('.')}, which ${cause}`);

    await author.open();
    const unbaked = new Inspection(editor, run.rooms, true);
    const expected = mergedFacts(unbaked, commits, [...answers.values()]);
    expect([...expected.values()].filter((fact) => !unbaked.holds(fact))).toEqual([]);
    run.log.push('bake');
    await editor.send('builders.rebuild', {});
    author.facts = mergedFacts(author.inspection, commits, [...answers.values()]);
    await author.check();
    const result = await commit(author);
    results.push(result);
    const reopened = await checkOut(run, result).open();
    await reopened.perform('keep', reopened.sceneActions);
    reopened.editor.session.dispose();
  }
  return run.pick(results);
}

/** What either author did must hold, unless a conflict about its entity was answered with the other side. */
function mergedFacts(
  inspection: Inspection,
  commits: Record<Side | 'base', Commit>,
  answers: [Conflict, Side][],
): Facts {
  const parents = (side: Side): Map<string, string | undefined> =>
    new Map(readDocument(commits[side].files[SCENE]).document.entities.map(({ id, parent }) => [id, parent]));
  const trees = [parents('ours'), parents('theirs')];
  const isUnder = (id: string | undefined, above: string, tree: (typeof trees)[number]): boolean =>
    id !== undefined &&
    (id === above ||
      isUnder(
        tree.has(id) || !id.includes('/') ? tree.get(id) : id.slice(0, id.lastIndexOf('/')),
        above,
        tree,
      ));
  const wasAsked = (fact: Fact, side: Side, isContested: boolean): boolean =>
    answers.some(([{ entity, path, cause }, chosen]) => {
      const isWhole = path.length === 0 || /deleted|removed|one side only/.test(cause);
      const isGoneWithIt =
        !!fact.built && !trees.some((tree) => tree.has(fact.entity.split('/')[0])) && isWhole;
      const isAbout =
        isGoneWithIt ||
        (entity === TARGET
          ? fact.built || isWhole || fact.entity === TARGET
          : trees.some((tree) => isUnder(fact.entity, entity!, tree)));
      return (
        chosen !== side &&
        isAbout &&
        (isWhole ||
          isContested ||
          (entity === fact.entity && path.at(-1) === (fact.aspect === 'depth' ? 'position' : fact.aspect)))
      );
    });

  const facts = new Map<string, Fact>();
  const state = (fact: Fact | undefined): string => (fact ? JSON.stringify([fact.value, !!fact.kept]) : '');
  for (const key of new Set(Object.values(commits).flatMap((each) => [...each.facts.keys()]))) {
    const [base, ours, theirs] = [commits.base, commits.ours, commits.theirs].map((each) =>
      each.facts.get(key),
    );
    const versions = { ours, theirs };
    const changers = (['ours', 'theirs'] as const).filter((side) => state(versions[side]) !== state(base));
    // An entity takes its edits along when it is detached, so the other side's Discard may come too late.
    const detachers = (['ours', 'theirs'] as const).filter((side) => {
      const fact = versions[side];
      const isDiscarded = changers.length === 1 && !versions[changers[0]];
      return isDiscarded && base?.built && fact?.built === false && inspection.shown(fact) === fact.value;
    });
    const claims = (changers.length > 0 ? [...changers, ...detachers] : (['ours', 'theirs'] as const)).map(
      (side) => [side, versions[side]] as const,
    );
    const isContested = changers.length === 2 && ours?.value !== theirs?.value;
    const isMoot = [base, ours, theirs].some((fact) => fact && fact.value === undefined);
    const standing = claims.flatMap(([side, fact]) =>
      fact &&
      !(inspection.isUnpinned(fact) && wasAsked(fact, side, isContested)) &&
      (inspection.shown(fact) === fact.value ||
        !wasAsked(fact, side, isContested) ||
        (isContested && !!ours && !!theirs && inspection.holds(fact)))
        ? [fact]
        : [],
    );
    // One that does not hold comes first, so that the check names it.
    const [fact] = standing.toSorted(
      (a, b) => +inspection.holds(a) - +inspection.holds(b) || +!!b.kept - +!!a.kept,
    );
    const any = (ours ?? theirs ?? base)!;
    if (fact && !isMoot) facts.set(key, fact);
    else if (isCell(any) && (isMoot || answers.length > 0))
      facts.set(keyOf(any), { ...any, value: undefined, kept: false, maybeKept: true });
  }
  return facts;
}
