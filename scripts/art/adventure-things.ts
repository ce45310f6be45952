// What walks and stands in the adventure example.
import { fox } from './actors';
import { type Artwork, grain, Picture, sheetOf } from './picture';

const text = Picture.fromText;

const FRONT = `
  .n......n. .oO....Oo. .ocooooco. .oooooooo. .okooooko. wokooookow .wpwnnwpw. ..wwwwww..
  ..tttttT.. .OoowwoTO. ..oowwoo..`;
const BACK = `
  .n......n. .oO....Oo. .oOooooOo. .oooooooo. .oooooooo. woooooooow .OooooooO. ..OOOOOO..
  ..tttttt.. .OooOOooO. ..oOooOo.. ...OwwO...`;

/** `step` lifts the left foot at -1, and the right at 1. */
function upright(body: string, step: number, bob = 0): Picture {
  const legs = new Picture(16, 16)
    .fill(5, 12, 2, step < 0 ? 2 : 3, 'n')
    .fill(9, 12, 2, step > 0 ? 2 : 3, 'n');
  return legs.stamp(text(body), 0, bob - (body === BACK ? 2 : 3)).outline();
}

export function walker(): Artwork {
  return sheetOf(4, {
    'idle-0': upright(FRONT, 0),
    'idle-1': upright(FRONT, 0, 1),
    'walk_down-0': upright(FRONT, -1),
    'walk_down-1': upright(FRONT, 1),
    'walk_up-0': upright(BACK, -1),
    'walk_up-1': upright(BACK, 1),
    'walk_side-0': fox('land', 'level', -1),
    'walk_side-1': fox('pass', 'level', 0),
  });
}

function lever(on: boolean): Picture {
  const lean = on ? 1 : -1;
  const picture = new Picture(16, 16);
  for (let up = 0; up < 6; up++) picture.fill(7 + lean * (up >> 1), 10 - up, 2, 1, 'a');
  return picture
    .ball(8 + lean * 3, 4, 2.4, on ? ['e', 'g', 'G'] : ['p', 'r', 'R'])
    .fill(3, 11, 10, 4, 'S')
    .fill(3, 11, 10, 1, 's')
    .fill(5, 12, 6, 1, 'u')
    .outline();
}

function flame(sway: number): Picture {
  return new Picture(16, 16)
    .paint((x, y) => {
      const width = y < 10 ? (y - 1) * 0.5 : Math.sqrt(Math.max(0, 20 - (y - 10) ** 2));
      const reach = Math.abs(x - 7.5 - (sway * Math.max(0, 9 - y)) / 4);
      if (reach > width) return undefined;
      const heat = Math.hypot(x - 7.5, (y - 11) * 0.7);
      return heat < 1.6 ? 'w' : heat < 3 ? 'y' : heat < 4.6 ? 'o' : 'r';
    })
    .outline('R');
}

function stairs(): Picture {
  const picture = new Picture(16, 16).fill(0, 0, 16, 16, 'k');
  ['w', 'c', 's', 'S'].forEach((ink, step) =>
    picture.fill(1, step * 4, 14, 3, ink).fill(1, step * 4 + 3, 14, 1, 'u'),
  );
  return picture;
}

export function things(): Artwork {
  return sheetOf(4, {
    off: lever(false),
    on: lever(true),
    stairs: stairs(),
    crystal: text(
      '....l..... ...wlt.... ...wlt..l. .l.wlt.wt. wltwltwlT. .ltlltlT.. .TtlttT... ..TTTTT... ..........',
    ).outline(),
    'burn-0': flame(-1),
    'burn-1': flame(0),
    'burn-2': flame(1),
    brazier: text('ssssssssss SuuuuuuuuS .SSSSSSSu. ...SSSu... ...SSSu... ..sSSSSu.. ..........').outline(),
  });
}

function archway(closed: boolean): Picture {
  const arch = new Picture(48, 32);
  if (closed) {
    for (const y of [15, 25]) arch.fill(8, y, 32, 2, 'B');
    for (let x = 10; x < 40; x += 5) arch.fill(x, 7, 3, 24, 'b').fill(x, 7, 1, 24, 'a');
  }
  for (const x of [1, 39]) {
    arch.fill(x, 6, 8, 25, 'S').fill(x, 6, 2, 25, 's');
    for (const y of [14, 22, 30]) arch.fill(x, y, 8, 1, 'u');
  }
  arch.fill(1, 2, 46, 6, 'S').fill(1, 2, 46, 2, 's').fill(1, 7, 46, 1, 'u');
  return arch.ball(24, 5, 3.4, closed ? ['p', 'r', 'R'] : ['e', 'g', 'G']).outline();
}

export function gate(): Artwork {
  return sheetOf(2, { closed: archway(true), open: archway(false) }, { anchor: 'bottom' });
}

export function crag(): Artwork {
  const rock = new Picture(64, 48);
  const inks = ['s', 'S', 'S', 'u'];
  rock
    .ball(40, 22, 16, inks, 2)
    .ball(24, 23, 17, inks, 2)
    .ball(52, 39, 10, inks, 2)
    .ball(12, 39, 10, inks, 2);
  rock.ball(32, 37, 17, inks, 2);
  rock.paint((x, y) =>
    rock.at(x, y) && !rock.at(x, y - 3 - Math.floor(grain(x >> 1, 0) * 3)) ? 'G' : undefined,
  );
  rock.ball(32, 37, 9, ['u']).ball(32, 38, 8, ['#241a33']).fill(24, 38, 16, 10, '#241a33');
  return sheetOf(1, { crag: rock.outline() }, { anchor: 'bottom' });
}
