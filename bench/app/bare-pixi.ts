// The page that Kiln's viewport is compared with: one Pixi sprite for each entity, panned as a render group.
import { autoDetectRenderer, Container, Sprite, Texture } from 'pixi.js';

const query = new URLSearchParams(location.search);
const [count, width, height, zoom] = ['count', 'width', 'height', 'zoom'].map((name) =>
  Number(query.get(name)),
);

const renderer = await autoDetectRenderer({ width, height, preference: 'webgl', antialias: false });
document.body.append(renderer.canvas);
const stage = new Container();
const level = stage.addChild(new Container({ isRenderGroup: true, scale: zoom }));
for (let i = 0; i < count; i++) {
  level.addChild(
    new Sprite({ texture: Texture.WHITE, x: i % 100, y: Math.floor(i / 100), width: 1, height: 1 }),
  );
}
renderer.render(stage);
addEventListener('pointermove', ({ clientX }) => {
  level.x = clientX / 100;
  requestAnimationFrame(() => renderer.render(stage));
});
performance.mark('drawn');
