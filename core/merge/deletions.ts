import { describePath, type EntityDocument } from '../document';
import { quote } from '../document/fault';
import { getPath, type JsonPath } from '../json/value';
import { summarise, type Conflicts } from './conflicts';
import { foldAncestry, holderOf, type EntityMap } from './hierarchy';
import { entityTree } from './tree';
import { otherSide, type Side, type Versions } from './types';
import { changedPaths } from './values';

/** A branch that one side deleted, and what the other side did in it meanwhile. */
interface Branch {
  readonly members: EntityDocument[];
  readonly work: { readonly entity: string; readonly path: JsonPath; readonly summary: string }[];
}

/**
 * The entities that only `keeper` has and that belong in the result. A deleted branch is one decision: it goes,
 * unless the keeper edited it or put something into it, and then it goes or stays whole.
 */
export function mergeOneSided(
  versions: Versions<EntityMap>,
  keeper: Side,
  merged: EntityMap,
  conflicts: Conflicts,
): EntityDocument[] {
  const { base, [keeper]: kept, [otherSide(keeper)]: other } = versions;
  const isGone = ({ id }: EntityDocument): boolean => !other.has(id) && (base.has(id) || !conflicts.hasBase);
  const branches: Branch[] = [];
  const branchOf = foldAncestry<Branch | undefined>(
    (entity) => holderOf(kept, entity.parent),
    (entity, above) => {
      if (other.has(entity.id)) return undefined;
      if (above || !isGone(entity)) return above;
      branches.push({ members: [], work: [] });
      return branches.at(-1);
    },
  );

  const result: EntityDocument[] = [];
  if ([...kept.keys()].every((id) => other.has(id))) return result;
  for (const entity of kept.values()) {
    const { id } = entity;
    const before = base.get(id);
    const branch = branchOf(entity);
    if (branch) {
      branch.members.push(entity);
      if (!before) branch.work.push({ entity: id, path: [], summary: `${quote(id)} added` });
      else for (const edit of editsOf(before, entity)) branch.work.push(edit);
    } else if (!other.has(id)) result.push(entity);
    else if (before && before.parent !== entity.parent) {
      const holder = holderOf(kept, entity.parent);
      if (holder)
        branchOf(holder)?.work.push({ entity: id, path: ['parent'], summary: `${quote(id)} moved into it` });
    }
  }

  for (const { members, work } of branches) {
    if (work.length === 0) continue;
    const inside = new Set(members);
    const root = members.find((member) => !inside.has(holderOf(kept, member.parent)!)) ?? members[0];
    const more = work.length > 3 ? [`${work.length - 3} more changes`] : [];
    const changes = [...work.slice(0, 3).map(({ summary }) => summary), ...more].join(', ');
    const keeping = conflicts.hasBase ? `kept, with ${changes}` : 'kept';
    const dropping = conflicts.hasBase ? 'deleted' : 'left out';
    const outcomes =
      keeper === 'ours' ? { ours: keeping, theirs: dropping } : { ours: dropping, theirs: keeping };
    const path = work[0].entity === root.id ? work[0].path : [];
    const whole = members.length > 1 ? ` with the ${members.length - 1} under it` : '';
    const chosen = conflicts.settle(
      conflicts.hasBase
        ? {
            entity: root.id,
            path,
            outcomes,
            cause: `was changed on one side, and the other deleted the entity${whole}`,
          }
        : { entity: root.id, path: [], outcomes, cause: `is on one side only${whole}`, suggested: keeper },
    );
    for (const { id } of members) {
      const entity = versions[chosen].get(id);
      if (entity) result.push(entity);
    }
    // Taking back both sides' changes also takes back each move into the branch.
    for (const { entity } of chosen === 'base' ? work : []) {
      if (other.has(entity)) result.push({ ...merged.get(entity)!, parent: base.get(entity)!.parent });
    }
  }
  return result;
}

function editsOf(before: EntityDocument, after: EntityDocument): Branch['work'] {
  const tree = entityTree(after);
  // Moving one sibling renumbers the rest, which is no reason to keep a deleted one.
  const paths = changedPaths(entityTree(before), tree).filter((path) => path.join(' ') !== 'editor order');
  return paths.map((path) => {
    const summary = `${describePath([after.id, ...path])} = ${summarise(getPath(tree, path), path)}`;
    return { entity: after.id, path, summary };
  });
}
