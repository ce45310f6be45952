import { describe, expect, it } from 'vitest';
import { cellAt, cellCentre, cellOutline, tilemapLayout } from '../../core/grid';
import { readSheet, sheetTiles } from '../../core/sheet';
import { cells, layer, map, PLAIN, tileset } from './maps';
import { imported } from './support';

const shapes = (objects, id = 0) => `<tile id="${id}"><objectgroup>${objects}</objectgroup></tile>`;
const objects = (body) => `<objectgroup name="Things">${body}</objectgroup>`;
const tilesOf = ({ project }, sheet) => Object.fromEntries(sheetTiles(readSheet(project.read(sheet))));

describe('collision shapes', () => {
  it('stay where they were drawn on a tall tile, with their properties', () => {
    const body =
      shapes(`<object x="0" y="0" width="24" height="10"><properties><property name="one_way" type="bool" value="true"/></properties></object>
<object x="0" y="40" type="ramp"><polygon points="0,0 24,0 24,-20"/></object><object x="12" y="20" width="10" height="6" rotation="90"><ellipse/></object>`);
    const result = imported(
      map(
        tileset(1, 'tall', [24, 40], { body }) + layer('A', cells([1])) + objects('<object id="1" gid="1"/>'),
      ),
    );
    expect(tilesOf(result, 'tall.sheet')[0].collision).toEqual([
      { shape: 'box', rect: [0, 0, 1, 0.25], one_way: true, data: { one_way: true } },
      {
        shape: 'polygon',
        points: [
          [0, 1],
          [1, 1],
          [1, 0.5],
        ],
        data: { class: 'ramp' },
      },
      { shape: 'ellipse', rect: [0.25, 0.5, 0.25, 0.25] },
    ]);
    expect(result.entity('a').components['kiln.tilemap'].solid).toBeUndefined();
    expect(result.entity('tall-0-1').components['kiln.polygon_collider']).toEqual({
      points: [
        [0, 0],
        [1, 0],
        [1, 0.5],
      ],
    });
  });

  it('make an object one-way if all of them are', () => {
    const ledge = '<properties><property name="one_way" type="bool" value="true"/></properties>';
    const body = shapes(`<object width="16" height="4">${ledge}</object>`);
    const { entity } = imported(
      map(tileset(1, 'plain', [16, 16], { body }) + objects('<object id="1" name="a" gid="1"/>')),
    );
    expect(entity('a-1').components['sindri.physics2d.one_way']).toEqual({});
  });

  it('follow the axes of an isometric grid', () => {
    const body = `<grid orientation="isometric" width="32" height="16"/>${shapes('<object width="16" height="16"/>')}`;
    const result = imported(
      map(tileset(1, 'wide', [32, 32], { body }) + layer('A', cells([1])), {
        orientation: 'isometric',
        tilewidth: 32,
      }),
    );
    expect(tilesOf(result, 'wide.sheet')[0].collision).toEqual([
      {
        shape: 'polygon',
        points: [
          [0.5, 0.5],
          [1, 0.75],
          [0.5, 1],
          [0, 0.75],
        ],
      },
    ]);
  });

  it('make solid cells, and say so, if the sheet was there before', () => {
    const body = shapes('<object width="16" height="16"/>');
    const sheet = JSON.stringify({ format_version: 1, grid: { columns: 4, rows: 2 } });
    const { entity, notes } = imported(
      map(tileset(1, 'plain', [16, 16], { body }) + layer('A', cells([1]))),
      { 'plain.sheet': sheet },
    );
    expect(entity('a').components['kiln.tilemap']).toEqual({ solid: ['0'] });
    expect(notes).toMatch(/plain.sheet exists and is not changed/);
  });
});

it('holds a frame of duration 0', () => {
  const frames = [100, 0, 100]
    .map((duration, id) => `<frame tileid="${id}" duration="${duration}"/>`)
    .join('');
  const body = `<tile id="0"><animation>${frames}</animation></tile>`;
  const result = imported(map(tileset(1, 'plain', [16, 16], { body }) + objects('<object id="1" gid="1"/>')));
  expect(tilesOf(result, 'plain.sheet')[0].animation.map(({ seconds }) => seconds)).toEqual([0.1, 0, 0.1]);
  expect(result.entity('plain-0-1').components['sindri.animation.sprite'].clips).toEqual({
    loop: { frames: ['0', '1'], seconds_per_frame: 0.1, looping: false },
  });
});

it.each([{ more: 'columns="2"' }, { image: 'width="32" height="32"' }])(
  'keeps the tiles of an image that was widened since saving: %o',
  (saved) => {
    const body = '<tile id="3" type="lava"/>';
    const result = imported(
      map(tileset(1, 'plain', [16, 16], { ...saved, body }) + layer('A', cells([1, 2, 3, 4]))),
    );
    expect(result.entity('a').components['sindri.tilemap'].palette).toEqual(['0', '1', '4', '5']);
    expect(tilesOf(result, 'plain.sheet')[5].tags).toEqual(['lava']);
    expect(result.notes).toMatch(/has 4 columns, and had 2/);
  },
);

it('shears the cells and objects of an oblique map, and not its art', () => {
  const body =
    PLAIN + layer('A', cells([1])) + objects('<object id="1" name="p" x="32" y="48"><point/></object>');
  const { entity, notes } = imported(map(body, { orientation: 'oblique', skewx: 4, skewy: 8 }));
  const layout = tilemapLayout(entity('a').components)!;
  const corner = [2 + 3 / 4, -(3 + 2 / 2)];
  expect([notes, entity('p-1').transform_3d.position]).toEqual(['', [...corner, 0]]);
  expect(cellOutline(layout, [2, 2])[3]).toEqual(corner);
  const offset = entity('a').components['kiln.tilemap'].art_offset as number[];
  expect(cellCentre(layout, [2, 2]).map((at, axis) => at - 0.5 + offset[axis])).toEqual(corner);
  expect(cellAt(layout, [corner[0] + 0.1, corner[1]])).toEqual([2, 2]);
});

it('takes the defaults of classes from the Tiled project', () => {
  const member = (name, type, value, propertyType?) => ({ name, type, value, propertyType });
  const propertyTypes = [
    { type: 'class', name: 'Loot', members: [member('gold', 'int', 5), member('key', 'bool', false)] },
    {
      type: 'class',
      name: 'Chest',
      members: [member('open', 'bool', false), member('loot', 'class', { gold: 7 }, 'Loot')],
    },
  ];
  const loot =
    '<property name="loot" type="class" propertytype="Loot"><properties><property name="key" type="bool" value="true"/></properties></property>';
  const text = map(
    objects(
      `<object id="1" type="Chest"/><object id="2" type="Chest"><properties>${loot}</properties></object>`,
    ),
  );
  const { entity, notes } = imported(
    text,
    { 'game.tiled-project': JSON.stringify({ propertyTypes }) },
    'maps/a.tmx',
  );
  expect(['chest-1', 'chest-2'].map((id) => entity(id).components['tiled.properties'])).toEqual([
    { open: false, loot: { gold: 7, key: false } },
    { open: false, loot: { gold: 7, key: true } },
  ]);
  expect(notes).toBe('');
  expect(imported(text).notes).toMatch(/No Tiled project declares the class "Loot"/);
});
