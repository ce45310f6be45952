/**
 * Editing a prefab in place. The prefab is open as any document is, with its own history and in its own space. Only the
 * view differs: it lies where one of its instances does, in the document that it was opened from, its host. A host may
 * itself be in place, which makes the trail that the breadcrumb shows.
 */
import { defineStore } from 'pinia';
import { targetOf } from '../../../core/build/ownership';
import {
  composeTransforms,
  FLAT_SCALE,
  IDENTITY,
  invertQuat,
  mapAxes,
  multiplyQuats,
  normaliseQuat,
  subtract,
  transformPoint,
  type Transform3D,
} from '../../../core/math';
import { isInstanceRoot } from '../../../core/prefab/instances';
import type { DocumentId } from '../../../core/protocol/features/documents';
import { closest, type Entity, type Handle, type World } from '../../../core/world';
import {
  perDocument,
  useDocuments,
  useProject,
  type EditorDocument,
  type Surrounding,
} from '../../shell/app';

export interface Visit {
  readonly host: DocumentId;
  /** The host's entity that is the prefab's root there. */
  readonly anchor: string;
  /** Of the prefab's root as the visit began, so that the rest stays put when painting shifts a map that is the root. */
  readonly rootPose: Transform3D;
  /** Whether the instance shows anything else than the prefab does. */
  readonly overridden: boolean;
  /** The visit opened the tab, and going back closes it. */
  readonly ownsTab: boolean;
}

export interface Step {
  readonly document: EditorDocument;
  readonly visit: Visit;
  readonly host: EditorDocument;
  readonly anchor: Entity;
}

export const useInPlace = defineStore('prefabs-in-place', () => {
  const [documents, project] = [useDocuments(), useProject()];
  const visits = perDocument<Visit>();

  /** A visit lapses while its host is closed, or the instance is gone or of another prefab. */
  function stepTo(document: EditorDocument): Step | undefined {
    const visit = visits.get(document.id);
    const host = visit && documents.all.find(({ id }) => id === visit.host);
    const handle = host?.live.find(visit!.anchor);
    if (!visit || !host || handle === undefined) return undefined;
    const anchor = host.live.get(handle);
    const fits = sourcesAt(anchor).some(
      (source) => project.index.resolve(source, host.path)?.path === document.path,
    );
    return fits ? { document, visit, host, anchor } : undefined;
  }

  /** From the outermost host inwards. Empty for a document that is by itself. */
  function trailTo(document: EditorDocument | undefined): Step[] {
    const trail: Step[] = [];
    for (let step = document && stepTo(document); step; step = stepTo(step.host)) {
      if (trail.some((inner) => inner.document === step!.host)) break;
      trail.unshift(step);
    }
    return trail;
  }

  function surroundingsOf(document: EditorDocument): Surrounding[] {
    let innerSpace = IDENTITY;
    return trailTo(document).map(({ visit, host, anchor }) => {
      const pose = composeTransforms(innerSpace, host.live.worldTransform(anchor.handle));
      innerSpace = spacePutting(visit.rootPose, pose);
      return { document: host, innerSpace, replaced: () => partsUnder(host.world, anchor) };
    });
  }

  return {
    begin: (document: DocumentId, visit: Visit) => void visits.set(document, visit),
    end: (document: DocumentId) => void visits.delete(document),
    trailTo,
    surroundingsOf,
  };
});

/** The prefabs of which an entity is the root: that of its instance, then that which is nested or is the base. */
export function sourcesAt(entity: Entity): string[] {
  const { link } = entity;
  return [...(isInstanceRoot(entity) ? [link!.source] : []), ...(link?.nested ? [link.nested.source] : [])];
}

/** The root of the innermost instance that an entity is part of, or of the innermost of `source`. */
export function anchorOf(world: World, { handle, link }: Entity, source?: string): Entity | undefined {
  return closest(
    world,
    handle,
    (other) =>
      other.link?.instance === link?.instance &&
      sourcesAt(other).some((own) => source === undefined || own === source),
  );
}

/** The instance's own entities from `anchor` down, and what its builders made. What was added by hand is not among them. */
function partsUnder(world: World, { handle, link }: Entity): Handle[] {
  if (!world.has(handle)) return [];
  const isPart = (entity: Entity | undefined): boolean =>
    entity !== undefined && (entity.link?.instance === link!.instance || isPart(targetOf(world, entity)));
  return world.subtree(handle).filter((inner) => isPart(world.get(inner)));
}

/** The space in which `own` comes to lie at `pose`. A flattened axis could not be edited, so it keeps its size. */
function spacePutting(own: Transform3D, pose: Transform3D): Transform3D {
  const rotation = normaliseQuat(multiplyQuats(pose.rotation, invertQuat(normaliseQuat(own.rotation))));
  const scale = mapAxes((i) =>
    Math.min(Math.abs(pose.scale[i]), Math.abs(own.scale[i])) <= FLAT_SCALE
      ? 1
      : pose.scale[i] / own.scale[i],
  );
  const turned = { ...IDENTITY, rotation, scale };
  return { ...turned, position: subtract(pose.position, transformPoint(turned, own.position)) };
}
