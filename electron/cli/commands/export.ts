import { KilnError } from '../../../core/base/problem';
import { gatherExport } from '../../../core/export';
import { ENGINE_FORMATS, isEngineFormat, type ExportFormat } from '../../../core/export/listed';
import { FOREIGN_FOLDER } from '../../../core/protocol/features/export';
import { writeExport } from '../../export/folder';
import { gameExport } from '../../export/page';
import { DiskFiles } from '../../project/disk-files';
import { defineCommand, UsageError, type Invocation } from '../command';
import { locateDocument } from '../documents/read';

function formatOf(call: Invocation): ExportFormat {
  const format = call.option('format');
  if (format === undefined) return call.flag('web') ? 'web' : 'kiln';
  if (!isEngineFormat(format))
    throw new UsageError(`--format takes ${ENGINE_FORMATS.join(', ')}, not "${format}".`);
  if (call.flag('web'))
    throw new UsageError("The page plays Kiln's own files: use --web or --format, not both.");
  return format;
}

export default defineCommand({
  name: 'export',
  summary: 'Writes a scene with every prefab and asset that it needs',
  operands: ['<scene>'],
  options: {
    out: {
      value: 'DIR',
      required: true,
      description: 'a new or empty folder, or an earlier export to replace',
    },
    format: {
      value: 'tmj|tmx|json',
      description: "writes Tiled maps, or flat JSON, in place of Kiln's files",
    },
    force: { description: 'takes any folder, and deletes nothing: files in the way are put aside' },
    web: { description: 'adds a page that plays the scene' },
  },
  run(call) {
    const format = formatOf(call);
    const { root, file } = locateDocument(call);
    const project = new DiskFiles(root);
    const game = gatherExport(format, project, file);
    for (const problem of game.problems) call.report(problem);
    if (game.problems.some(({ severity }) => severity === 'error')) return;
    const folder = call.option('out')!;
    try {
      const target = { folder, projectRoot: project.root, force: call.flag('force') };
      const { files, putAside } = writeExport(gameExport(game, format), target);
      call.print(`Exported ${files} ${files === 1 ? 'file' : 'files'} to ${folder}\n`);
      if (putAside) call.print(`The files that were in the way are in ${putAside}\n`);
    } catch (error) {
      if (!(error instanceof KilnError) || error.code !== FOREIGN_FOLDER) throw error;
      const offer = 'Choose a new or empty folder, or pass --force, which deletes nothing.';
      throw new KilnError(error.code, `${error.message} ${offer}`);
    }
  },
});
