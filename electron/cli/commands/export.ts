import { KilnError } from '../../../core/base/problem';
import { documentKindOf } from '../../../core/document';
import { collectGame } from '../../../core/export';
import { writeExport } from '../../export/folder';
import { DiskFiles } from '../../project/disk-files';
import { defineCommand } from '../command';

export default defineCommand({
  name: 'export',
  summary: 'Write a scene with every prefab and asset that it needs',
  operands: ['<scene>'],
  options: {
    out: {
      value: 'DIR',
      required: true,
      description: 'A new or empty folder, or an earlier export to replace',
    },
    web: { description: 'Add a page that plays the scene' },
  },
  run(call) {
    const { root, file } = call.locate(call.args[0]);
    if (!documentKindOf(file))
      throw new KilnError('not-a-document', 'This is not a scene or a prefab.', { file });
    const project = new DiskFiles(root);
    const game = collectGame(project, file);
    for (const problem of game.problems) call.report(problem);
    if (game.problems.some(({ severity }) => severity === 'error')) return;
    const folder = call.option('out')!;
    const count = writeExport(game, { folder, projectRoot: project.root, web: call.flag('web') });
    call.print(`Exported ${count} ${count === 1 ? 'file' : 'files'} to ${folder}\n`);
  },
});
