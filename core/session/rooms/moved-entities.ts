/**
 * References from other files follow an entity that gets a new id, or is cut from one scene and pasted into another.
 * Undo never writes to disk, so they follow when the scene that now holds the entity is saved. Until then this keeps
 * every address that the entity has had: after an undo it is back at one of them, and the next save follows it there.
 */
import { parseRoomReference, roomReference } from '../../components';
import { Resolver, type Mention, type Project, type Rewrite } from '../../content';
import type { Transaction } from '../../history';
import { isGeneratedId } from '../../base/ids';
import { decodeText } from '../../json/text';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';

interface Address {
  /** An open document, whose path follows a rename, or else just the path. */
  readonly scene: { readonly path: string };
  readonly id: string;
}

interface Trail {
  readonly addresses: Address[];
  /** The one that other files use. */
  known: Address;
}

const keyOf = (path: string, id: string): string => `${path}\0${id}`;

export class MovedEntities {
  private readonly trails: Trail[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {}

  note(document: OpenDocument, { formerly }: Transaction): void {
    if (formerly.length === 0 || document.kind !== 'scene') return;
    const byAddress = new Map(
      this.trails.flatMap((trail) => trail.addresses.map(({ scene, id }) => [keyOf(scene.path, id), trail])),
    );
    for (const { id, was, path = document.path } of formerly) {
      const known = { scene: this.workspace.documentAt(path) ?? { path }, id: was };
      let trail = byAddress.get(keyOf(path, was));
      if (!trail) this.trails.push((trail = { addresses: [known], known }));
      if (byAddress.get(keyOf(document.path, id)) !== trail) trail.addresses.push({ scene: document, id });
      byAddress.set(keyOf(document.path, id), trail);
    }
  }

  /** Hands `apply` the change that the scenes saved since the last call have made due, if any file is concerned. */
  follow(apply: (rewrite: (project: Project) => Rewrite) => void): void {
    const due = new Map<Trail, Address>();
    const targets = new Map<string, Address>();
    for (const trail of this.trails) {
      const living = trail.addresses.filter(({ scene, id }) =>
        this.project.scenes.outline(scene.path).has(id),
      );
      const [now] = living;
      if (!now || living.includes(trail.known) || this.workspace.documentAt(now.scene.path)?.dirty) continue;
      due.set(trail, now);
      for (const old of trail.addresses)
        if (!living.includes(old)) targets.set(keyOf(old.scene.path, old.id), now);
    }
    if (due.size > 0) apply((project) => entityMoves(project, targets));
    for (const [trail, now] of due) trail.known = now;
  }
}

function entityMoves(project: Project, targets: ReadonlyMap<string, Address>): Rewrite {
  const resolver = new Resolver(project);
  const origins = new Set(Array.from(targets.keys(), (key) => key.split('\0')[0]));

  /** What is inside an instance goes along with it to another scene. */
  function targetOf(path: string, id: string): Address | undefined {
    const [root] = id.split('/');
    const whole = targets.get(keyOf(path, root));
    const inside =
      whole && whole.scene.path !== path ? { ...whole, id: whole.id + id.slice(root.length) } : undefined;
    return targets.get(keyOf(path, id)) ?? inside;
  }

  /** Only a declared field can reach into another scene. In an override, a plain word may be the instance's own. */
  function local({ value, component = '', path }: Mention, file: string): Address | undefined {
    const isOwn = path?.[0] === 'components' || isGeneratedId(value.split('/')[0]);
    const target = isOwn && project.registry.get(component)?.category === 'Project' && targetOf(file, value);
    return target && target.scene.path !== file ? target : undefined;
  }

  return {
    names: [],
    concerns(file) {
      try {
        return origins.has(file) || /\.scene(\.json)?#/i.test(decodeText(project.files.read(file)!));
      } catch {
        return false;
      }
    },
    rewrite(mention, file) {
      const named = parseRoomReference(mention.value);
      const path = named && resolver.targetOf(named.scene, file)?.path;
      const target = mention.kind === 'entity' ? local(mention, file) : path && targetOf(path, named.entity);
      if (!target) return undefined;
      if (target.scene.path === file && mention.asset === 'scene') return target.id;
      const scene =
        target.scene.path === path ? named!.scene : project.index.referenceTo(target.scene.path, file);
      return roomReference({ scene, entity: target.id });
    },
  };
}
