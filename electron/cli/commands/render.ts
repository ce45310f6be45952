import { KilnError } from '../../../core/base/problem';
import { documentKindOf } from '../../../core/document';
import { defineCommand } from '../command';
import { openProject } from '../documents/read';
import { pictureTo, SCALE_OPTION } from '../picture';

export default defineCommand({
  name: 'render',
  summary: 'Draws a scene or a world map into a PNG, with no display',
  operands: ['<scene>'],
  options: { out: { value: 'FILE', required: true, description: 'the PNG to write' }, scale: SCALE_OPTION },
  async run(call) {
    const draw = pictureTo(call, call.option('out')!);
    const { root, file } = call.locate(call.args[0]);
    if (!documentKindOf(file))
      throw new KilnError('not-a-document', 'This is not a scene, a prefab or a world map.', { file });
    await draw(root, openProject(root).files, file);
  },
});
