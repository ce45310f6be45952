<script setup lang="ts">
// One tooltip for every element with `data-tooltip` (and `data-shortcut`), so long lists pay nothing per row.
import { nextTick, onMounted, onUnmounted, shallowRef, useTemplateRef } from 'vue';
import { formatShortcut } from './shortcuts';

const DELAY_MS = 450;
const GAP = 6;

const bubble = useTemplateRef('bubble');
const shown = shallowRef<{ text: string; shortcut?: string }>();
const position = shallowRef({ left: '0', top: '0' });
const listening = new AbortController();
let anchor: HTMLElement | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

async function show(element: HTMLElement): Promise<void> {
  if (!element.isConnected || !element.dataset.tooltip) return;
  shown.value = { text: element.dataset.tooltip, shortcut: element.dataset.shortcut };
  await nextTick();
  if (!bubble.value) return;
  const target = element.getBoundingClientRect();
  const { width, height } = bubble.value.getBoundingClientRect();
  const left = Math.max(GAP, Math.min(target.left + (target.width - width) / 2, innerWidth - width - GAP));
  const fitsBelow = target.bottom + height + 2 * GAP < innerHeight;
  const top = fitsBelow ? target.bottom + GAP : target.top - height - GAP;
  position.value = { left: `${Math.round(left)}px`, top: `${Math.round(top)}px` };
}

function hide(): void {
  clearTimeout(timer);
  shown.value = undefined;
}

function follow({ target, type }: Event): void {
  if (!(target instanceof Element) || (type === 'focusin' && !target.matches('button:focus-visible'))) return;
  const element = target.closest<HTMLElement>('[data-tooltip]');
  if (element === anchor) return;
  const delay = shown.value ? 0 : DELAY_MS;
  anchor = element;
  hide();
  if (element) timer = setTimeout(() => void show(element), delay);
}

onMounted(() => {
  const options = { capture: true, passive: true, signal: listening.signal };
  for (const type of ['pointerover', 'focusin']) addEventListener(type, follow, options);
  for (const type of ['pointerdown', 'keydown', 'wheel', 'blur']) addEventListener(type, hide, options);
  document.documentElement.addEventListener('pointerleave', hide, { signal: listening.signal });
});
onUnmounted(() => listening.abort());
</script>

<template>
  <div v-if="shown" ref="bubble" class="ui-floating tooltip" role="tooltip" :style="position">
    <span>{{ shown.text }}</span>
    <span v-if="shown.shortcut" class="ui-muted shortcut">{{ formatShortcut(shown.shortcut) }}</span>
  </div>
</template>

<style scoped>
.tooltip {
  position: fixed;
  z-index: var(--layer-tooltip);
  display: flex;
  gap: var(--space-2);
  width: max-content;
  max-width: 340px;
  padding: var(--space-1) var(--space-2);
  border-radius: var(--radius);
  overflow-wrap: anywhere;
  white-space: pre-line;
  pointer-events: none;
}
.shortcut {
  flex: none;
}
</style>
