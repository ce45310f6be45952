import { readSheet, readTerrain, withPixelSizes, withTerrainSets, writeSheet } from '../../core/sheet';
import { type Artwork, grain, type Ink, Picture, sheetOf } from './picture';

const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];
const GRASS_DEPTH = [5, 6, 6, 5, 4, 5, 7, 7, 6, 5, 5, 6, 6, 5, 4, 4];
const EDGE_WOBBLE = [0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0];

const SOIL = Picture.fromText(`
  bbbbbbbbbbbbbbbb bbbbbbbbbbbbbbbb bbaabbbbbbbbbbbb bbBBbbbbbbbbBbbb bbbbbbbbbbbbbbbb bbbbbbbbbbbbbbbb
  bbbbbbbbbbbbbbbb bbbbbbbBbbbbbbbb bbbbbbbbbbbbbbbb bbbbbbbbbbbaabbb bbbbbbbbbbBaaBbb bbbBbbbbbbbBBbbb
  bbbbbbbbbbbbbbbb bbbbbbbbbbbbbbbb bbbbbbBBbbbbbbbb bbbbbbbbbbbbbbbb`);

const SOIL_INKS: Readonly<Record<string, Ink>> = { a: '#bd8052', b: 'b', B: '#9c6142' };

/** Earth that joins its neighbours on the sides in `mask`, with grass where the top is open. */
function ground(mask: number): Picture {
  const gap = (side: number, distance: number): number => (mask & side ? 99 : distance);
  return new Picture(16, 16).paint((x, y): Ink | undefined => {
    const top = gap(NORTH, y);
    const grassy = top < GRASS_DEPTH[x];
    const wobble = grassy ? 0 : EDGE_WOBBLE[y];
    const side = Math.min(gap(WEST, x - wobble), gap(EAST, 15 - x - wobble));
    const bottom = gap(SOUTH, 15 - y - EDGE_WOBBLE[x]);
    const edge = Math.min(side, top, bottom, side + top - 2, side + bottom - 3);
    if (edge < 0) return undefined;
    if (edge === 0) return grassy ? 'D' : 'n';
    if (grassy)
      return top === 1 ? 'e' : top === GRASS_DEPTH[x] - 1 ? 'd' : top > 3 || grain(x, y) > 0.85 ? 'G' : 'g';
    if (top < GRASS_DEPTH[x] + 2 || side < 2 || bottom < 3) return 'B';
    return SOIL_INKS[SOIL.at(x, y) ?? 'b'];
  });
}

function water(surface: boolean): Picture {
  return new Picture(16, 16).paint((x, y) => {
    const depth = surface ? y - 5 - Math.round(Math.sin((x / 16) * 2 * Math.PI)) : 20;
    if (depth < 0) return undefined;
    if (depth < 2) return depth === 0 ? 'w' : 'l';
    return (y === 11 && x > 2 && x < 7) || (y === 3 && x > 9 && x < 13) ? '#7cc8f0' : 'L';
  });
}

function bricks(mossy: boolean): Picture {
  return new Picture(16, 16).paint((x, y) => {
    const [across, down] = [(x + (y & 8 ? 4 : 0)) % 8, y % 8];
    if (mossy && y < GRASS_DEPTH[x] - 2) return y === 0 ? 'e' : y === GRASS_DEPTH[x] - 3 ? 'd' : 'g';
    if (across === 7 || down === 7) return 'u';
    return across === 0 || down === 0 ? 's' : 'S';
  });
}

const floating = (text: string): Picture => new Picture(16, 16).stamp(Picture.fromText(text), 0, -4);
const hanging = (text: string): Picture =>
  new Picture(16, 16).stamp(Picture.fromText(text), 0, text.trim().split(/\s+/).length - 16);

const EXTRAS: Readonly<Record<string, Picture>> = {
  'water-top': water(true),
  water: water(false),
  'brick-top': bricks(true),
  brick: bricks(false),
  pebbles: floating('..ss..... .sSSu.... .SSuu.... .BBBB.ss. ......Su. ......BB.'),
  boulder: floating('..ssss... .ssSSSSu. sSSSSSSuu SSSSSSuuu BuuuuuuuB .BBBBBBB.'),
  bone: floating('cc......cc .cccccccc. ccaaaaaacc BBBBBBBBBB'),
  shell: floating('..cccc.. .caaaac. caccccac cacaacac cacacaac .cacccc. .BccBBB. ..BB....'),
  gems: floating('...l..... ..ltT.... ..ltT..l. ..ltT.ltT .BBBBBBBB'),
  vine: hanging('..d...d. ..dG..d. .Gd..Gd. .gd...dg ..dG..d. ..dg..G. .Gd..... ..d..... ..dg.... ..G.....'),
  roots: hanging('.nB...n. .nB...B. ..n..B.. ..B..... .B......'),
  reeds: Picture.fromText(
    '..B....... ..B....B.. ..B....B.. ..G....B.. ..G.g..G.. g.G.g..G.. g.GG...G.g .GGG...GG. .GG....GG. ..d....d.. ..d....d.. ..d....d.. ..d....d.. ..d....d.. ..d....d..',
  ),
  'cave-top': new Picture(16, 16).paint((x, y) =>
    y < 3 + EDGE_WOBBLE[x] ? '#4a2d38' : SOIL.at(x, y) === 'b' ? '#64403f' : 'n',
  ),
  cave: new Picture(16, 16).paint((x, y) => (SOIL.at(x, y) === 'b' ? '#64403f' : 'n')),
  lily: new Picture(16, 16).stamp(Picture.fromText('...p.p.... ...ppp.... .ggwywgGG. dGGGGGGGdd'), 0, -10),
  fish: floating('..TTTT..T .TlTTTTTT ..TTTT..T'),
};

/** The terrain is laid out as it joins up: a column and a 3 × 3 block above a lone tile and a row. */
export function tiles(): Artwork {
  const extras = Object.entries(EXTRAS);
  const frames: Record<string, Picture> = {};
  [SOUTH, NORTH | SOUTH, NORTH, 0].forEach((vertical, row) => {
    for (const horizontal of [0, EAST, EAST | WEST, WEST]) {
      frames[`ground-${vertical | horizontal}`] = ground(vertical | horizontal);
    }
    for (const [name, picture] of extras.slice(row * 4, row * 4 + 4)) frames[name] = picture;
  });
  const sprites = Array.from({ length: 16 }, (_, mask) => `ground-${mask}`);
  const { picture, sheet } = sheetOf(8, frames);
  const sized = withPixelSizes(readSheet(JSON.stringify(sheet)), [picture.width, picture.height]);
  const tileset = withTerrainSets(sized, [readTerrain({ kind: 'edge16', sprites }, 'ground')!]);
  return { picture, sheet: JSON.parse(writeSheet(tileset)) as object };
}
