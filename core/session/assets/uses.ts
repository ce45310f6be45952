import type { Steps } from '../../base/steps';
import {
  authoredPaths,
  frameRename,
  lineOf,
  mayNameFile,
  mentionsIn,
  Resolver,
  roleOf,
  Source,
  type Mention,
} from '../../content';
import { fileKindOf } from '../../project';
import type { AssetUse, FrameUse } from '../../protocol/features/assets';
import type { Session } from '../session';
import { unsavedTexts } from '../unsaved';

/** Every place that names a file, unsaved edits included, and then every use of the prefabs among those places. */
export function* findUses(session: Session, path: string): Steps<AssetUse[]> {
  const byTarget = yield* usesByTarget(session);
  const reached = new Set([path]);
  const uses: AssetUse[] = [];
  for (const target of reached) {
    for (const use of byTarget.get(target)?.values() ?? []) {
      uses.push(target === path ? use : { ...use, through: target });
      if (fileKindOf(use.file) === 'prefab') reached.add(use.file);
    }
  }
  return uses;
}

/** The files that a renaming of these frames would rewrite. */
export function* findFrameUses(
  session: Session,
  sheet: string,
  frames: readonly string[],
): Steps<FrameUse[]> {
  const same = frameRename(session.project, sheet, new Map(frames.map((frame) => [frame, frame])));
  const uses: FrameUse[] = [];
  yield* eachSource(session, ({ file }, mentions) => {
    const used = mentions.filter((mention) => same.rewrite(mention, file) !== undefined);
    const names = used.map(({ kind, value }) =>
      kind === 'frame' ? value : value.slice(value.lastIndexOf('#') + 1),
    );
    if (names.length > 0) uses.push({ file, frames: [...new Set(names)] });
  });
  return uses;
}

function* eachSource(session: Session, visit: (source: Source, mentions: readonly Mention[]) => void): Steps {
  const { project } = session;
  const unsaved = unsavedTexts(session);
  const files = authoredPaths(project)
    .filter((path) => roleOf(path)?.mentions)
    .sort();
  for (const [done, file] of files.entries()) {
    yield done / files.length;
    try {
      const source = new Source(project, file, unsaved.get(file)?.() ?? project.files.read(file) ?? '');
      visit(source, mentionsIn(source));
    } catch {
      // A file that does not parse is reported where it is opened or validated; it must not hide the others' uses.
    }
  }
}

/** By the file that is used, then by place, so that an entity or a line counts once. */
export function* usesByTarget(session: Session): Steps<Map<string, Map<string, AssetUse>>> {
  const resolver = new Resolver(session.project);
  const byTarget = new Map<string, Map<string, AssetUse>>();
  yield* eachSource(session, (source, mentions) => {
    const { file } = source;
    for (const { value, entity, span, path = [] } of mentions.filter(mayNameFile)) {
      const target = resolver.targetOf(value, file)?.path;
      if (target === undefined) continue;
      const use: AssetUse = span
        ? { file, ...lineOf(source.text, span.start) }
        : { file, entity: entity?.id, text: entity ? entity.name || entity.id : path.join('.') };
      const place = `${file}\0${use.entity ?? use.line ?? use.text}`;
      byTarget.set(target, (byTarget.get(target) ?? new Map<string, AssetUse>()).set(place, use));
    }
  });
  return byTarget;
}
