import { type Artwork, grain, Picture, sheetOf } from './picture';

const WIDTH = 640;

export function sky(): Artwork {
  const bands = ['#6cb8f0', '#7bc3f3', '#8ccef5', '#a0d9f6', '#b6e3f5', '#cdecf2', '#e3f2ea', '#f6f3de'];
  const picture = new Picture(WIDTH, 288).paint((x, y) => {
    const dither = (x + y) % 2 === 0 ? 2 : 0;
    return bands[Math.min(bands.length - 1, Math.floor((y + dither) / 26))];
  });
  return { picture };
}

export function clouds(): Artwork {
  const cloud = (puffs: readonly (readonly number[])[]): Picture => {
    const whole = new Picture(64, 32);
    for (const [x, y, radius] of puffs)
      whole.ball(x, y, radius, ['#ffffff', '#ffffff', '#ffffff', '#e6f1fb']);
    return new Picture(64, 32).paint((x, y) =>
      y > 25 || !whole.at(x, y) ? undefined : y > 23 ? '#d6e7f8' : whole.at(x, y),
    );
  };
  return sheetOf(2, {
    large: cloud([
      [54, 24, 7],
      [42, 19, 10],
      [27, 16, 12],
      [13, 22, 8],
      [5, 25, 4],
    ]),
    small: cloud([
      [42, 24, 6],
      [31, 20, 8],
      [21, 24, 6],
    ]),
  });
}

export function mountains(): Artwork {
  const picture = new Picture(WIDTH, 208);
  const peaks = [
    [130, 38],
    [330, 30],
    [520, 42],
    [40, 16],
    [235, 6],
    [430, 20],
    [610, 10],
  ];
  peaks.forEach(([peakX, peakY], index) => {
    const [lit, shaded] = index < 3 ? ['#bcd0ee', '#aec3e8'] : ['#a9bde8', '#93a8dc'];
    picture.paint((x, y) => {
      const down = y - peakY;
      const ridge = Math.abs(x - peakX) * 0.9 + Math.sin(x / 5 + index) * 1.4 + Math.sin(x / 13) * 2;
      if (down < ridge) return undefined;
      const inLight = x < peakX + Math.sin(y / 6 + index) * 3 + down * 0.15;
      const snowy = down < 18 + Math.abs(((x + index * 3) % 12) - 6) * 1.3;
      return snowy ? (inLight ? '#fbfbff' : '#d9e2f7') : inLight ? lit : shaded;
    });
  });
  return { picture };
}

export function forest(): Artwork {
  const picture = new Picture(WIDTH, 160);
  const rows = [
    { top: 34, phase: 0, lit: '#94cdc4', shaded: '#86c1bd' },
    { top: 62, phase: 2.4, lit: '#72b9a3', shaded: '#62aa9a' },
  ];
  for (const { top, phase, lit, shaded } of rows) {
    const crest = (x: number): number =>
      Math.round(top + Math.sin(x / 47 + phase) * 9 + Math.sin(x / 19 + phase) * 2);
    for (let x = 3; x < WIDTH; x += 5 + Math.floor(grain(x, top) * 12)) {
      const height = 12 + Math.floor(grain(x, top, 1) * 11);
      for (let down = 0; down < height + 4; down++) {
        const reach = Math.floor(down * 0.26 + (down % 4) * 0.4);
        const y = crest(x) - height + down;
        picture.fill(x - reach, y, reach + 1, 1, lit).fill(x + 1, y, reach, 1, shaded);
      }
    }
    picture.paint((x, y) =>
      y >= crest(x) ? (y > crest(x) + 12 + ((x + y) % 2) * 3 ? shaded : lit) : undefined,
    );
  }
  return { picture };
}
