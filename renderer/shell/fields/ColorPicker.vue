<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { fromHsv, roundChannel, toHex, toHsv, type Hsv } from './color';
import type { FieldEdit } from './field-edit';
import NumberBox from './NumberBox.vue';
import { followPointer } from './pointer-drag';
import SliderInput from './SliderInput.vue';
import { childValues, type Values } from './values';

const { color, edit } = defineProps<{
  name: string;
  color: readonly number[];
  values: Values;
  edit: FieldEdit;
}>();
const CHANNELS = ['Red', 'Green', 'Blue', 'Alpha'];
const ARROWS: Readonly<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

// Kept apart from the colour, since black and grey have no hue to read back.
const hsv = ref(toHsv(color));
const sent = new Set<string>();
const rgb = computed(() => color.slice(0, 3).join());
watch(rgb, (now) => {
  if (now === fromHsv(hsv.value).join()) sent.clear();
  else if (!sent.has(now)) hsv.value = toHsv(color);
});

function pick(change: Partial<Hsv>): void {
  hsv.value = { ...hsv.value, ...change };
  const picked = fromHsv(hsv.value);
  sent.add(picked.join());
  // Choosing a colour for something clear would otherwise show nothing.
  edit.drag(color.length === 4 ? [...picked, color[3] || 1] : picked);
}

function shade(saturation: number, value: number): void {
  const clamp = (n: number): number => Math.min(1, Math.max(0, n));
  pick({ saturation: clamp(saturation), value: clamp(value) });
}

function press(start: PointerEvent): void {
  const box = (start.currentTarget as HTMLElement).getBoundingClientRect();
  const move = (event: PointerEvent): void =>
    shade((event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height);
  move(start);
  followPointer(start, { move, end: edit.endDrag });
}

function arrow(event: KeyboardEvent): void {
  const direction = ARROWS[event.key];
  if (!direction) return;
  event.preventDefault();
  shade(hsv.value.saturation + direction[0] * 0.02, hsv.value.value + direction[1] * 0.02);
}
</script>

<template>
  <div class="picker">
    <div
      class="square"
      role="slider"
      tabindex="0"
      :aria-label="`${name} saturation and brightness`"
      :aria-valuenow="Math.round(hsv.saturation * 100)"
      :aria-valuetext="toHex(color)"
      :style="{ '--hue': hsv.hue }"
      @pointerdown="press"
      @keydown="arrow"
      @keyup="edit.endDrag()"
    >
      <span class="dot" :style="{ left: `${hsv.saturation * 100}%`, bottom: `${hsv.value * 100}%` }" />
    </div>
    <SliderInput
      class="hue"
      :label="`${name} hue`"
      :value="hsv.hue"
      :min="0"
      :max="360"
      :step="1"
      :edit
      @slide="pick({ hue: $event })"
    />
    <SliderInput
      v-if="color.length === 4"
      class="alpha ui-checker"
      :style="{ '--track': `linear-gradient(to right, transparent, ${toHex(color.slice(0, 3))})` }"
      :label="`${name} opacity`"
      :value="color[3]"
      :min="0"
      :max="1"
      :step="0.01"
      :edit
      @slide="edit.drag(roundChannel($event), [3])"
    />
    <div class="channels">
      <NumberBox
        v-for="(_, index) in color"
        :key="index"
        :name="`${name} ${CHANNELS[index].toLowerCase()}`"
        :prefix="CHANNELS[index][0]"
        :values="childValues(values, index)"
        :range="{ min: 0, max: 1, step: 0.01 }"
        :inside="[index]"
        :edit
      />
    </div>
  </div>
</template>

<style scoped>
.picker {
  --track-height: 12px;
  display: grid;
  gap: var(--space-2);
  width: 240px;
}
.square {
  position: relative;
  height: 140px;
  border-radius: var(--radius);
  background: linear-gradient(transparent, black), linear-gradient(to right, white, hsl(var(--hue) 100% 50%));
  cursor: crosshair;
}
.dot {
  position: absolute;
  width: 12px;
  height: 12px;
  border: 2px solid white;
  border-radius: 50%;
  box-shadow: 0 0 0 1px black;
  translate: -50% 50%;
}
.hue {
  --track: linear-gradient(to right in hsl longer hue, red, red);
}
.channels {
  display: flex;
  gap: 2px;
}
</style>
