import { ImageSource, type TextureSource } from 'pixi.js';

export type Pixels = ImageBitmap | OffscreenCanvas;

/** An image that can be drawn. Its pixels are made, and sent to the GPU, when first needed. */
export class Picture {
  private made?: Pixels;
  private uploaded?: TextureSource;

  constructor(
    readonly width: number,
    readonly height: number,
    private readonly make: () => Pixels,
    /** Blends pixels when enlarged, where pixel art keeps them square. */
    readonly smooth = false,
  ) {}

  static paint(
    width: number,
    height: number,
    paint: (context: OffscreenCanvasRenderingContext2D) => void,
    smooth = false,
  ): Picture {
    const make = (): Pixels => {
      const canvas = new OffscreenCanvas(width, height);
      paint(context2d(canvas));
      return canvas;
    };
    return new Picture(width, height, make, smooth);
  }

  get pixels(): Pixels {
    return (this.made ??= this.make());
  }

  get texture(): TextureSource {
    return (this.uploaded ??= new ImageSource({
      resource: this.pixels,
      magFilter: this.smooth ? 'linear' : 'nearest',
      minFilter: 'linear',
      mipmapFilter: 'linear',
      autoGenerateMipmaps: this.smooth,
    }));
  }

  /** Frees the GPU's copy. Drawing the picture again is safe. */
  dispose(): void {
    this.uploaded?.unload();
  }
}

export function context2d(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  // Small pictures are quicker to paint without a round trip through the GPU.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('No 2D canvas is available.');
  return context;
}
