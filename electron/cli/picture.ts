import { planPicture } from '../../core/export/picture';
import type { Mark } from '../../core/export/picture-plan';
import type { ProjectFiles } from '../../core/project';
import { writePicture } from '../export/picture';
import { UsageError, type Invocation } from './command';

export const SCALE_OPTION = {
  value: 'N',
  description: "the picture's pixels for each pixel of art; 1 unless given",
};

/** Checks the options of a picture, and answers with what draws it. */
export function pictureTo(
  call: Invocation,
  out: string,
): (root: string, files: ProjectFiles, file: string, marks?: readonly Mark[]) => Promise<void> {
  const scale = Number(call.option('scale') ?? 1);
  if (!(scale > 0 && scale < Infinity))
    throw new UsageError(`--scale takes a number above 0, not "${call.option('scale')}"`);
  if (!/\.png$/i.test(out)) throw new UsageError(`the picture's name must end in .png, and ${out} does not`);
  return async (root, files, file, marks) => {
    const { plan, problems } = planPicture(files, file, { scale, marks });
    problems.forEach(call.report);
    if (plan) (await writePicture(plan, root, out)).forEach(call.report);
  };
}
