import { describe, expect, it } from 'vitest';
import { gridOf } from '../../core/fields';
import { Evaluator } from '../../core/rules';
import { hasSamples, sampleLayers } from './ldtk-layers';

describe.skipIf(!hasSamples)("LDtk's samples (skipped without ../shared)", () => {
  it("give exactly LDtk's tiles, in order, in every layer without noise", () => {
    let compared = 0;
    for (const { name, rules, components, settings, saved } of sampleLayers()) {
      const evaluator = new Evaluator(rules, settings);
      if (evaluator.active.some(({ noise }) => noise)) continue;
      const [grid, tiles] = [gridOf(components), []];
      evaluator.run(grid, grid, (tile) => tiles.push(tile));
      const rank = (tile) => evaluator.active.findIndex(({ id }) => id === tile.rule);
      const lines = (list) => list.map((tile) => Object.values(tile).join(' ')).join('\n');
      expect(lines(tiles.sort((a, b) => rank(b) - rank(a))), name).toBe(lines(saved));
      compared++;
    }
    expect(compared).toBe(39);
  });
});
