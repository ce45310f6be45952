/** Icons as a canvas can draw them. They load in the background, and `iconsLoaded` counts them in. */
import { h, ref, render, type Component } from 'vue';
import { useProject } from '../../shell/app';
import { loadImage } from '../../shell/assets/previews';
import { loadFrames } from '../../shell/assets/side-files';
import { iconNamed } from '../../shell/fields';

export const iconsLoaded = ref(0);
const pictures = new Map<string, CanvasImageSource | undefined>();

async function drawnIcon(icon: Component): Promise<CanvasImageSource> {
  const holder = document.createElement('div');
  render(h(icon, { color: '#fff', size: 32, strokeWidth: 2.25 }), holder);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(holder.firstElementChild!))}`;
  render(null, holder);
  await image.decode();
  return image;
}

async function frameOf(path: string, frame: string | undefined): Promise<CanvasImageSource> {
  const [image, frames] = await Promise.all([loadImage(path), loadFrames(path)]);
  const [x, y, width, height] = (frames?.get(frame ?? '') ?? [0, 0, 1, 1]).map((share, index) =>
    Math.round(share * (index % 2 ? image.height : image.width)),
  );
  // From a square round the frame, so that it keeps its shape.
  const side = Math.max(width, height);
  const frameAlone = await createImageBitmap(image, x, y, width, height);
  return createImageBitmap(frameAlone, (width - side) >> 1, (height - side) >> 1, side, side, {
    resizeWidth: 32,
    resizeHeight: 32,
    resizeQuality: 'pixelated',
  });
}

/** Undefined until it has loaded, and for a name that is neither an icon nor an image. */
export function iconPicture(name: string): CanvasImageSource | undefined {
  const project = useProject();
  const icon = iconNamed(name);
  const file = icon ? undefined : project.index.resolveTexture(name, '');
  const key = file ? `${project.urlOf(file.path)} ${file.frame}` : name;
  if (!pictures.has(key) && (icon ?? file)) {
    pictures.set(key, undefined);
    (icon ? drawnIcon(icon) : frameOf(file!.path, file!.frame)).then(
      (picture) => {
        pictures.set(key, picture);
        iconsLoaded.value++;
      },
      () => undefined,
    );
  }
  return pictures.get(key);
}
