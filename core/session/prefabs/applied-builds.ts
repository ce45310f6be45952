/**
 * What Apply does for the builders of an instance. The prefab is baked with its new params before it is written, or
 * every instance would show output that they no longer give. Applying a builder whole moves its pins there too.
 */
import { KilnError } from '../../base/problem';
import { BUILDER, rebuild, type Target } from '../../build';
import { stackEdits } from '../../build/fields';
import { targetsIn } from '../../build/instances';
import { readState, updateState, type BuildState } from '../../build/state';
import type { SceneDocument } from '../../document';
import { Transaction } from '../../history';
import { collapseWorld, loadWorld, type InstanceRoot, type Override } from '../../prefab';
import { receiversOf } from '../../prefab/list-overrides';
import type { World } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

interface Applied {
  readonly target: Target;
  /** In the receiving prefab. */
  readonly id: string;
  readonly work?: BuildState;
}

export class AppliedBuilds {
  private readonly applied: Applied[];

  /** `claimed` holds the builders that an earlier instance moves its hand work to. This one then keeps its own. */
  constructor(
    world: World,
    root: InstanceRoot,
    receiver: string,
    overrides: readonly Override[],
    whole: readonly Target[],
    claimed: Set<string>,
  ) {
    this.applied = targetsIn(world, root).flatMap((target) => {
      const { key } = target.link!;
      const id = receiversOf(root.instance.prefab, { key, field: { kind: 'name' } }).find(
        ({ prefab }) => prefab.source === receiver,
      )?.entity.id;
      const state = readState(target.editor);
      const name = `${receiver}\n${id}`;
      const movesWork =
        whole.some(({ handle }) => handle === target.handle) &&
        state.pins.size + state.suppressed.size > 0 &&
        !claimed.has(name);
      if (movesWork) claimed.add(name);
      const isGiven = overrides.some(
        (override) =>
          override.key === key && override.field.kind === 'component' && override.field.key === BUILDER,
      );
      return id !== undefined && (movesWork || isGiven)
        ? { target, id, work: movesWork ? state : undefined }
        : [];
    });
  }

  get isEmpty(): boolean {
    return this.applied.length === 0;
  }

  /** `tx` edits the receiving prefab. */
  moveHandWork(tx: Transaction): void {
    for (const { id, work } of this.applied) {
      const handle = tx.world.find(id);
      if (!work || handle === undefined) continue;
      updateState(tx, handle, ({ pins, suppressed }) => {
        for (const [key, edits] of work.pins) pins.set(key, stackEdits(pins.get(key), edits)!);
        for (const key of work.suppressed) suppressed.add(key);
      });
    }
  }

  /** `content` is that of the prefab at `path`, which receives all of `builds`. */
  static async bake(
    session: Session,
    document: OpenDocument,
    builds: readonly AppliedBuilds[],
    path: string,
    content: SceneDocument,
  ): Promise<SceneDocument> {
    const { state } = document.history;
    const context = session.builders.contextFor({ path })();
    const world = loadWorld(content, context.prefabs);
    const ids = [...new Set(builds.flatMap(({ applied }) => applied.map(({ id }) => id)))];
    const result = await rebuild(world, ids, context, { commit: (land) => Transaction.run(world, land) });
    const [failure] = result!.failures.values();
    if (failure) {
      const message = `Nothing was applied, since "${path}" would not build: ${failure.message}`;
      throw new KilnError('apply-failed', message, { file: failure.file, line: failure.line });
    }
    if (document.history.state !== state || !session.isOpen(document))
      throw new KilnError(
        'changed-meanwhile',
        `The instance changed while "${path}" was being built. Try again.`,
      );
    return collapseWorld(world, 'prefab');
  }

  /** `tx` edits the instance's document, in which the hand work that has moved is no longer needed. */
  release(tx: Transaction): void {
    for (const { target, work } of this.applied) {
      if (!work || !tx.world.has(target.handle)) continue;
      updateState(tx, target.handle, (state) => {
        Object.assign(state, { hash: undefined, pins: new Map(), suppressed: new Set() });
      });
    }
  }
}
