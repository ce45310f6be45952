/**
 * A new room's scene is written at once, and Undo writes nothing, so the file outlives the room. Unless it has been
 * changed, opened or named since, it is spare: a new room may take its name, and it goes when the map is saved or closed.
 */
import type { StepOptions } from '../../history';
import type { FileWrite } from '../../project';
import type { AssetUse } from '../../protocol/features/assets';
import { sameContent, type Content } from '../files/bytes';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';

export class UndoneRooms {
  /** By path, with the bytes that they were given. */
  private readonly undone = new Map<string, { readonly map: OpenDocument; readonly content: Content }>();
  private readonly cleared = new Set<string>();

  /** `uses` gives, by file, the places that name it. */
  constructor(
    private readonly workspace: Workspace,
    private readonly uses: () => ReadonlyMap<string, ReadonlyMap<string, AssetUse>>,
  ) {
    workspace.hooks.closed.on((document) => this.clear([document]));
    workspace.hooks.disposed.on(() => {
      // Whether unsaved edits come back is not known here, and either version may name a room.
      if (this.undone.size === 0 || workspace.documents.some(({ dirty }) => dirty)) return;
      workspace.guard(() =>
        workspace.files.write(this.spare().map((path) => ({ path, content: undefined }))),
      );
    });
  }

  /** Writes the scenes of new rooms, and answers with what their step does on undo and redo. */
  write(map: OpenDocument, scenes: readonly FileWrite[]): Pick<StepOptions, 'onUndo' | 'onRedo'> {
    const { workspace, undone, cleared } = this;
    workspace.writeFiles(scenes);
    for (const { path } of scenes) undone.delete(path);
    return {
      onUndo() {
        for (const { path, content } of scenes) undone.set(path, { map, content: content! });
        const paths = scenes.map(({ path }) => path).join(', ');
        const message = `${paths} will go when the map is saved or closed, unless changed or in use.`;
        workspace.emit('notice', { severity: 'info', message });
      },
      onRedo() {
        for (const { path } of scenes) undone.delete(path);
        const gone = scenes.filter(({ path }) => cleared.delete(path) && !workspace.files.read(path));
        if (gone.length > 0) workspace.guard(() => workspace.writeFiles(gone));
      },
    };
  }

  isSpare(path: string): boolean {
    return this.undone.has(path) && this.spare().includes(path);
  }

  /** For documents that have just been saved or closed. */
  clear(documents: readonly OpenDocument[]): void {
    const { workspace, undone } = this;
    if (![...undone.values()].some(({ map }) => documents.includes(map))) return;
    workspace.guard(() => {
      const paths = this.spare().filter((path) => documents.includes(undone.get(path)!.map));
      if (paths.length > 0) workspace.writeFiles(paths.map((path) => ({ path, content: undefined })));
      for (const path of paths) if (undone.delete(path)) this.cleared.add(path);
    });
  }

  /** Copies of several rooms may name one another. */
  private spare(): string[] {
    const { workspace } = this;
    const uses = this.uses();
    const isUsed = (path: string, among: readonly string[]): boolean =>
      [...(uses.get(path)?.values() ?? [])].some(({ file }) => !among.includes(file));
    const unused = (paths: string[]): string[] => {
      const rest = paths.filter((path) => !isUsed(path, paths));
      return rest.length < paths.length ? unused(rest) : rest;
    };
    const untouched = [...this.undone].filter(([path, { content }]) => {
      const bytes = workspace.files.read(path);
      return bytes && sameContent(bytes, content) && !workspace.documentAt(path);
    });
    return unused(untouched.map(([path]) => path));
  }
}
