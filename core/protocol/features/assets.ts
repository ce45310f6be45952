import { z } from 'zod';
import { documentId, event, projectPath, request } from '../define';
import type { DocumentId } from './documents';

export type Move = readonly [from: string, to: string];

/** One place that names a file. */
export interface AssetUse {
  readonly file: string;
  /** In a scene or prefab. */
  readonly entity?: string;
  /** In a script or another text file. */
  readonly line?: number;
  readonly column?: number;
  /** The entity's name, or the code. */
  readonly text: string;
  /** The prefab through which the file is used, where it is not named directly. */
  readonly through?: string;
}

export interface FrameUse {
  readonly file: string;
  readonly frames: readonly string[];
}

export interface RewriteReport {
  /** The files whose references were rewritten, by their new paths. */
  readonly rewritten: readonly string[];
  /** Code that works a name out as it runs, and may have meant what changed. It was left as it is. */
  readonly computed: readonly AssetUse[];
}

export interface MoveReport extends RewriteReport {
  /** How many files have a new path. */
  readonly moved: number;
}

export const requests = {
  /** Renames or moves a file or a folder to the full path `to`, and `also` others. Every reference follows, or nothing changes. */
  'assets.move': request({
    from: projectPath,
    to: projectPath,
    also: z.array(z.tuple([projectPath, projectPath])).optional(),
  }).returns<MoveReport>(),
  /** Writes a sheet. Every use of a frame in `renames`, as [old, new], follows, or nothing changes. */
  'assets.saveSheet': request({
    path: projectPath,
    text: z.string(),
    renames: z.array(z.tuple([z.string().min(1), z.string().regex(/^[^#]+$/)])),
  }).returns<RewriteReport>(),
  /** Which of a sheet's `frames` each file uses, unsaved edits included. */
  'assets.frameUses': request({ path: projectPath, frames: z.array(z.string()) }).returns<
    readonly FrameUse[]
  >(),
  /** Mends the references that `assets.oldPaths` told of. */
  'assets.followMoves': request({ document: documentId }),
  'assets.uses': request({ path: projectPath }).returns<readonly AssetUse[]>(),
};

export const events = {
  /** All the files that exports have written inside the project. */
  'assets.exported': event<{ readonly paths: readonly string[] }>(),
  'assets.moved': event<{ readonly moves: readonly Move[] }>(),
  /** The moved files that a document names by their old paths, as it may after an undo. */
  'assets.oldPaths': event<{ readonly document: DocumentId; readonly moves: readonly Move[] }>(),
};
