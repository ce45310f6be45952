import { type Artwork, Picture, sheetOf } from './picture';

const FOX_BODY = `
  .....n......n... .....oO....Oo... .....ocoooooo... .....oooooooo... .....oookoooko..
  .....wookoookw.. .....wwpwwwwwwn. ......wwwwwww... .....Ttttttt.... ....TTooowwo....
  ......Ooowwo.... ......OOoooO....`;

const TAILS = {
  up: '.ww............. .wwo............ .oooo........... ..OooO.......... ...OOO.......... ................ ................',
  level: '..wooo.......... .wwoooO......... ..wOOO.......... ................ ................',
};

const LEGS = {
  stand: '.......O..O..... .......nn.nn....',
  stride: '.....nO....On... ................',
  land: '......O....O.... .....nn....nn...',
  pass: '........OO...... ........nnn.....',
  tuck: '......nO..nO.... ......n...n.....',
};

export function fox(legs: keyof typeof LEGS, tail: keyof typeof TAILS, bob: number): Picture {
  return new Picture(16, 16)
    .stamp(Picture.fromText(LEGS[legs]))
    .stamp(Picture.fromText(TAILS[tail]), 0, bob)
    .stamp(Picture.fromText(FOX_BODY), 0, bob - 2)
    .outline();
}

export function hero(): Artwork {
  return sheetOf(4, {
    'idle-0': fox('stand', 'up', 0),
    'idle-1': fox('stand', 'up', 1),
    jump: fox('tuck', 'level', -1),
    fall: fox('land', 'up', -1),
    'run-0': fox('stride', 'level', -1),
    'run-1': fox('land', 'level', 0),
    'run-2': fox('pass', 'level', 1),
    'run-3': fox('tuck', 'level', 0),
  });
}

export function slime(): Artwork {
  return sheetOf(2, {
    'hop-0': Picture.fromText(
      '...vvvv... ..vwwvvv.. .vwvvvvvv. .vvvkvvkv. vvvvkvvkvv vvvpvvvvpv VvvvvvvvvV .VVVVVVVV.',
    ).outline(),
    'hop-1': Picture.fromText(
      '...vvvvvv... .vvwwvvvvvv. vvwvvkvvkvvv vvvvpkvvkpvv VvvvvvvvvvvV .VVVVVVVVVV.',
    ).outline(),
  });
}

function coinFace(halfWidth: number): Picture {
  return new Picture(16, 16)
    .paint((x, y) => {
      const [dx, dy] = [(x - 7.5) / halfWidth, (y - 7.5) / 5.2];
      const reach = Math.hypot(dx, dy);
      if (reach > 1) return undefined;
      if (reach > 0.72) return dx + dy < -0.7 ? 'w' : dx + dy > 0.2 ? 'Y' : 'y';
      return halfWidth > 3 && x === 8 && Math.abs(dy) < 0.5
        ? 'Y'
        : halfWidth > 3 && x === 7 && Math.abs(dy) < 0.5
          ? 'c'
          : 'y';
    })
    .outline('B');
}

const star = (reach: number): Picture =>
  new Picture(16, 16)
    .fill(8 - reach, 8, reach * 2 + 1, 1, 'c')
    .fill(8, 8 - reach, 1, reach * 2 + 1, 'c')
    .ball(8.5, 8.5, reach / 2, ['w']);

export function coin(): Artwork {
  return sheetOf(4, {
    'spin-0': coinFace(5.2),
    'spin-1': coinFace(3.6),
    'spin-2': coinFace(1.6),
    'spin-3': coinFace(3.4),
    'sparkle-0': star(2),
    'sparkle-1': star(3),
    'sparkle-2': star(1),
    'sparkle-3': new Picture(16, 16),
  });
}
