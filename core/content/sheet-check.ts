import { fileKindOf, fileNameOf } from '../project';
import {
  declaredSize,
  fitSheet,
  imageChange,
  sheetPathsOf,
  sheetProblems,
  statedSize,
  type Sheet,
} from '../sheet';
import { finding, type Finding } from './findings';
import type { Project } from './project';

/** The images that a sheet's file belongs to. */
export function imagesOfSheet({ index }: Project, sheet: string): string[] {
  return [...index.paths].filter(
    (path) => sheetPathsOf(path).includes(sheet) && fileKindOf(path) === 'image',
  );
}

export function sheetFindings(project: Project, file: string, saved: Sheet): Finding[] {
  const [image] = imagesOfSheet(project, file);
  const bytes = image === undefined ? undefined : project.files.read(image);
  const size = bytes && declaredSize(bytes);
  const findings = sheetProblems(size ? fitSheet(saved, size) : saved).map(({ message, path }): Finding => ({
    ...finding('invalid-tile', message),
    path,
  }));
  const change = size && imageChange(saved, size);
  if (!change) return findings;
  const sizes = `${fileNameOf(image)} is ${size.join(' × ')} pixels, but its sheet was cut for ${statedSize(saved)!.join(' × ')}.`;
  const outcome =
    change === 'scaled'
      ? 'Kiln takes it for the same art, scaled. If it has gained rows and columns, say so in the tileset editor.'
      : 'In Kiln every frame keeps its pixels. Save it in the tileset editor, so that the engine agrees.';
  return [
    {
      ...finding('image-resized', `${sizes} ${outcome}`),
      path: saved.grid?.size ? ['grid', 'size'] : ['size'],
    },
    ...findings,
  ];
}
