<script setup lang="ts">
// A strip of open files, for documents and for scripts.
import { X } from 'lucide-vue-next';
import { useTemplateRef, watch, type Component } from 'vue';
import { fileNameOf, folderOf } from '../../../core/project';

interface FileTab {
  readonly path: string;
  readonly dirty: boolean;
  readonly icon?: Component;
}

const props = defineProps<{ label: string; tabs: readonly FileTab[]; active?: string }>();
const emit = defineEmits<{
  activate: [path: string];
  close: [path: string];
  menu: [event: MouseEvent, path: string];
}>();
const strip = useTemplateRef('strip');

watch(
  () => props.active,
  () =>
    strip.value
      ?.querySelector('[aria-selected=true]')
      ?.scrollIntoView({ inline: 'nearest', block: 'nearest' }),
  { flush: 'post' },
);

function hasNamesake(path: string): boolean {
  return props.tabs.some((other) => other.path !== path && fileNameOf(other.path) === fileNameOf(path));
}

function step(from: number, by: number): void {
  const to = (from + by + props.tabs.length) % props.tabs.length;
  emit('activate', props.tabs[to].path);
  strip.value?.querySelectorAll<HTMLElement>('[role=tab]')[to].focus();
}

function scrollSideways(event: WheelEvent): void {
  strip.value!.scrollLeft += event.deltaY;
}
</script>

<template>
  <div ref="strip" class="tabs" role="tablist" :aria-label="label" @wheel.passive="scrollSideways">
    <div
      v-for="({ path, dirty, icon }, index) in tabs"
      :key="path"
      class="tab"
      :class="{ dirty }"
      role="tab"
      :aria-label="fileNameOf(path)"
      :aria-description="dirty ? 'Unsaved' : undefined"
      :aria-selected="path === active"
      :tabindex="path === active ? 0 : -1"
      :data-tooltip="path"
      @mousedown.prevent
      @click="emit('activate', path)"
      @auxclick.middle="emit('close', path)"
      @contextmenu="emit('menu', $event, path)"
      @keydown.left.prevent="step(index, -1)"
      @keydown.right.prevent="step(index, 1)"
      @keydown.delete.prevent="emit('close', path)"
    >
      <component :is="icon" v-if="icon" :size="13" class="kind" aria-hidden="true" />
      <span class="ui-truncate">{{ fileNameOf(path) }}</span>
      <span v-if="hasNamesake(path)" class="ui-truncate folder">{{ folderOf(path) }}</span>
      <button
        type="button"
        class="close"
        tabindex="-1"
        :aria-label="`Close ${fileNameOf(path)}`"
        @click.stop="emit('close', path)"
      >
        <X :size="12" aria-hidden="true" />
      </button>
    </div>
  </div>
</template>

<style scoped>
.tabs {
  display: flex;
  gap: 2px;
  min-width: 0;
  overflow-x: auto;
  scrollbar-width: none;
}
.tab {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  max-width: 240px;
  height: var(--control-height);
  padding: 0 var(--space-1) 0 10px;
  border-radius: var(--radius);
  color: var(--text-muted);
}
.tab:hover {
  background: var(--bg-hover);
}
.tab[aria-selected='true'] {
  background: var(--bg-active);
  color: var(--text);
}
.tab[aria-selected='true'] .kind {
  color: var(--accent);
}
.folder {
  color: var(--text-faint);
}
.close {
  display: grid;
  flex: none;
  place-items: center;
  width: 18px;
  height: 18px;
  border-radius: 4px;
  color: var(--text-muted);
}
.close:hover {
  background: var(--bg-active);
}
.tab:not(:hover, [aria-selected='true']) .close svg,
.dirty .close:not(:hover) svg {
  opacity: 0;
}
.dirty .close:not(:hover) {
  background: radial-gradient(circle, var(--accent) 3.5px, transparent 4.5px);
}
</style>
