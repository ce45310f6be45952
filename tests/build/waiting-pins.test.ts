import { describe, expect, it } from 'vitest';
import { builder, coinPrefab, Project, SCENE } from './project';

const placing = (count: number) => builder(`if (${count} > 0) place('coin.prefab', 'coin');`);

function coin(...inner: object[]): string {
  const file = JSON.parse(coinPrefab());
  return JSON.stringify({ ...file, entities: [file.entities[0], ...inner] });
}
const SPARKLE = {
  ...{ id: 'sparkle', parent: 'coin', transform_3d: { scale: [3, 3, 1] } },
  components: { 'game.glow': { power: 1, hue: 2 } },
};

describe('a pin on an entity that its prefab loses and regains', () => {
  async function start() {
    const project = await Project.baked(placing(1), { 'coin.prefab': coin(SPARKLE) });
    const sparkle = `${project.ids().coin}/sparkle`;
    const write = async (...inner: object[]) => {
      await project.write('coin.prefab', coin(...inner));
      await project.settled();
    };
    const closed = () => Project.open(placing(1), { [SCENE]: project.text(), 'coin.prefab': coin(SPARKLE) });
    return { project, sparkle, write, closed };
  }

  it('keeps it removed', async () => {
    const { project, sparkle, write, closed } = await start();
    await project.remove(sparkle);
    await write();
    await project.rebuild();
    expect((await closed()).world.find(sparkle)).toBeUndefined();
  });

  it.each(['kept', 'placed again'])('shows without a run, if it was %s meanwhile', async (how) => {
    const { project, sparkle, write, closed } = await start();
    await project.send('edit.rename', { entities: [sparkle], name: 'Mine' });
    await project.setField(sparkle, 'game.glow', ['power'], 5);
    await project.move(sparkle, 4, 0);
    const { name, components, transform } = project.entity(sparkle);
    await project.rebuild();
    await write();
    await project.decide('keep');
    for (const count of how === 'kept' ? [] : [0, 1]) {
      await project.type(placing(count));
      await project.rebuild();
    }
    const opened = await closed();
    const shown = { name, components, transform: { position: transform!.position } };
    expect([opened.entity(sparkle), opened.status().state]).toMatchObject([shown, 'outdated']);

    // The rest of its transform is the prefab's, which takes the run that its return brings on.
    await project.rebuild();
    await write(SPARKLE);
    expect([project.entity(sparkle).transform, project.status().state]).toEqual([transform, 'current']);
  });
});
