import { BufferImageSource, type TextureSource } from 'pixi.js';

/** Texels to a row. Shaders address a data texture by one running index. */
export const DATA_WIDTH = 2048;

/** Floats that a shader reads. Only the range that changed is sent again. */
export class DataTexture {
  readonly floats: Float32Array;
  private readonly width: number;
  private source?: BufferImageSource;
  private changedFrom = Infinity;
  private changedTo = 0;

  constructor(
    texels: number,
    private readonly channels: 1 | 4,
  ) {
    this.width = Math.min(Math.max(texels, 1), DATA_WIDTH);
    this.floats = new Float32Array(this.width * Math.max(1, Math.ceil(texels / this.width)) * channels);
  }

  /** Notes that `count` texels have been written. */
  touch(first: number, count: number): void {
    this.changedFrom = Math.min(this.changedFrom, first);
    this.changedTo = Math.max(this.changedTo, first + count);
  }

  upload(): TextureSource {
    this.source ??= new BufferImageSource({
      resource: this.floats,
      width: this.width,
      height: this.floats.length / this.channels / this.width,
      format: this.channels === 1 ? 'r32float' : 'rgba32float',
      alphaMode: 'no-premultiply-alpha',
      scaleMode: 'nearest',
    });
    if (this.changedFrom < this.changedTo) this.source.update(this.changedFrom, this.changedTo);
    this.changedFrom = Infinity;
    this.changedTo = 0;
    return this.source;
  }

  dispose(): void {
    this.source?.destroy();
    this.source = undefined;
  }
}
