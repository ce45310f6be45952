import type { Problem } from '../../base/problem';
import { buildWarnings, type Target } from '../../build';
import type { TargetStatus } from '../../protocol/features/builders';
import { displayName } from '../../world';
import type { OpenDocument } from '../open-document';

const MAX_WARNINGS = 100;

/** What the Problems panel says about a document's builders. An error that targets share is listed once. */
export function builderProblems({ path, world }: OpenDocument, statuses: readonly TargetStatus[]): Problem[] {
  const errors = new Map<string, Problem>();
  const sharers = new Map<string, string[]>();
  const warnings: Problem[] = [];
  const unbaked = new Set<string>();
  for (const { id, state, problem, bakedIn } of statuses) {
    const target = world.get(world.require(id)) as Target;
    const name = displayName(target);
    if (problem?.file !== undefined) {
      const key = `${problem.file}:${problem.line}:${problem.message}`;
      if (!sharers.get(key)?.push(name)) sharers.set(key, [name]);
      const [first, { length }] = [sharers.get(key)![0], sharers.get(key)!];
      const message = `${problem.message} (in "${first}"${length > 1 ? ` and ${length - 1} more` : ''})`;
      errors.set(key, { ...problem, message, entity: undefined });
    } else if (problem && problem.code !== 'missing-script') {
      // A missing source is listed with the other missing assets.
      errors.set(id, { ...problem, message: `${name}: ${problem.message}`, file: path, entity: id });
    } else if (state === 'outdated' && bakedIn !== undefined) {
      const message = `${name}: its output in "${bakedIn}" is out of date. Rebuild that prefab.`;
      if (!unbaked.has(bakedIn))
        warnings.push({ severity: 'warning', code: 'out-of-date', message, entity: id });
      unbaked.add(bakedIn);
    } else if (state === 'outdated') {
      const message = `${name}: its output is out of date. Rebuild it.`;
      warnings.push({ severity: 'warning', code: 'out-of-date', message, entity: id });
    }
    if (warnings.length < MAX_WARNINGS) warnings.push(...buildWarnings(world, target).slice(0, MAX_WARNINGS));
  }
  return [
    ...errors.values(),
    ...warnings.slice(0, MAX_WARNINGS).map((warning) => ({ ...warning, file: path })),
  ];
}
