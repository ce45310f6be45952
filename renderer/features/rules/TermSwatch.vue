<script setup lang="ts">
// One entry of a pattern, as a square that fills its parent.
import { computed } from 'vue';
import { getKey } from '../../../core/json/value';
import { readTerm } from '../../../core/rules';
import StampPreview from '../../shell/assets/StampPreview.vue';
import { useRules } from './store';
import { stampOfChoice } from './tiles';

const { text } = defineProps<{ text: string }>();

const rules = useRules();
const term = computed(() => readTerm(text));
const background = computed(() => {
  if (!term.value) return undefined;
  const { kind, name } = term.value;
  if (kind === 'any') return 'var(--text-muted)';
  const names = kind === 'set' ? (getKey(rules.set?.sets ?? {}, name) ?? []) : [name];
  const colours = names.map(
    (one) => rules.values.find(([other]) => other === one)?.[1] || 'var(--border-strong)',
  );
  const stops = colours.map((colour, index) => `${colour} 0 ${((index + 1) / colours.length) * 100}%`);
  return stops.length > 0 ? `linear-gradient(135deg, ${stops.join()})` : 'var(--border-strong)';
});
</script>

<template>
  <span class="swatch" :class="{ forbids: term?.forbids }">
    <span class="fill" :style="{ background }">
      <StampPreview
        v-if="term?.kind === 'value' && rules.readSheet"
        :source="rules.readSheet"
        :stamp="stampOfChoice(term.name)"
        :size="32"
      />
    </span>
  </span>
</template>

<style scoped>
.swatch,
.fill,
canvas {
  position: relative;
  display: block;
  width: 100%;
  height: 100%;
  border-radius: inherit;
}
.forbids .fill {
  opacity: 0.3;
}
.forbids::after {
  --stroke: transparent calc(50% - max(0.6px, 5%)), var(--danger) 0 calc(50% + max(0.6px, 5%)), transparent 0;
  position: absolute;
  inset: 15%;
  background: linear-gradient(45deg, var(--stroke)), linear-gradient(-45deg, var(--stroke));
  content: '';
}
</style>
