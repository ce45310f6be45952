import { CLEAR, Container, Geometry, State, Texture, type Matrix, type WebGLRenderer } from 'pixi.js';
import { gridSteps } from '../../../../core/grid';
import type { Picture } from '../../assets/picture';
import { emptyBounds, includePlaced, touches } from '../../model/bounds';
import type { DrawList, Item } from '../../model/draw-list';
import { lineHeight } from '../../model/order';
import type { TileLayer } from '../../model/tile-layer';
import { matrixInView, visibleBox } from '../../view/placing';
import type { Pass } from '../pass';
import { Programs, type Program } from './programs';
import { MAX_QUADS, type QuadBatch } from './quad-batch';
import { MAX_PICTURES } from './quad-glsl';
import { Steps } from './steps';
import { DATA_UNIT, PALETTE_UNIT, PartUniforms, ViewUniforms } from './uniforms';

const QUAD_CORNERS = [0, 1, 2, 1, 3, 2];

function stateWith(depthTest: boolean, depthMask: boolean): State {
  return Object.assign(State.for2d(), { depthTest, depthMask });
}

const FLAT = stateWith(false, false);
const DEPTH_TESTED = stateWith(true, false);
const DEPTH_WRITING = stateWith(true, true);

/** Draws passes with WebGL 2, through Pixi's own shaders, buffers and textures. */
export class GlPainter {
  private readonly view = new ViewUniforms();
  private readonly part = new PartUniforms();
  private readonly programs = new Programs({ view: this.view.group, part: this.part.group });
  private readonly steps = new Map<DrawList, Steps>();
  private readonly bare = new Geometry({ attributes: {} });
  private readonly quads = new Geometry({
    attributes: {},
    indexBuffer: Uint16Array.from(
      { length: MAX_QUADS * 6 },
      (_, at) => Math.floor(at / 6) * 4 + QUAD_CORNERS[at % 6],
    ),
  });
  private flatState = FLAT;
  private slots = 0;

  constructor(readonly renderer: WebGLRenderer) {}

  /** `transform` is the container's, within its render group. */
  paint(pass: Pass, transform: Matrix): void {
    const { renderer } = this;
    const { projectionMatrix, worldTransformMatrix, offset } = renderer.globalUniforms.globalUniformData;
    const toTarget = worldTransformMatrix.clone().translate(-offset.x, -offset.y).append(transform);
    this.view.set(pass, toTarget.prepend(projectionMatrix));
    let steps = this.steps.get(pass.list);
    if (!steps) this.steps.set(pass.list, (steps = new Steps()));
    let section = 0;
    for (const step of steps.of(pass.list)) {
      if (step.kind === 'cut') section++;
      else if (section !== (pass.section ?? 0)) continue;
      else if (step.kind === 'quads') this.drawQuads(step, pass);
      else if (step.kind === 'solids') this.drawSolids(step.items, pass);
      else if (step.kind === 'clear depth') this.clearDepth();
      else if (step.item.part.kind === 'tiles') this.drawTiles(step.item, step.item.part.tiles, pass);
    }
    renderer.state.set(FLAT);
  }

  /**
   * Draws a triangle of no size with each flat program. A driver compiles at the first draw, in another process, so
   * this lets it work while the images load.
   */
  rehearse(programs: readonly Program[]): void {
    const { renderer } = this;
    renderer.render(new Container());
    for (const [name, features] of programs) {
      if (name !== 'quads' && name !== 'tiles') continue;
      const shader = this.programs.get(name, features);
      renderer.encoder.draw({ geometry: this.bare, shader, state: FLAT, size: 3 });
    }
    renderer.gl.flush();
  }

  dispose(): void {
    for (const steps of this.steps.values()) steps.dispose();
    this.programs.dispose();
    this.bare.destroy(true);
    this.quads.destroy(true);
  }

  private bindPictures(pictures: readonly (Picture | undefined)[], slots: number): void {
    for (let unit = 0; unit < slots; unit++)
      this.renderer.texture.bindSource(pictures[unit]?.texture ?? Texture.EMPTY.source, unit);
  }

  private clearDepth(): void {
    this.renderer.renderTarget.clear(undefined, CLEAR.DEPTH);
    this.renderer.gl.depthFunc(this.renderer.gl.LESS);
    this.flatState = FLAT;
  }

  private drawQuads(batch: QuadBatch, { lighting }: Pass): void {
    const { length } = batch.pictures;
    // A program with room to spare is cheaper than compiling another.
    this.slots = Math.max(this.slots, length <= 2 ? length : length <= 4 ? 4 : MAX_PICTURES);
    const slots = length === 0 ? 0 : this.slots;
    const shader = this.programs.get('quads', {
      PICTURES: slots,
      SHAPES: batch.hasShapes,
      LIGHTS: lighting !== undefined,
      NORMAL_MAPS: batch.hasNormalMaps,
    });
    // An upload takes over the active texture unit, so it comes before any binding.
    this.renderer.texture.bindSource(batch.data.upload(), DATA_UNIT);
    this.bindPictures(batch.pictures, slots);
    this.renderer.encoder.draw({
      geometry: this.quads,
      shader,
      state: this.flatState,
      size: batch.count * 6,
    });
  }

  private drawTiles({ figure, part, lines }: Item, tiles: TileLayer, { projection, lighting }: Pass): void {
    const { layout, art, palette, tint, picture, normalMap } = tiles.style;
    const matrix = matrixInView(figure, part, projection);
    const [column, row, endColumn, endRow] = tiles.window(visibleBox(matrix, projection) ?? tiles.box, lines);
    if (!picture || !(column < endColumn && row < endRow)) return;

    const { uniforms } = this.part.group;
    const [width, height] = layout.cellSize;
    const steps = gridSteps(layout);
    const stagger = layout.kind === 'staggered' ? layout.stagger : undefined;
    this.part.setModel(matrix, this.view.eye);
    uniforms.uWindow.set([column, row, endColumn - column, endRow - row]);
    uniforms.uMap.set([width, height, layout.columns, palette.length]);
    uniforms.uSteps.set([...steps.column, ...steps.row]);
    uniforms.uOrigin.set([...steps.origin, ...steps.shift]);
    uniforms.uStagger.set(
      [stagger?.axis === 'y', stagger?.axis === 'x', stagger?.index === 'odd'].map(Number),
    );
    uniforms.uArt.set([
      art[0] / width,
      art[3] / height,
      (art[2] - art[0]) / width,
      (art[1] - art[3]) / height,
    ]);
    uniforms.uTint.set(tint);
    uniforms.uBand.set(
      lines && layout.kind !== 'oblique'
        ? [lines[1], lines[0]].map((line) => lineHeight(layout, line - 0.5))
        : [-1e9, 1e9],
    );

    const [cells, paletteData] = [tiles.cells.upload(), tiles.paletteData.upload()];
    this.renderer.texture.bindSource(cells, DATA_UNIT);
    this.renderer.texture.bindSource(paletteData, PALETTE_UNIT);
    this.bindPictures([picture, normalMap], 2);
    const { fillsCells } = tiles;
    const shader = this.programs.get('tiles', {
      FILLS_CELLS: fillsCells,
      LIGHTS: lighting !== undefined,
      NORMAL_MAPS: normalMap !== undefined,
    });
    const quads = fillsCells ? 1 : (endColumn - column) * (endRow - row);
    this.renderer.encoder.draw({ geometry: this.bare, shader, state: this.flatState, size: quads * 6 });
  }

  private drawSolids(items: readonly Item[], { projection, lighting }: Pass): void {
    const { renderer } = this;
    renderer.renderTarget.ensureDepthStencil();
    this.clearDepth();
    // Among things at one depth the later wins, as it does without a depth test.
    renderer.gl.depthFunc(renderer.gl.LEQUAL);
    this.flatState = DEPTH_TESTED;
    const shader = this.programs.get('solids', { LIGHTS: lighting !== undefined });
    const frustum = projection.frustum(projection.screen);
    for (const translucent of [false, true]) {
      for (const { figure, part } of items) {
        const matrix = matrixInView(figure, part, projection);
        for (const solid of part.kind === 'solid' ? part.solids : []) {
          if (solid.translucent !== translucent) continue;
          const bounds = emptyBounds();
          includePlaced(bounds, solid.bounds, matrix);
          if (!touches(frustum, bounds)) continue;
          this.part.setModel(matrix, this.view.eye);
          this.part.group.uniforms.uClosed = Number(solid.closed);
          this.bindPictures([solid.picture], 1);
          renderer.encoder.draw({ geometry: solid.geometry, shader, state: DEPTH_WRITING });
        }
      }
    }
  }
}
