/**
 * A sheet that does not record its cell size cannot tell an image with more rows or columns from the same art scaled.
 * So Kiln keeps a note of each such image, outside the project. When the image has grown, also between two runs, the
 * sheet is given the new rows and columns, and its cell size for the next time.
 */
import { z } from 'zod';
import { mapInSteps } from '../../base/steps';
import { imagesOfSheet, type Project } from '../../content';
import { encodeText } from '../../json/text';
import { fileKindOf, fileNameOf } from '../../project';
import { readSheet, sheetPathsOf, writeSheet } from '../../sheet';
import { grownSheet, imageNoteSchema, noteImage, type ImageNote } from '../../sheet/growth';
import type { FileBatch } from '../hooks';
import type { Workspace } from '../workspace';

/** Keeps the notes, by image, where they outlast the process. */
export interface ImageNoteStore {
  read(): unknown;
  write(notes: Readonly<Record<string, ImageNote>>): void;
}

export class GrownImages {
  private notes = new Map<string, ImageNote>();
  private store: ImageNoteStore | undefined;
  private isStale = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {}

  /** Looks at every image that has a sheet, and from then on at those that change. */
  start(store: ImageNoteStore): Promise<void> {
    const { index } = this.project;
    const kept = z.record(z.string(), imageNoteSchema).safeParse(store.read()).data ?? {};
    this.notes = new Map(Object.entries(kept).filter(([image]) => index.has(image)));
    this.store = store;
    return this.inspectAll([...index.paths]);
  }

  filesChanged({ paths, mergeKey }: FileBatch): void {
    if (!this.store) return;
    const sheets = [...paths].filter((path) => fileKindOf(path) === 'sheet');
    const ofSheets = sheets.flatMap((sheet) => imagesOfSheet(this.project, sheet));
    void this.inspectAll([...new Set([...paths, ...ofSheets])], mergeKey);
  }

  private async inspectAll(paths: readonly string[], mergeKey?: string): Promise<void> {
    const steps = mapInSteps(paths, (path) => fileKindOf(path) === 'image' && this.inspect(path, mergeKey));
    // It fails only when the project is closed, and the next run then does the rest.
    await this.workspace.jobs.unseen(steps).catch(() => undefined);
    if (this.isStale) this.store?.write(Object.fromEntries(this.notes));
    this.isStale = false;
  }

  private inspect(image: string, mergeKey: string | undefined): void {
    const { workspace, project } = this;
    const path = sheetPathsOf(image).find((each) => project.index.has(each));
    if (path === undefined) return;
    const before = this.notes.get(image);
    try {
      const saved = project.files.read(path)!;
      const sheet = readSheet(saved);
      if (sheet.grid?.cell) return this.keep(image, undefined);
      const bytes = project.files.read(image)!;
      const grown = before && grownSheet(sheet, before, bytes);
      if (!grown) return this.keep(image, noteImage(sheet, bytes, before) ?? before);
      workspace.guard(() => {
        workspace.writeFiles(
          [{ path, content: [encodeText(writeSheet(grown))], replaces: [saved] }],
          mergeKey,
        );
        const message = `${fileNameOf(image)} has grown. ${fileNameOf(path)} now says so, and every frame keeps its pixels.`;
        workspace.emit('notice', { severity: 'info', message });
      });
    } catch {
      // Whatever draws them reports a file that is missing, broken or too large. The note waits for a sound one.
    }
  }

  private keep(image: string, note: ImageNote | undefined): void {
    this.isStale ||= note !== this.notes.get(image);
    if (note) this.notes.set(image, note);
    else this.notes.delete(image);
  }
}
