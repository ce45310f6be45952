<script setup lang="ts">
import { Ban, Pin, Undo2, X } from 'lucide-vue-next';
import { onBeforeUnmount, ref, watch } from 'vue';
import { namesCells } from '../../../core/build/fields';
import { describeField, describeValue, type PinRow } from '../../../core/build/notes';
import { attempt, useDocument } from '../../shell/app';
import { UiButton, UiIconButton } from '../../kit';
import { pointedPin } from './edited-cells';
import { reveal, rowId } from './rows';

const {
  target,
  pins,
  suppressed = [],
} = defineProps<{
  target: string;
  pins: readonly PinRow[];
  suppressed?: readonly string[];
  named?: boolean;
}>();

const PAGE = 20;
const TROUBLES = {
  'no-entity': 'The build no longer makes this entity. The pin waits for it.',
  'no-field': 'The entity no longer has this field. The pin waits for it.',
};

const { id: document } = useDocument();
const limit = ref(PAGE);

const forget = (): void => (pointedPin.value = undefined);
watch(() => pins.length, forget);
onBeforeUnmount(forget);

function unpin(chosen: readonly { key: string; field?: string }[]): Promise<void> {
  return attempt('builders.unpin', {
    document,
    target,
    pins: chosen.map(({ key, field }) => ({ key, field })),
  });
}
</script>

<template>
  <ul aria-label="Pins">
    <li
      v-for="pin in pins.slice(0, limit)"
      :key="rowId(pin)"
      @pointerenter="pointedPin = pin"
      @pointerleave="forget"
    >
      <Pin :size="13" class="icon" :class="{ idle: pin.trouble }" aria-hidden="true" />
      <div class="text">
        <button v-if="named && pin.entity" type="button" class="ui-link" @click="reveal(pin)">
          {{ pin.key }}
        </button>
        <span v-else-if="named">{{ pin.key }}</span>
        {{ namesCells(pin.field) ? 'painted' : describeField(pin.field) }}
        <span class="ui-muted">{{ describeValue(pin.field, pin.value) }}</span>
        <p v-if="pin.trouble" class="idle">{{ TROUBLES[pin.trouble] }}</p>
      </div>
      <UiIconButton
        :icon="X"
        :label="`Remove pin on ${pin.key} ${describeField(pin.field)}`"
        small
        @click="unpin([pin])"
      />
    </li>
    <li v-for="key in suppressed.slice(0, limit)" :key>
      <Ban :size="13" class="icon" aria-hidden="true" />
      <div class="text">{{ key }} <span class="ui-muted">deleted or detached</span></div>
      <UiIconButton :icon="Undo2" :label="`Build ${key} again`" small @click="unpin([{ key }])" />
    </li>
  </ul>
  <UiButton v-if="Math.max(pins.length, suppressed.length) > limit" variant="ghost" @click="limit += 5 * PAGE"
    >Show more</UiButton
  >
  <UiButton
    v-if="pins.length + suppressed.length > 1"
    @click="unpin([...pins, ...suppressed.map((key) => ({ key }))])"
  >
    Remove all pins
  </UiButton>
</template>

<style scoped>
.ui-link {
  text-align: left;
}
ul {
  list-style: none;
}
li {
  display: flex;
  align-items: start;
  gap: 6px;
  padding-block: 2px;
}
.icon {
  margin-top: 4px;
  color: var(--built);
}
.text {
  flex: 1;
  min-width: 0;
  padding-top: 2px;
  overflow-wrap: anywhere;
}
.idle {
  color: var(--warning);
}
</style>
