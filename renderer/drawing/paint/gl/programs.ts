import { GlProgram, Shader, type UniformGroup } from 'pixi.js';
import { QUAD_FRAGMENT, QUAD_VERTEX } from './quad-glsl';
import { SOLID_FRAGMENT, SOLID_VERTEX } from './solid-glsl';
import { TILE_FRAGMENT, TILE_VERTEX } from './tile-glsl';

const SOURCES = {
  quads: [QUAD_VERTEX, QUAD_FRAGMENT],
  tiles: [TILE_VERTEX, TILE_FRAGMENT],
  solids: [SOLID_VERTEX, SOLID_FRAGMENT],
};

/** Each draw gets a program with only the features it uses, which matters most without a GPU. */
export interface Features {
  readonly LIGHTS?: boolean;
  readonly NORMAL_MAPS?: boolean;
  readonly SHAPES?: boolean;
  readonly FILLS_CELLS?: boolean;
  readonly PICTURES?: number;
}

export type Program = readonly [name: keyof typeof SOURCES, features: Features];

/** Those that painters of this page have asked for, in order. */
export const programsAsked = new Map<string, Program>();

export class Programs {
  private readonly shaders = new Map<string, Shader>();

  constructor(private readonly resources: Record<string, UniformGroup>) {}

  get(...[name, features]: Program): Shader {
    let defines = '';
    for (const [feature, value] of Object.entries(features)) {
      if (value !== false) defines += `#define ${feature} ${Number(value)}\n`;
    }
    let shader = this.shaders.get(name + defines);
    if (!shader) {
      programsAsked.set(name + defines, [name, features]);
      const head = `#version 300 es\nprecision highp float;\nprecision highp int;\n${defines}`;
      const [vertex, fragment] = SOURCES[name].map((source) => head + source);
      const glProgram = GlProgram.from({
        name: `kiln-${name}`,
        vertex,
        fragment,
        preferredFragmentPrecision: 'highp',
      });
      this.shaders.set(name + defines, (shader = new Shader({ glProgram, resources: this.resources })));
    }
    return shader;
  }

  dispose(): void {
    for (const shader of this.shaders.values()) shader.destroy();
  }
}
