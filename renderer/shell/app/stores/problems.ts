import { defineStore } from 'pinia';
import { computed, shallowReactive } from 'vue';
import type { Problem } from '../../../../core/base/problem';
import { on } from '../client';

/** Whether a game misses a file or a frame that the editor misses too. Each says so in words of its own. */
function lackSame({ code, file, message }: Problem, listed: Problem): boolean {
  if (file !== listed.file || !['missing-asset', 'missing-frame'].includes(listed.code ?? '')) return false;
  const names = Array.from(message.matchAll(/"([^"]+)"/g), ([, name]) => name);
  // A script that is missing counts as one that has failed.
  const isSameKind = code === listed.code || code === 'script-error';
  return isSameKind && names.length > 0 && names.every((name) => listed.message.includes(name));
}

/** The project's problems: those that the main process reports, and those that only the window can find. */
export const useProblems = defineStore('problems', () => {
  const bySource = shallowReactive(new Map<string, readonly Problem[]>());
  // Two scenes may use one faulty script, and an export meets what the editor has listed.
  const all = computed(() => {
    const keyOf = ({ file, line, entity, message }: Problem): string =>
      [file, line, entity, message].join('\0');
    const listed = [...bySource].flatMap(([source, problems]) => (source === 'play' ? [] : problems));
    const played = (bySource.get('play') ?? []).filter(
      (problem) => !listed.some((other) => lackSame(problem, other)),
    );
    return [...new Map([...listed, ...played].map((problem) => [keyOf(problem), problem])).values()];
  });

  /** Replaces the problems known under `source`. */
  function set(source: string, problems: readonly Problem[]): void {
    if (problems.length > 0) bySource.set(source, problems);
    else bySource.delete(source);
  }

  on('project.opened', () => bySource.clear());
  on('problems.changed', ({ source, problems }) => set(source, problems));

  return { all, set };
});
