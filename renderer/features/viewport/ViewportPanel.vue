<script setup lang="ts">
import { computed, onBeforeUnmount, onMounted, ref, useTemplateRef } from 'vue';
import { toProblem } from '../../../core/base/problem';
import { camera } from '../../../core/components';
import {
  contributions,
  documentViewOf,
  draggedAsset,
  showError,
  useGivenDocument,
  useViewport,
  type DraggedAsset,
} from '../../shell/app';
import { createRenderer } from '../../drawing';
import { importFiles } from '../../shell/assets/import-files';
import { currentStage } from './current';
import { ViewportInput } from './input';
import { isPlaceable, placeAsset } from '../../shell/assets/place';
import { placeUnder } from '../../shell/tools/snap';
import { Canvases } from './overlay/canvases';
import { followScreen } from './screen-changes';
import { compileLastShaders } from './shader-memory';
import { Stage } from './stage';
import ViewportToolbar from './ViewportToolbar.vue';

const [given, viewport] = [useGivenDocument(), useViewport()];
const [surface, sceneCanvas, overlayCanvas, backdropCanvas] = [
  useTemplateRef('surface'),
  useTemplateRef('sceneCanvas'),
  useTemplateRef('overlayCanvas'),
  useTemplateRef('backdropCanvas'),
];
const rendererName = ref<string>();
const failure = ref<string>();
const dropping = ref(false);
const unmounted = new AbortController();
let input: ViewportInput | undefined;

const view = computed(() => documentViewOf(given.value));
const hint = computed(() => {
  if (failure.value) return failure.value;
  if (view.value) return view.value.hint();
  const world = given.value?.live;
  if (world && world.size <= 1 && world.entities().every(({ components }) => camera.of(components)))
    return 'This scene is empty. Drag an image or a prefab here from Assets, or right-click to add something.';
  return contributions('tools').find(({ id }) => id === viewport.tool)?.hint;
});

onMounted(async () => {
  const renderer = await createRenderer({ canvas: sceneCanvas.value!, backgroundAlpha: 0 }).catch(
    (error: unknown) => {
      failure.value = `The scene cannot be drawn: ${toProblem(error).message}`;
    },
  );
  if (!renderer || unmounted.signal.aborted) return renderer?.destroy();
  compileLastShaders(renderer);
  const stage = (currentStage.value = new Stage(
    () => given.value,
    new Canvases(renderer, overlayCanvas.value!, backdropCanvas.value!),
  ));
  input = new ViewportInput(surface.value!, stage, unmounted.signal);
  followScreen(sceneCanvas.value!, stage, unmounted.signal);
  const observer = new ResizeObserver(([{ contentRect }]) =>
    stage.resize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) }),
  );
  observer.observe(surface.value!);
  rendererName.value = renderer.name;
  unmounted.signal.addEventListener('abort', () => {
    observer.disconnect();
    if (currentStage.value === stage) currentStage.value = undefined;
    stage.dispose();
  });
});

onBeforeUnmount(() => unmounted.abort());

function dragOver(event: DragEvent): void {
  const asset = draggedAsset(event);
  dropping.value = asset
    ? (view.value?.accepts ?? isPlaceable)(asset.path)
    : !view.value && !!event.dataTransfer?.types.includes('Files');
  if (dropping.value) event.preventDefault();
}

async function drop(event: DragEvent): Promise<void> {
  dropping.value = false;
  const shown = currentStage.value?.shown;
  const position = shown && input && placeUnder(shown, input.pointerOf(event));
  if (!position) return;
  const dragged = draggedAsset(event);
  if (view.value)
    return void (dragged && (await view.value.drop(shown, input!.pointerOf(event), dragged.path)));
  const files = [...(event.dataTransfer?.files ?? [])];
  const assets: DraggedAsset[] = dragged
    ? [dragged]
    : (await importFiles(files, '')).map((path) => ({ path }));
  const placed = assets.filter(({ path }) => isPlaceable(path));
  shown.selection.select(
    await Promise.all(
      placed.map((asset, index) =>
        placeAsset(shown.document, asset, [position[0] + index, position[1], position[2]]),
      ),
    ),
  );
  surface.value?.focus();
}
</script>

<template>
  <div class="viewport">
    <component :is="view?.toolbar ?? ViewportToolbar" />
    <div
      ref="surface"
      class="surface"
      :class="{ dropping }"
      role="application"
      aria-label="Scene"
      tabindex="0"
      :data-renderer="rendererName"
      @dragover="dragOver"
      @dragleave="dropping = false"
      @drop.prevent.stop="drop($event).catch(showError)"
    >
      <canvas ref="sceneCanvas" />
      <canvas ref="backdropCanvas" class="backdrop" hidden />
      <canvas ref="overlayCanvas" class="overlay" />
      <p v-if="hint" class="hint">{{ hint }}</p>
    </div>
  </div>
</template>

<style scoped>
.viewport {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.surface {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: hidden;
  background: var(--bg-viewport);
  outline: none;
  isolation: isolate;
  touch-action: none;
}
.dropping::after {
  position: absolute;
  inset: 0;
  border: 2px solid var(--accent);
  content: '';
  pointer-events: none;
}
canvas {
  position: absolute;
  pointer-events: none;
}
.backdrop {
  z-index: -1;
  opacity: 0.35;
}
.backdrop,
.overlay {
  width: round(down, 100%, 1px);
  height: round(down, 100%, 1px);
}
.hint {
  position: absolute;
  bottom: var(--space-2);
  left: var(--space-2);
  max-width: calc(100% - 2 * var(--space-2));
  padding: 2px var(--space-2);
  border-radius: var(--radius);
  background: color-mix(in srgb, var(--bg-panel) 85%, transparent);
  color: var(--text-muted);
  font-size: var(--font-size-small);
  pointer-events: none;
}
</style>
