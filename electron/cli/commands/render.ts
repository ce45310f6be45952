import { defineCommand } from '../command';
import { locateDocument, openProject } from '../documents/read';
import { pictureTo, SCALE_OPTION } from '../picture';

export default defineCommand({
  name: 'render',
  summary: 'Draws a scene or a world map into a PNG, with no display',
  operands: ['<scene>'],
  options: { out: { value: 'FILE', required: true, description: 'the PNG to write' }, scale: SCALE_OPTION },
  async run(call) {
    const draw = pictureTo(call, call.option('out')!);
    const { root, file } = locateDocument(call);
    await draw(root, openProject(root).files, file);
  },
});
