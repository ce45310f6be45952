import { Box, History, Link2, PackageX, Plus } from 'lucide-vue-next';
import { targetOf } from '../../../core/build/ownership';
import { isInstanceRoot } from '../../../core/prefab/instances';
import type { Entity } from '../../../core/world';
import type { EditorDocument, HierarchyBadge } from '../../shell/app';
import { usePrefabs } from './store';

export function prefabBadge(entity: Entity, { id, placeless }: EditorDocument): HierarchyBadge | undefined {
  const { link, parent } = entity;
  if (!link) {
    const host = parent === undefined || targetOf(placeless, entity) ? undefined : placeless.get(parent).link;
    return (
      host && { icon: Plus, tone: 'prefab', tooltip: `Added to this instance; not part of ${host.source}` }
    );
  }
  const prefabs = usePrefabs();
  const standing = isInstanceRoot(entity) ? prefabs.standingOf(entity, id) : undefined;
  if (standing === 'behind') return { icon: History, tone: 'warning', tooltip: `Behind ${link.source}` };
  const problem =
    link.problem ?? (standing === 'stale' ? prefabs.placedIn(id).get(link.source)?.failure : undefined);
  if (problem !== undefined) return { icon: PackageX, tone: 'error', tooltip: problem };
  if (standing) return { icon: Box, tone: 'prefab', tooltip: `Instance of ${link.source}` };
  if (link.nested) return { icon: Box, tone: 'prefab', tooltip: `Nested instance of ${link.nested.source}` };
  return { icon: Link2, tone: 'prefab', tooltip: `Part of ${link.source}` };
}
