<script setup lang="ts" generic="Card extends { label: string; doc: string; icon: Component }">
// A choice among a few things that each need a sentence.
import { useId, type Component } from 'vue';

const { columns = 1 } = defineProps<{ label: string; cards: readonly Card[]; columns?: number }>();
const chosen = defineModel<Card>({ required: true });
const group = useId();
</script>

<template>
  <div
    class="cards"
    role="radiogroup"
    :aria-label="label"
    :style="{ gridTemplateColumns: `repeat(${columns}, 1fr)` }"
  >
    <label v-for="card in cards" :key="card.label" :class="{ chosen: card === chosen }">
      <input
        type="radio"
        :name="group"
        :checked="card === chosen"
        :aria-label="card.label"
        @change="chosen = card"
      />
      <component :is="card.icon" :size="22" class="icon" aria-hidden="true" />
      <strong>{{ card.label }}</strong>
      <span class="ui-muted">{{ card.doc }}</span>
    </label>
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  gap: var(--space-2);
}
label {
  position: relative;
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  gap: 2px var(--space-3);
  padding: var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
label:hover {
  background: var(--bg-hover);
}
label.chosen {
  border-color: var(--accent);
  background: var(--accent-soft);
}
label:has(:focus-visible) {
  outline: 1px solid var(--accent);
}
label input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  opacity: 0;
  cursor: pointer;
}
.icon {
  grid-row: span 2;
  color: var(--accent);
}
</style>
