import { KilnError } from '../../base/problem';
import { decodeText } from '../../json/text';
import type { ScriptBuffer } from '../../protocol/features/scripts';
import type { Session } from '../session';
import type { Scripts } from './scripts';
import { projectTypings, TYPINGS_FILE, TYPINGS_MARK, typingsFiles } from './typings';

export function installScripts(session: Session): void {
  const { scripts, components } = session;
  components.changed.on(() => session.emit('scripts.typingsChanged', undefined));

  session.handle('scripts.open', ({ path }) => scripts.open(path));
  session.handle('scripts.edit', ({ path, text }) => scripts.edit(path, text, 'typing'));
  session.handle('scripts.save', ({ path }) => {
    const writes = scripts.pendingWrites(path === undefined ? undefined : [path]);
    if (writes.length > 0) session.writeFiles(writes);
  });
  session.handle('scripts.discard', ({ path }) => scripts.discard(path));
  session.handle('scripts.resolve', ({ path, keep }) =>
    keep === 'mine' ? scripts.keepMine(path) : scripts.discard(path),
  );
  session.handle('scripts.imports', ({ path }) => importsOf(scripts, path));
  session.handle('scripts.packageTypes', ({ paths }) => {
    const present = paths.filter((path) => scripts.text(path) !== undefined);
    const buffers = present.flatMap((path) => [scripts.open(path), ...importsOf(scripts, path)]);
    return scripts.compiler.typesFor(new Map(buffers.map(({ path, text }) => [path, text])));
  });
  session.handle('scripts.typings', () => projectTypings(session.index.paths, components.registry));
  session.handle('scripts.writeTypings', () => {
    const present = session.files.read(TYPINGS_FILE);
    if (present && !decodeText(present, TYPINGS_FILE).startsWith(TYPINGS_MARK)) {
      const message = `Kiln did not write ${TYPINGS_FILE}, so it does not replace it. Rename it first.`;
      throw new KilnError('file-exists', message, { file: TYPINGS_FILE });
    }
    const writes = typingsFiles(session.index.paths, components.registry);
    session.writeFiles(writes);
    return writes.map(({ path }) => path);
  });
}

/** As many as can be found, also while a script is half typed. */
function importsOf(scripts: Scripts, entry: string): ScriptBuffer[] {
  const consulted = new Set<string>();
  try {
    scripts.compiler.compile(entry, consulted);
  } catch (error) {
    if (!(error instanceof KilnError)) throw error;
  }
  const found = [...consulted].filter((path) => path !== entry && scripts.text(path) !== undefined);
  return found.map((path) => scripts.open(path));
}
