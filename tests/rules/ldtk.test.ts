import { describe, expect, it } from 'vitest';
import { gridOf } from '../../core/fields';
import { eachRule, Evaluator, withRule } from '../../core/rules';
import { hasSamples, sampleLayers } from './ldtk-layers';

const lines = (tiles) => tiles.map((tile) => Object.values(tile).join(' ')).join('\n');

describe.skipIf(!hasSamples)("LDtk's samples (skipped without ../shared)", () => {
  it("give exactly LDtk's tiles, in order, once the saved tiles say where its noise let a rule run", () => {
    const counts = { plain: 0, noisy: 0 };
    for (const { name, rules, components, settings, saved } of sampleLayers()) {
      const { active } = new Evaluator(rules, settings);
      const noisy = eachRule(rules).flatMap(({ rule }) => (rule.noise ? rule.id : []));
      const drew = new Set(saved.map(({ rule, column, row }) => `${rule} ${column} ${row}`));
      const evaluators = new Map();
      const [grid, tiles] = [gridOf(components), []];
      for (let row = 0; row < grid.bottom; row++) {
        for (let column = 0; column < grid.right; column++) {
          const running = noisy.filter((id) => drew.has(`${id} ${column} ${row}`));
          const settle = (set, id) =>
            withRule(set, id, running.includes(id) ? { noise: undefined } : undefined);
          if (!evaluators.has(`${running}`))
            evaluators.set(`${running}`, new Evaluator(noisy.reduce(settle, rules), settings));
          const cell = { left: column, top: row, right: column + 1, bottom: row + 1 };
          evaluators.get(`${running}`).run(grid, cell, (tile) => tiles.push(tile));
        }
      }
      const rank = new Map(active.map(({ id }, index) => [id, index]));
      expect(lines(tiles.sort((a, b) => rank.get(b.rule) - rank.get(a.rule))), name).toBe(lines(saved));
      counts[active.some(({ noise }) => noise) ? 'noisy' : 'plain']++;
    }
    expect(counts).toEqual({ plain: 39, noisy: 52 });
  });
});
