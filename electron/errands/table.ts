/** The work that runs in another process. Each reads the project from disk, and takes and gives plain data. */
import type { Steps } from '../../core/base/steps';
import { Project } from '../../core/content';
import { gatherExport, type GameFiles } from '../../core/export';
import type { ExportFormat } from '../../core/export/listed';
import { projectSource } from '../../core/import';
import type { Outcome } from '../../core/protocol/wire';
import { checkedImport, type CheckedImport, type ImportOrder } from '../../core/session/import/plan';
import { writeExport, type ExportResult, type ExportTarget } from '../export/folder';
import { runListed } from '../export/listed';
import { gameExport } from '../export/page';
import { DiskSource } from '../import/disk-source';
import { DiskFiles } from '../project/disk-files';

function inOneStep<Order, Result>(work: (order: Order) => Result): (order: Order) => Steps<Result> {
  return function* (order) {
    yield;
    return work(order);
  };
}

interface Gathering {
  readonly root: string;
  readonly path: string;
  readonly format: ExportFormat;
  /** By path, what is to be taken in place of the files. */
  readonly texts: ReadonlyMap<string, string>;
}

export const ERRANDS = {
  import({ root, allowed, ...order }: ImportOrder & { readonly root: string }): Steps<CheckedImport> {
    const disk = allowed && new DiskSource(order.map, root, allowed);
    return checkedImport(
      new DiskFiles(root),
      { ...order, map: disk?.map ?? order.map },
      disk ? () => disk : projectSource,
    );
  },
  gatherExport: inOneStep(({ root, path, format, texts }: Gathering): GameFiles => {
    const { files, index } = new Project(new DiskFiles(root)).withTexts((file) => texts.get(file));
    return gatherExport(format, files, path, index);
  }),
  writeExport: inOneStep(
    ({ game, format, ...target }: ExportTarget & { game: GameFiles; format: ExportFormat }): ExportResult =>
      writeExport(gameExport(game, format), target),
  ),
  exportListed: runListed,
};

export type ErrandName = keyof typeof ERRANDS;
export type OrderOf<N extends ErrandName> = Parameters<(typeof ERRANDS)[N]>[0];
export type AnswerOf<N extends ErrandName> =
  ReturnType<(typeof ERRANDS)[N]> extends Steps<infer T> ? T : never;

export interface ToErrand {
  readonly name: ErrandName;
  readonly order: unknown;
}

/** The share that is done, and at last the result. */
export type FromErrand = number | Outcome;
