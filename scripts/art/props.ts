import { type Artwork, grain, type Ink, Picture, sheetOf } from './picture';

const LEAVES = ['e', 'g', 'g', 'G', 'G', 'd'];
const SHADED_LEAVES = ['G', 'G', 'd', 'd'];
const text = Picture.fromText;

const flower = (petal: Ink): Picture =>
  text('..X.. .XyX. ..X.. ..G.. g.G.. .GG.g ..GG. ..d..'.replaceAll('X', petal));

function crate(): Picture {
  return new Picture(16, 16).paint((x, y) => {
    const edge = Math.min(x, y, 15 - x, 15 - y);
    if (edge === 0 || edge === 3) return 'n';
    if (edge < 3) return x === 1 || y === 1 ? 'c' : 'a';
    return Math.abs(x + y - 15) < 2 ? 'a' : x % 3 === 0 ? 'B' : 'b';
  });
}

/** Small things that stand on the ground. */
export function props(): Artwork {
  return sheetOf(
    8,
    {
      grass: text('...g.... g..g..e. .g.G.g.. .G.G.G.g ..GdGd.G'),
      'tall-grass': text('....e.... .e..g.... .g..g..e. ..g.G..g. g.G.G.g.. .gG.GG..g .GGGdG.G. ..ddddGd.'),
      daisy: flower('w'),
      poppy: flower('r'),
      bluebell: text('.vv... vVvG.. .v..G. ..vvG. .vVvG. ..v.G. .g.GG. ..Gd..'),
      mushroom: text('..rrr.. .rwrrr. rrrrwrr RRRRRRR ..cwc.. ..cwc..').outline('n'),
      rock: text('..sss... .ssSSS.. sSSSSSuu SSSSuuuu').outline('k'),
      bush: new Picture(16, 16)
        .ball(11, 13, 4, SHADED_LEAVES)
        .ball(7, 11, 5, LEAVES, 1)
        .ball(4, 14, 3, LEAVES)
        .outline('D')
        .set(6, 10, 'r')
        .set(9, 13, 'r')
        .set(12, 12, 'r'),
      sign: text(
        'aaaaaaaaaaa. aaaaaanaaaaa aannnnnnaaaa aaaaaanaaaaa bbbbbbbbbbb. .....BB..... .....bB..... .....bB..... .....bB.....',
      ).outline('n'),
      post: text('ca ab ab cc ab ab ab ab ab ab bB bB').outline('n'),
      picket: text('.w. wwc wwc wwc wwc wwc wwc wca cca').outline('B'),
      plank: text('.nnnnnn. ncccccan naaaaabn nbbbbBBn .nnnnnn.'),
      rope: text('cacacaca BBBBBBBB'),
      crate: crate(),
      lantern: text(
        '..nn.. .nnnn. .nyyn. .nwyn. .nyYn. .nnnn. ..Bn.. ..Bn.. ..Bn.. ..Bn.. ..Bn.. ..Bn.. ..Bn.. ..Bn.. .BBnn.',
      ),
      sunflower: text(
        '..yyy.. .yYBYy. .yBnBy. .yYBYy. ..yyy.. ...G... gg.G... .gGG.gg ...GGg. ...G... ...d...',
      ),
    },
    { anchor: 'bottom' },
  );
}

function tree(light: readonly Ink[], shaded: readonly Ink[], outline: Ink): Picture {
  const trunk = new Picture(48, 64)
    .paint((x, y) => {
      const across = x - 23.5 - Math.sin(y / 7);
      const halfWidth = 2.6 + Math.max(0, y - 58) * 0.6;
      if (y < 30 || Math.abs(across) > halfWidth) return undefined;
      return y < 45 || across > 1 || grain(x, y >> 2) > 0.85 ? 'B' : 'b';
    })
    .outline('n');
  const crown = new Picture(48, 64);
  for (const [x, y, radius] of [
    [13, 33, 9],
    [35, 33, 9],
    [24, 34, 9],
  ])
    crown.ball(x, y, radius, shaded, 2);
  for (const [x, y, radius] of [
    [36, 23, 9],
    [29, 13, 9],
    [11, 24, 9],
    [18, 14, 9],
    [24, 24, 10],
  ])
    crown.ball(x, y, radius, light, 2);
  return trunk.stamp(crown.outline(outline));
}

export function trees(): Artwork {
  const frames = {
    oak: tree(LEAVES, SHADED_LEAVES, 'D'),
    cherry: tree(['w', '#ffc9db', '#ffc9db', 'p', 'p', '#e87fa8'], ['p', '#e87fa8', '#c9608f'], '#8a3f6b'),
  };
  return sheetOf(2, frames, { anchor: 'bottom' });
}

/** The potter's cottage at the end of the level. */
export function cottage(): Artwork {
  const house = new Picture(64, 64).fill(10, 36, 44, 28, 'c').fill(10, 36, 44, 4, 'a');
  house.paint((x, y) =>
    y > 58 && house.at(x, y) ? ((x + (y > 61 ? 3 : 0)) % 6 === 0 || y === 61 ? 'u' : 'S') : undefined,
  );
  for (const x of [10, 32, 52]) house.fill(x, 36, 2, 23, 'B');
  house.fill(42, 9, 7, 14, 'S').fill(47, 9, 2, 14, 'u').fill(41, 7, 9, 3, 's');
  house.paint((x, y) => {
    if (y < 16 || y > 36 || Math.abs(x - 31.5) > 16 + (y - 16) * 0.6) return undefined;
    const [course, down] = [Math.floor((y - 17) / 4), (y - 17) % 4];
    if (y === 16) return 'o';
    return down === 3 || (down > 0 && (x + course * 3) % 6 === 0)
      ? 'R'
      : down === 0 && grain(x >> 1, y) > 0.6
        ? 'o'
        : 'r';
  });
  house.ball(22, 49, 6, ['n']).fill(16, 49, 12, 15, 'n').ball(22, 49, 5, ['t']).fill(17, 49, 10, 15, 't');
  house.fill(20, 45, 1, 19, 'T').fill(23, 45, 1, 19, 'T').fill(25, 54, 1, 2, 'y');
  house
    .fill(38, 43, 11, 10, 'n')
    .fill(39, 44, 9, 8, 'y')
    .fill(39, 44, 3, 2, 'w')
    .fill(43, 44, 1, 8, 'n')
    .fill(39, 48, 9, 1, 'n');
  house
    .fill(37, 53, 13, 3, 'b')
    .paint((x, y) => (y === 52 && x > 36 && x < 50 ? ['G', 'p', 'g', 'w'][x % 4] : undefined));
  house.outline().ball(47, 3.5, 2.2, ['#ffffffcc']).ball(51.5, 1.5, 1.5, ['#ffffff99']);
  return {
    picture: house,
    sheet: { format_version: 1, anchor: 'bottom', grid: { columns: 1, rows: 1, names: ['cottage'] } },
  };
}
