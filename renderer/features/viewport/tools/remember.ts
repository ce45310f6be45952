import type { ToolContext } from '../../../shell/tools/tool';

/** Keeps an answer about some entities until the scene changes, since each frame and each hover asks again. */
export function remembered<T>(
  compute: (context: ToolContext, ids: readonly string[]) => T,
): (context: ToolContext, ids: readonly string[]) => T {
  const answers = new WeakMap<readonly string[], { readonly revision: number; readonly value: T }>();
  return (context, ids) => {
    const { revision } = context.scene;
    if (answers.get(ids)?.revision !== revision) answers.set(ids, { revision, value: compute(context, ids) });
    return answers.get(ids)!.value;
  };
}
