/** Overrides on their way from instances into prefabs: what the files are to hold, and what the instances then keep. */
import { noteHandEdits } from '../../build';
import type { SceneDocument } from '../../document';
import type { Transaction } from '../../history';
import { getPath, type JsonObject } from '../../json/value';
import { prefabsWithin, restateEntity, type InstanceRoot, type Override } from '../../prefab';
import { applyToPrefab, dropApplied, type Application } from '../../prefab/apply';
import { memberOf } from '../../prefab/instances';
import { receiversOf } from '../../prefab/list-overrides';
import { respellReferences } from '../../prefab/references';
import type { OverrideScope } from '../../protocol/features/prefabs';
import type { Entity, InstanceDocument, Prefab, PrefabEntity } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { AppliedBuilds } from './applied-builds';
import { buildersIn, overridesIn } from './lookup';
import { OutwardReferences } from './outward';
import { PortablePaths } from './portable';

const KEPT_BETWEEN =
  'A prefab that contains it overrides the same field, so this instance keeps its own override too.';
const KEPT_DIFFERENT =
  'Where the instances differ, the prefab has the value of the one selected last, and the others keep theirs.';
const KEPT_OUTWARD = 'A reference to an entity outside the prefab stays an override of this instance.';

export interface PrefabContent {
  readonly receiver: Prefab;
  readonly content: SceneDocument;
}

interface Part {
  readonly root: InstanceRoot;
  readonly application: Application;
  readonly builds: AppliedBuilds;
  readonly outward: OutwardReferences;
}

export class Handover {
  private readonly parts: Part[] = [];
  private readonly claimed = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly document: OpenDocument,
  ) {}

  get isEmpty(): boolean {
    return this.parts.length === 0;
  }

  /** Takes in what `scopes` mean of one instance, as far as the prefab `source` can receive it. The first added wins. */
  add(
    root: InstanceRoot,
    instance: InstanceDocument,
    scopes: readonly OverrideScope[],
    source: string,
  ): void {
    const { session, document } = this;
    const { world } = document;
    const { prefab } = root.instance;
    const receives = (override: Override): boolean =>
      receiversOf(prefab, override).some((other) => other.prefab.source === source);
    const overrides = scopes.flatMap((scope) => overridesIn(instance, prefab, scope)).filter(receives);
    const whole = scopes.flatMap((scope) => buildersIn(world, scope));
    const builds = new AppliedBuilds(world, root, source, overrides, whole, this.claimed);
    if (overrides.length === 0 && builds.isEmpty) return;

    const receiver = prefabsWithin([this.current(prefab)]).find((other) => other.source === source)!;
    const paths = new PortablePaths(session, document.path, this.fileOf(receiver));
    const localise = (components: JsonObject, { key }: Override): JsonObject => {
      const member = memberOf(world, root, key);
      return paths.components(
        member ? localised(session, document, root, source, { ...member, components }) : components,
      );
    };
    const members = [...new Set(overrides.map(({ key }) => key))].flatMap(
      (key) => memberOf(world, root, key) ?? [],
    );
    const isReceived = (target: Entity): boolean => counterpart(root, source, target) !== undefined;
    const outward = new OutwardReferences(world, session.components.registry, members, isReceived);
    this.parts.push({
      root,
      application: { instance, prefab, overrides, receiver, localise },
      builds,
      outward,
    });
  }

  /** What each receiving prefab is to hold, baked if its builders were given anything. */
  async contents(): Promise<PrefabContent[]> {
    const contents: PrefabContent[] = [];
    for (const file of new Set(this.parts.map((part) => this.fileOf(part.application.receiver)))) {
      const parts = this.partsFor(file);
      const builds = parts.map((part) => part.builds).filter(({ isEmpty }) => !isEmpty);
      const applications = parts.map(({ application }) => application);
      // A value applied to a built entity is a hand edit there, which the prefab's next build must not lose.
      let content = applyToPrefab(applications, (tx) => {
        noteHandEdits(tx);
        for (const build of builds) build.moveHandWork(tx);
      });
      if (builds.length > 0)
        content = await AppliedBuilds.bake(this.session, this.document, builds, file, content);
      contents.push({ receiver: applications[0].receiver, content });
    }
    return contents;
  }

  /** Once the files are written, takes from the instances what they no longer need. Says why they keep the rest. */
  finish(tx: Transaction): string[] {
    const remarks = new Set<string>();
    for (const part of this.parts) {
      const { root, application, builds, outward } = part;
      const updated = this.current(application.prefab);
      const { instance, kept } = dropApplied(application, updated);
      restateEntity(tx, root.handle, instance, { get: () => updated });
      if (kept.length > 0)
        remarks.add(
          this.partsFor(this.fileOf(application.receiver))[0] === part ? KEPT_BETWEEN : KEPT_DIFFERENT,
        );
      if (outward.restore(tx)) remarks.add(KEPT_OUTWARD);
      builds.release(tx);
    }
    return [...remarks];
  }

  private partsFor(file: string): Part[] {
    return this.parts.filter(({ application }) => this.fileOf(application.receiver) === file);
  }

  private current({ source }: Prefab): Prefab {
    return this.session.prefabs.libraryFor(this.document.path).get(source);
  }

  private fileOf({ source }: Prefab): string {
    return this.session.index.resolve(source, this.document.path)!.path;
  }
}

/** What an entity of the document is in the prefab `receiver`, if that has it. */
function counterpart(root: InstanceRoot, receiver: string, { link }: Entity): PrefabEntity | undefined {
  if (link?.instance !== root.id) return undefined;
  const receivers = receiversOf(root.instance.prefab, { key: link.key, field: { kind: 'name' } });
  return receivers.find(({ prefab }) => prefab.source === receiver)?.entity;
}

/** An entity's components with ids as the prefab `receiver` knows them. Where it knows none, it keeps its own value. */
export function localised(
  session: Session,
  { world }: OpenDocument,
  root: InstanceRoot,
  receiver: string,
  entity: Entity,
): JsonObject {
  return respellReferences(world, session.components.registry, entity, (target, scope, written) => {
    const known = counterpart(root, receiver, target);
    if (known) return scope ? undefined : known.key;
    const holder = counterpart(root, receiver, entity);
    if (!holder) return undefined;
    const own = getPath(holder.components, [written.component, ...written.path]);
    // In a list, what the prefab has at this index may be another item.
    const isItem = written.path.some((step) => typeof step === 'number');
    return typeof own === 'string' && (!isItem || own === written.value) ? own : '';
  });
}
