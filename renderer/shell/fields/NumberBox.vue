<script setup lang="ts">
// A number that can be typed as an expression, stepped with the arrow keys or scrubbed by dragging.
import { computed, useTemplateRef } from 'vue';
import type { NumberRange } from '../../../core/components';
import { float } from '../../../core/json/number';
import { ExactNumber, numberOf, type Json, type JsonPath } from '../../../core/json/value';
import { useDraft } from './draft';
import { parseNumberEntry, withoutNoise } from './expression';
import type { FieldEdit } from './field-edit';
import type { Change } from './host';
import { followPointer } from './pointer-drag';
import { isFloat, isMixed, MIXED, type Values } from './values';

const {
  scale = 1,
  inside = [],
  range,
  values,
  edit,
  free,
} = defineProps<{
  name: string;
  values: Values;
  range: NumberRange;
  edit: FieldEdit;
  inside?: JsonPath;
  prefix?: string;
  unit?: string;
  /** Shown units for each stored one. */
  scale?: number;
  /** In free JSON, where a float stays a float. */
  free?: boolean;
}>();

const PIXELS_PER_STEP = 4;
const input = useTemplateRef('input');
const mixed = computed(() => isMixed(values));
const shownOf = (value: Json | undefined): number => (numberOf(value) ?? 0) * scale;

function format(): string {
  const [value] = values;
  if (mixed.value || numberOf(value) === undefined) return '';
  if (value instanceof ExactNumber && (free || !isFloat(value))) return value.text;
  const shown = shownOf(value);
  return String(Number.isInteger(shown) ? shown + 0 : Number(shown.toPrecision(7)));
}

function storing(next: (shown: number) => number, asFloat = false): Change {
  return (current) => {
    const stored = next(shownOf(current)) / scale;
    return free && (asFloat || isFloat(current)) ? float(stored) : stored;
  };
}

function submit(text: string): unknown {
  // JavaScript numbers would round a 64-bit seed.
  const digits = /^\s*(-?[1-9]\d{15,18}|1\d{19})\s*$/.exec(text)?.[1];
  if (digits && (range.int || free) && !Number.isSafeInteger(Number(digits)))
    return edit.set(new ExactNumber(digits), inside);
  const entry = parseNumberEntry(text);
  if (typeof entry === 'function') return edit.set(storing(entry), inside);
  if (entry !== undefined)
    return edit.set(
      storing(() => entry, text.includes('.')),
      inside,
    );
  if (text.trim() !== '' || !mixed.value) edit.refuse('Type a number, or a sum such as 16 * 3 or += 2.');
}

const draft = useDraft(format, submit);

function stepSize(event: KeyboardEvent | PointerEvent): number {
  const step =
    (range.step ?? (range.int || scale !== 1 ? 1 : 0.1)) * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
  return range.int ? Math.max(1, Math.round(step)) : step;
}

/** Stops at the ends of the range instead of being refused there. */
function shifted(by: number, step: number): Change {
  return storing((shown) => {
    const next = Math.min(
      Math.max(
        withoutNoise(Number(shown.toPrecision(range.int ? 16 : 7)) + by),
        (range.min ?? -Infinity) * scale,
      ),
      (range.max ?? Infinity) * scale,
    );
    return range.above !== undefined && next <= range.above ? Math.min(shown, range.above + step) : next;
  });
}

let held = 0;

/** Holding the key down is a drag, so that it does not fill the history. */
function nudge(event: KeyboardEvent, direction: number): void {
  const step = stepSize(event);
  void draft.commit();
  held = event.repeat ? held + direction * step : 0;
  if (event.repeat) edit.drag(shifted(held, step), inside);
  else void edit.set(shifted(direction * step, step), inside);
}

function leave(): void {
  void draft.commit();
  edit.endDrag();
}

function scrub(start: PointerEvent): void {
  if (start.button !== 0 || document.activeElement === input.value) return;
  start.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  let lastX = start.clientX;
  let total: number | undefined;
  followPointer(start, {
    move(event) {
      const steps = Math.trunc((event.clientX - lastX) / PIXELS_PER_STEP);
      if (steps === 0) return;
      lastX += steps * PIXELS_PER_STEP;
      total = withoutNoise((total ?? 0) + steps * stepSize(event));
      edit.drag(shifted(total, stepSize(event)), inside);
    },
    end(cancelled) {
      if (total !== undefined) edit.endDrag(cancelled);
      else if (!cancelled) input.value?.focus();
    },
  });
}

async function enter(): Promise<void> {
  await draft.commit();
  if (document.activeElement === input.value) input.value?.select();
}
</script>

<template>
  <div class="ui-input number" :aria-invalid="edit.error !== undefined" @pointerdown="scrub">
    <span v-if="prefix" class="prefix" :class="`axis-${prefix}`" aria-hidden="true">{{ prefix }}</span>
    <input
      ref="input"
      role="spinbutton"
      inputmode="decimal"
      spellcheck="false"
      :value="draft.text.value"
      :placeholder="mixed ? MIXED : undefined"
      :aria-label="name"
      :aria-valuenow="mixed ? undefined : shownOf(values[0])"
      :aria-invalid="edit.error !== undefined"
      @input="draft.type"
      @focus="input?.select()"
      @blur="leave"
      @keydown.enter.prevent="enter"
      @keydown.esc="draft.cancel"
      @keydown.up.prevent="nudge($event, 1)"
      @keydown.down.prevent="nudge($event, -1)"
      @keyup.up.down="edit.endDrag()"
    />
    <span v-if="unit" class="ui-muted" aria-hidden="true">{{ unit }}</span>
  </div>
</template>

<style scoped>
.number {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 3px;
  padding: 0 3px 0 5px;
  cursor: ew-resize;
}
input {
  flex: 1;
  width: 0;
  height: 100%;
  padding: 0;
  border: 0;
  outline: none;
  background: none;
  cursor: inherit;
}
input:focus {
  cursor: text;
}
.number:has(.prefix) {
  padding: 0 1px 0 3px;
}
.prefix {
  color: var(--text-faint);
  font-size: var(--font-size-small);
}
.axis-X {
  color: var(--axis-x);
}
.axis-Y {
  color: var(--axis-y);
}
.axis-Z {
  color: var(--axis-z);
}
</style>
