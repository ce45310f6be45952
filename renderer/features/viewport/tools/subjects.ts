import {
  composeTransforms,
  IDENTITY,
  keepPose,
  mapAxes,
  subtract,
  type Transform3D,
  type Vec3,
} from '../../../../core/math';
import { sameNumbers } from '../../../../core/math/transform';
import type { DocumentId } from '../../../../core/protocol/features/documents';
import { displayName, topmost, type Handle } from '../../../../core/world';
import { countOf } from '../../../kit/count';
import { request } from '../../../shell/app';
import type { Extent } from '../../../shell/tools/camera';
import { onGrid, type OnGrid } from './on-grid';
import { remembered } from './remember';
import { isLocked } from '../../../shell/tools/picking';
import type { ToolContext } from '../../../shell/tools/tool';

/** The screen is two overlay units tall. */
const UI_SNAP_STEP = 0.05;

/** An entity about to be moved, as it was beforehand. */
export interface Subject {
  readonly id: string;
  readonly name: string;
  readonly handle: Handle;
  readonly isUi: boolean;
  readonly pose: Transform3D;
  readonly parentPose: Transform3D;
  readonly local: Transform3D;
  readonly onGrid?: OnGrid;
}

/**
 * Leaves out what is locked, and what would move anyway with its parent. Screen UI has units of its own,
 * so the entity selected last decides whether it or the world is meant.
 */
export const subjectsOf = remembered(({ world, scene }, ids): readonly Subject[] => {
  const handles = topmost(
    world,
    ids.map((id) => world.require(id)),
  ).filter((handle) => !isLocked(world, handle));
  const drawnPose = (handle: Handle | undefined): Transform3D =>
    (handle === undefined ? undefined : scene.poseOf(handle)) ?? world.worldTransform(handle);
  const subjects = handles.map((handle): Subject => {
    const { id, name, parent, transform: local = IDENTITY } = world.get(handle);
    const box = scene.uiBoxOf(handle);
    // An element's position is an offset from wherever its anchor is.
    const anchor = box && {
      ...IDENTITY,
      position: subtract([...box.centre, local.position[2]], local.position),
    };
    const pose = anchor ? composeTransforms(anchor, local) : drawnPose(handle);
    const parentPose = anchor ?? drawnPose(parent);
    return {
      id: id!,
      name: displayName({ id, name }),
      handle,
      isUi: !!box,
      pose,
      parentPose,
      local,
      onGrid: onGrid(world, handle),
    };
  });
  return subjects.filter(({ isUi }) => isUi === subjects.at(-1)!.isUi);
});

/** The context as the subjects see it. */
export function spaceOf(context: ToolContext, subjects: readonly Subject[]): ToolContext {
  if (!subjects[0]?.isUi) return context;
  return {
    ...context,
    projection: context.scene.overlay,
    settings: { ...context.settings, snapStep: UI_SNAP_STEP },
  };
}

/** The box round entities and their descendants, or round their positions if they show nothing. */
export function extentOf({ world, scene, projection }: ToolContext, handles: readonly Handle[]): Extent {
  const bounds = scene.boundsOf(handles);
  if (bounds) return bounds;
  // Screen UI has no place in the world but the one where it is drawn.
  const corners = scene.uiBoxOf(handles[0]) ? scene.outlineOf(handles[0]) : [];
  const drawn = corners.map((corner) => projection.toWorld(corner)).filter((point) => point !== undefined);
  const points = drawn.length > 0 ? drawn : [world.worldTransform(handles[0]).position];
  const [min, max] = [Math.min, Math.max].map((pick) =>
    mapAxes((axis) => pick(...points.map((point) => point[axis]))),
  );
  return { min, max };
}

/** The point that a group turns and grows about. */
export const pivotOf = remembered((context, ids): Vec3 => {
  const subjects = subjectsOf(context, ids);
  return mapAxes((axis) => {
    let [min, max] = [Infinity, -Infinity];
    for (const { pose } of subjects) {
      min = Math.min(min, pose.position[axis]);
      max = Math.max(max, pose.position[axis]);
    }
    return (min + max) / 2;
  });
});

/**
 * Puts each subject at a new world pose, by storing the local transform or the grid cell that leads there.
 * If nothing has edited them since they were taken, they are `unedited`, and what stays as it was need not be sent.
 */
export function placeSubjects(
  document: DocumentId,
  verb: string,
  subjects: readonly Subject[],
  poseOf: (subject: Subject) => Transform3D,
  { unedited = false } = {},
): Promise<unknown> {
  const transforms = subjects.map((subject) => {
    const { id: entity, local } = subject;
    const pose = poseOf(subject);
    const placed = keepPose(subject.parentPose, pose, local);
    const { position, rotation, scale } = placed;
    const cell = subject.onGrid?.cellAfter(subtract(pose.position, subject.pose.position));
    const z = local.zLocked ? local.position[2] : position[2];
    const stored: Vec3 = cell ? local.position : [position[0], position[1], z];
    const onlyMoves = unedited && rotation === local.rotation && sameNumbers(scale, local.scale);
    return onlyMoves
      ? { entity, position: stored, cell }
      : { entity, transform: { ...placed, position: stored }, cell };
  });
  const what = subjects.length === 1 ? subjects[0].name : countOf(subjects.length, 'entity', 'entities');
  return request('edit.setTransforms', { document, label: `${verb} ${what}`, transforms });
}
