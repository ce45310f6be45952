import { CircleAlert, Cog, PencilLine, Pin, RefreshCwOff, WandSparkles } from 'lucide-vue-next';
import { isTarget, targetOf } from '../../../core/build/ownership';
import { getPath } from '../../../core/json/value';
import { buildsForInstance } from '../../../core/prefab/builds';
import { displayName, type Entity } from '../../../core/world';
import type { EditorDocument, HierarchyBadge } from '../../shell/app';
import { useBuilders } from './store';

export function targetBadge(entity: Entity, document: EditorDocument): HierarchyBadge | undefined {
  if (!isTarget(entity)) return undefined;
  const status = useBuilders().statusOf(entity.id, document.id);
  if (status?.problem)
    return { icon: CircleAlert, tone: 'error', tooltip: `Build failed: ${status.problem.message}` };
  const nested = useBuilders().failureBelow(entity.id, document)?.problem;
  if (nested)
    return { icon: CircleAlert, tone: 'error', tooltip: `A nested builder failed: ${nested.message}` };
  if (status?.state === 'outdated')
    return {
      icon: RefreshCwOff,
      tone: 'warning',
      tooltip: `Out of date${status.bakedIn ? ` in ${status.bakedIn}` : ''}`,
    };
  if (getPath(entity.editor, ['build', 'notes'])) {
    return { icon: PencilLine, tone: 'warning', tooltip: 'Hand edits wait for a decision' };
  }
  if (entity.link && !buildsForInstance(entity.editor)) return undefined;
  return { icon: WandSparkles, tone: 'built', tooltip: 'Runs a builder' };
}

export function builtBadge(entity: Entity, { placeless }: EditorDocument): HierarchyBadge | undefined {
  const target = targetOf(placeless, entity);
  if (!target) return undefined;
  const has = (list: string): boolean =>
    !!getPath(target.editor, ['build', list, String(entity.editor.buildKey)]);
  const builtBy = `Built by ${displayName(target)}`;
  if (entity.editor.buildNote !== undefined || has('notes')) {
    return { icon: PencilLine, tone: 'warning', tooltip: `${builtBy}, and edited by hand` };
  }
  return has('pins')
    ? { icon: Pin, tone: 'built', tooltip: `${builtBy}, with pinned values` }
    : { icon: Cog, tone: 'built', tooltip: builtBy };
}
